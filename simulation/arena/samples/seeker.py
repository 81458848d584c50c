"""Heads for the tallest patch of yellow, and turns on the spot until there is one.

It walks through cubes, can be caught turning to and fro, never leaves a place from which it sees no
pyramid, and passes near ones that are just out of sight. Those are yours to mend.
"""

import numpy as np

LEFT, AHEAD, RIGHT, BACK = range(4)


class Controller:
    def act(self, obs: dict) -> dict:
        # Rows from the top, columns from the left. Bytes would wrap round when subtracted.
        image = obs["image"].astype(int)
        red, green, blue = image[:, :, 0], image[:, :, 1], image[:, :, 2]
        # Comparing the channels with each other works in any light.
        is_yellow = (red > 2 * blue) & (green > 2 * blue)
        heights = is_yellow.sum(axis=0)
        if not heights.any():
            return {"move": LEFT}
        across = np.linspace(-1, 1, len(heights))  # from the left edge to the right
        # Favouring the middle makes it dither less between two pyramids.
        target = across[(heights * (1 - 0.7 * abs(across))).argmax()]
        if target < -0.4:
            return {"move": LEFT}
        if target > 0.4:
            return {"move": RIGHT}
        return {"move": AHEAD}
