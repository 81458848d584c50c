"""Heads for the tallest patch of yellow, and turns on the spot until there is one.

It walks through cubes, never leaves a place from which it sees no pyramid, and takes the first
pyramid that it sees even if a nearer one is just out of sight. Those are yours to mend.
"""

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
        across = (heights.argmax() + 0.5) / len(heights)  # from 0 at the left edge to 1
        if across < 0.3:
            return {"move": LEFT}
        if across > 0.7:
            return {"move": RIGHT}
        return {"move": AHEAD}
