"""WoxBot's mind: a finite state machine, written in bits, that turns what it sees into a move.

For each state, each place of the pyramid and each place of the cube, the genome has the next state
and then two bits for the move: 00 left, 01 ahead, 10 right and 11 back. It ends with the first
state. A state has as few bits as will do, and a number that is too high goes round.
"""

from eyes import ANSWERS, look, pooling_for

MOVE_BITS = 2
UNBORN = -1  # the state before the first tick


def state_bits(states: int) -> int:
    bits = 0
    while 1 << bits < states:
        bits += 1
    return bits


def number_at(genome: list, start: int, bits: int) -> int:
    number = 0
    for at in range(start, start + bits):
        number = 2 * number + int(genome[at])
    return number


def begin(info: dict) -> dict:
    return {"state": UNBORN, "pooling": pooling_for(width=info["sensors"]["image"][1])}


def policy(parameters: dict, memory: dict, obs: dict, action: dict) -> None:
    genome, states, state = parameters["genome"], int(parameters["states"]), int(memory["state"])
    bits = state_bits(states)
    if state == UNBORN:
        state = number_at(genome, states * ANSWERS * ANSWERS * (bits + MOVE_BITS), bits) % states
    pyramid, cube = look(obs["image"], memory["pooling"])
    at = ((state * ANSWERS + pyramid) * ANSWERS + cube) * (bits + MOVE_BITS)
    memory["state"] = number_at(genome, at, bits) % states
    action["move"] = number_at(genome, at + bits, MOVE_BITS)
