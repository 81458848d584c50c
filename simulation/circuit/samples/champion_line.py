"""The racing line and its speeds, planned for the next lap on the stretch just driven.

The line is an offset at each node. It minimizes squared curvature, weighted by speed, plus length,
between barriers at the edges. A window trails the car and takes one Newton step every few nodes, so
each node gets about twenty steps a lap and no tick pays for much. The steps are primal-dual: each
node keeps the force with which either edge pushes it, without which twenty would leave kinks.
"""

import math

from champion_car import GRAVITY, TOP_SPEED, braking_terms, clip, corner_speed, cornering_terms
from champion_map import MAX_NODES

WINDOW, NODES_PER_STEP = 100, 5
SETTLED = 6  # nodes at the window's tail, which no longer move
EDGE_PUSH = 3e-8
FASTEST = TOP_SPEED + 15  # downhill or in a slipstream
_OF_THE_LINE = ("line", "courses", "curvatures", "speeds", "lane_speeds", "from_left", "from_right")
_OF_THE_WINDOW = ("lengths", "diagonal", "beside", "two_away", "steps")


def line_memory() -> dict:
    return {
        "planned": 0.0,
        **{name: [0.0] * MAX_NODES for name in _OF_THE_LINE},
        **{name: [0.0] * (WINDOW + 4) for name in _OF_THE_WINDOW},
    }


