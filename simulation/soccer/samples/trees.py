"""Runs the trees that genetic programming evolves, for one robot or for three."""

import math

# A program lists each tree's nodes so that arguments come before their function, last one first.
# A number below INPUT is a constant, and the others are these codes.
INPUT = 100  # and up: the items of INPUTS
ADD, SUBTRACT, MULTIPLY, DIVIDE, MIN, MAX, ABS, SIN, COS, ATAN2, IF_LESS = range(200, 211)
RETURN, STOP = 211, 212
CALL = 220  # and up: the automatically defined functions, which take `a` and `b`

INPUTS = (
    *("a", "b", "number", "goal_x"),
    *("x", "y", "heading", "speed", "spin"),
    *("ball_x", "ball_y", "ball_vx", "ball_vy"),
    *("ball_ahead", "ball_left", "ball_distance", "ball_bearing"),
    *("goal_ahead", "goal_left", "goal_distance", "goal_bearing"),
    *("mate_x", "mate_y", "mate_ahead", "mate_left"),
    *("opponent_x", "opponent_y", "opponent_ahead", "opponent_left"),
)
MOST_NODES = 200  # of a tree
FULL_POWER = 127
# No value is ever infinite or NaN, on which Python and compiled code would disagree.
LARGEST, LEAST_DIVISOR = 1e6, 1e-6


def begin(info: dict) -> dict:
    return {
        "goal_x": info["pitch"]["length_m"] / 2,
        "inputs": [0.0] * len(INPUTS),
        "stack": [0.0] * 2 * MOST_NODES,
    }


def policy(parameters: dict, memory: dict, obs: dict, action: dict) -> None:
    wheels = action["wheels"]
    for number in range(len(wheels)):
        sense(memory["inputs"], obs, number, memory["goal_x"])
        left, right = run(parameters, memory, int(parameters["robots"][number]))
        if parameters["gives_motion"]:  # the trees are drive and turn
            left, right = left - right, left + right
        wheels[number][0] = FULL_POWER * max(-1.0, min(1.0, left))
        wheels[number][1] = FULL_POWER * max(-1.0, min(1.0, right))


def sense(inputs: list, obs: dict, number: int, goal_x: float) -> None:
    robot, ball = obs["team"][number], obs["ball"]
    x, y, heading = robot[0], robot[1], robot[2]
    cos, sin = math.cos(heading), math.sin(heading)
    frame = x, y, cos, sin
    inputs[2], inputs[3] = number - 1.0, goal_x
    inputs[4], inputs[5], inputs[6] = x, y, heading
    inputs[7], inputs[8] = robot[3] * cos + robot[4] * sin, robot[5]
    inputs[9], inputs[10], inputs[11], inputs[12] = ball[0], ball[1], ball[2], ball[3]
    inputs[13], inputs[14], inputs[15], inputs[16] = place(frame, ball[0], ball[1])
    inputs[17], inputs[18], inputs[19], inputs[20] = place(frame, goal_x, 0.0)
    inputs[21], inputs[22], inputs[23], inputs[24] = nearest(frame, obs["team"], number)
    inputs[25], inputs[26], inputs[27], inputs[28] = nearest(frame, obs["opponents"], -1)


def in_frame(frame: tuple, x: float, y: float) -> tuple[float, float]:
    """How far ahead of the robot a point is, and how far to its left."""
    own_x, own_y, cos, sin = frame
    dx, dy = x - own_x, y - own_y
    return dx * cos + dy * sin, dy * cos - dx * sin


def place(frame: tuple, x: float, y: float) -> tuple[float, float, float, float]:
    ahead, left = in_frame(frame, x, y)
    return ahead, left, math.sqrt(ahead * ahead + left * left), math.atan2(left, ahead)


def nearest(frame: tuple, robots: list, but: int) -> tuple[float, float, float, float]:
    """On the pitch and in the robot's frame. Where there is none, it is the centre spot."""
    x, y, least = 0.0, 0.0, LARGEST
    for number in range(len(robots)):
        other = robots[number]
        dx, dy = other[0] - frame[0], other[1] - frame[1]
        if number != but and dx * dx + dy * dy < least:
            x, y, least = other[0], other[1], dx * dx + dy * dy
    ahead, left = in_frame(frame, x, y)
    return x, y, ahead, left


def run(parameters: dict, memory: dict, at: int) -> tuple[float, float]:
    """The values of the two trees that begin there. The top of the stack is in `value`."""
    program, inputs, stack = parameters["program"], memory["inputs"], memory["stack"]
    value, height, back = 0.0, 0, 0
    while True:
        node = program[at]
        code = int(node)
        at += 1
        if code < ADD:
            stack[height] = value
            height += 1
            value = inputs[code - INPUT] if code >= INPUT else float(node)
        elif code <= MAX or code == ATAN2:
            height -= 1
            value = of_two(code, value, stack[height])
        elif code <= COS:
            value = of_one(code, value)
        elif code == IF_LESS:
            height -= 3
            value = stack[height + 1] if value < stack[height + 2] else stack[height]
        elif code >= CALL:
            inputs[0], inputs[1], value = value, stack[height - 1], stack[height - 2]
            height -= 2
            back, at = at, int(parameters["functions"][code - CALL])
        elif code == RETURN:
            at = back
        else:
            return value, stack[height - 1]


def of_one(code: int, a: float) -> float:
    return abs(a) if code == ABS else math.sin(a) if code == SIN else math.cos(a)


def of_two(code: int, a: float, b: float) -> float:
    if code == ADD:
        return a + b
    if code == SUBTRACT:
        return a - b
    if code == MIN:
        return a if a < b else b
    if code == MAX:
        return a if a > b else b
    if code == ATAN2:
        return math.atan2(a, b)
    value = a * b if code == MULTIPLY else a / b if abs(b) > LEAST_DIVISOR else 1.0
    return value if abs(value) < LARGEST else math.copysign(LARGEST, value)


def act(parameters: dict, memory: dict, obs: dict) -> dict:
    seen = {name: obs[name].tolist() for name in ("ball", "team", "opponents")}  # quicker to index
    action = {"wheels": [[0.0, 0.0] for _ in seen["team"]]}
    policy(parameters, memory, seen, action)
    return action
