"""WoxBot, after Miranda, Kögler, Netto and Hernandez, with a designed machine of four states.

Two perceptrons tell where the biggest pyramid and cube are, and the machine turns that into a move.
"""

from machine import begin, policy

RANGES = {"genome": (0, 1, 1)}


class Controller:
    def reset(self, info: dict) -> None:
        self.memory = begin(info)

    def act(self, obs: dict) -> dict:
        action: dict = {}
        policy(PARAMETERS, self.memory, obs, action)
        return action


# A row for each state and place of the pyramid, and a column for each place of the cube: none,
# left, centre and right. Two bits give the next state, and two the move: 00 left, 01 ahead,
# 10 right and 11 back. The last two bits are the first state.
# fmt: off
DESIGN = (
    # 00: it has turned left
    "0000" "1101" "0000" "0000"  # no pyramid: search, and shift a little whenever a cube goes by
    "0000" "0000" "0000" "0000"  # left
    "1001" "1001" "0000" "1001"  # centre: swerve if a cube is there too
    "1001" "1001" "1001" "1001"  # right: go on, since turning back could go on for ever
    # 01: it has turned right
    "0110" "0110" "0110" "0110"  # no pyramid
    "1001" "1001" "1001" "1001"  # left
    "1001" "1001" "0110" "1001"  # centre
    "0110" "0110" "0110" "0110"  # right
    # 10: it has gone towards a pyramid
    "1101" "1101" "0000" "1101"  # no pyramid: a far one flickers, so take another step
    "0000" "1001" "0000" "0000"  # left: hold on while a cube is on that side
    "1001" "1001" "0000" "1001"  # centre
    "0110" "0110" "0110" "1001"  # right
    # 11: it has gone ahead blindly
    "0000" "0000" "0000" "0000"  # no pyramid
    "0000" "0000" "0000" "0000"  # left
    "1001" "1001" "1001" "1001"  # centre
    "0110" "0110" "0110" "0110"  # right
    "00"  # it starts by searching
)
# fmt: on
PARAMETERS = {"states": 4, "genome": [int(bit) for bit in DESIGN]}