def plan(parameters: dict, memory: dict) -> None:
    if memory["passed"] < memory["planned"] + NODES_PER_STEP:
        return
    memory["planned"] = memory["passed"]
    end = int(memory["passed"]) - 2
    count = min(WINDOW, int(memory["nodes"]) // 2, end + SETTLED)
    first = end - count + int(memory["nodes"])
    trace_line(memory, first, count)
    limit_speeds(parameters, memory, first, count)
    if count > SETTLED + 4:
        pose_step(parameters, memory, first, count)
        solve_step(memory, count)
        take_step(parameters, memory, first, count)


def trace_line(memory: dict, first: int, count: int) -> None:
    """Its length from each node to the next, its course there against the centreline's, and its
    curvature at each node."""
    nodes, spacing = int(memory["nodes"]), memory["spacing"]
    line, bends, lengths = memory["line"], memory["bends"], memory["lengths"]
    courses, curvatures = memory["courses"], memory["curvatures"]
    last_course = last_length = 0.0
    for at in range(-1, count):
        node, following = (first + at) % nodes, (first + at + 1) % nodes
        inside = (bends[node] * line[node] + bends[following] * line[following]) / 2
        along, across = spacing * max(1 - inside, 0.1), line[following] - line[node]
        course, length = math.atan(across / along), math.sqrt(along * along + across * across)
        if at >= 0:
            turn = bends[node] * spacing + course - last_course
            curvatures[node] = 2 * turn / (length + last_length)
            courses[node], lengths[at] = course, length
        last_course, last_length = course, length


def limit_speeds(parameters: dict, memory: dict, first: int, count: int) -> None:
    """From which the car can still brake for all that follows: on the line, and in a lane that
    runs beside the centreline, as when it overtakes."""
    nodes, lengths = int(memory["nodes"]), memory["lengths"]
    speeds, lane_speeds = memory["speeds"], memory["lane_speeds"]
    beyond = (first + count) % nodes
    speed, lane_speed = max(speeds[beyond], 15.0), max(lane_speeds[beyond], 15.0)
    for at in range(count - 1, -1, -1):
        node = (first + at) % nodes
        if first + at < nodes:
            break  # before the map's beginning
        curvature, bend = memory["curvatures"][node], memory["bends"][node]
        speed = speed_before(parameters, memory, node, speed, curvature, lengths[at])
        lane_speed = speed_before(parameters, memory, node, lane_speed, bend, memory["spacing"])
        speeds[node], lane_speeds[node] = speed, lane_speed


def speed_before(
    parameters: dict, memory: dict, node: int, speed: float, curvature: float, length: float
) -> float:
    grip, bank = memory["grips"][node], memory["banks"][node]
    most = corner_speed(parameters, curvature, grip, bank)
    if most <= speed:
        return most
    weight, wings = cornering_terms(parameters, grip, bank if curvature > 0 else -bank)
    squared = speed * speed
    turning = abs(curvature) * squared / (weight + wings * squared)
    spare = math.sqrt(max(1 - turning * turning * parameters["sharing"], 0.01))
    slow, by_speed = braking_terms(grip * spare, parameters["braking"], parameters["fast_braking"])
    slowing = max(slow + by_speed * squared + GRAVITY * memory["grades"][node], 0.5)
    return min(math.sqrt(squared + 2 * slowing * length), most, FASTEST)


def room_m(parameters: dict, memory: dict, node: int) -> float:
    return max(memory["half_widths"][node] - parameters["margin"], 0.2)


def pose_step(parameters: dict, memory: dict, first: int, count: int) -> None:
    """The cost's downhill gradient in `steps`, and the three diagonals of its Hessian."""
    nodes, spacing = int(memory["nodes"]), memory["spacing"]
    line, bends = memory["line"], memory["bends"]
    lengths, steps = memory["lengths"], memory["steps"]
    diagonal, beside, two_away = memory["diagonal"], memory["beside"], memory["two_away"]
    courses, curvatures, speeds = memory["courses"], memory["curvatures"], memory["speeds"]
    from_left, from_right = memory["from_left"], memory["from_right"]
    push = EDGE_PUSH * spacing * parameters["edge_push"]
    for at in range(count + 2):
        diagonal[at] = beside[at] = two_away[at] = steps[at] = 0.0

    last_by_near = last_by_far = last_tension = 0.0
    for at in range(SETTLED - 2, count):
        node, following = (first + at) % nodes, (first + at + 1) % nodes
        length, curvature, course = lengths[at], curvatures[node], courses[node]
        sin, cos = math.sin(course), math.cos(course)
        near, far = spacing * bends[node] / 2, spacing * bends[following] / 2
        # How the course to the next node changes with the offset at either end.
        by_near, by_far = (sin * near - cos) / length, (sin * far + cos) / length
        weight = math.pow(clip(speeds[node], 12.0, 70.0) / 40, parameters["speed_weight"])
        tension = 1e-5 * parameters["shortness"]
        tension += parameters["tightness"] * weight * curvature * curvature
        if at >= SETTLED - 1:
            # The squared curvature at this node, which its two neighbours also move.
            before, here, after = -last_by_near, by_near - last_by_far, by_far
            force, stiffness = 2 * weight * curvature, 4 * weight / (length + lengths[at - 1])
            steps[at - 1] -= force * before
            steps[at] -= force * here
            steps[at + 1] -= force * after
            diagonal[at - 1] += stiffness * before * before
            diagonal[at] += stiffness * here * here
            diagonal[at + 1] += stiffness * after * after
            beside[at - 1] += stiffness * before * here
            beside[at] += stiffness * here * after
            two_away[at - 1] += stiffness * before * after

            # The length to the next node.
            pull = (tension + last_tension) / 2
            steps[at] += pull * (cos * near + sin)
            steps[at + 1] += pull * (cos * far - sin)
            taut = max(pull, 0.0) / length
            diagonal[at] += taut
            diagonal[at + 1] += taut
            beside[at] -= taut

            # The edges.
            room = room_m(parameters, memory, node)
            left, right = 1 / max(room - line[node], 0.01), 1 / max(room + line[node], 0.01)
            steps[at] += push * (right - left)
            from_left[node] = max(from_left[node], push * left / 10)
            from_right[node] = max(from_right[node], push * right / 10)
            diagonal[at] += from_left[node] * left + from_right[node] * right
        last_by_near, last_by_far, last_tension = by_near, by_far, tension


def solve_step(memory: dict, count: int) -> None:
    """Gaussian elimination of five diagonals, for the nodes that may move."""
    diagonal, beside, two_away = memory["diagonal"], memory["beside"], memory["two_away"]
    steps, end = memory["steps"], count - 1
    for at in range(SETTLED, end):
        one, two = beside[at] / diagonal[at], two_away[at] / diagonal[at]
        diagonal[at + 1] -= one * beside[at]
        beside[at + 1] -= one * two_away[at]
        diagonal[at + 2] -= two * two_away[at]
        steps[at + 1] -= one * steps[at]
        steps[at + 2] -= two * steps[at]
    steps[end] = steps[end + 1] = 0.0
    for at in range(end - 1, SETTLED - 1, -1):
        rest = steps[at] - beside[at] * steps[at + 1] - two_away[at] * steps[at + 2]
        steps[at] = rest / diagonal[at]


def take_step(parameters: dict, memory: dict, first: int, count: int) -> None:
    """No node goes more than part of the way to an edge."""
    line, steps = memory["line"], memory["steps"]
    from_left, from_right = memory["from_left"], memory["from_right"]
    push = EDGE_PUSH * memory["spacing"] * parameters["edge_push"]
    for at in range(SETTLED, count - 1):
        node = (first + at) % int(memory["nodes"])
        room = room_m(parameters, memory, node) - 0.01
        offset = clip(line[node], -room, room)
        step, left_m, right_m = steps[at], room - offset + 0.01, room + offset + 0.01
        line[node] = offset + clip(step, -0.6 * (right_m - 0.01), 0.6 * (left_m - 0.01))
        from_left[node] = edge_force(from_left[node], push, step, left_m)
        from_right[node] = edge_force(from_right[node], push, -step, right_m)


def edge_force(force: float, push: float, toward_m: float, apart_m: float) -> float:
    """After a step toward an edge. Once settled, it is `push` over the distance."""
    return max((push + force * min(toward_m, 3 * apart_m)) / apart_m, 0.3 * force)
