"""WoxBot's eyes. A yellow and a red filter each feed a perceptron, which tells where the biggest
pyramid or cube is.

`look` is compiled for training, so it and all that it calls keep to the NumPy that Numba knows.
"""

import numpy as np

NONE, AT_LEFT, AT_CENTRE, AT_RIGHT = range(4)  # a perceptron's answers
RETINA, HIDDEN, ANSWERS = 32, 8, 4
FIRST_LAYER, SECOND_LAYER = (RETINA + 1) * HIDDEN, (HIDDEN + 1) * ANSWERS  # so many weights


def filters(image: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The yellow pixels and the red ones, numbered row by row. Ratios of channels stay the same in
    any light."""
    channels = image.reshape(-1)
    red, green, blue = channels[0::3], channels[1::3], channels[2::3]
    (warm,) = (red >> 1 > blue).nonzero()
    is_green = green[warm] > red[warm] >> 1
    return warm[is_green], warm[~is_green]


def pooling_for(width: int) -> np.ndarray:
    """How much each column of the image excites each cell of a retina."""
    columns, cells = (np.arange(width) + 0.5) / width, (np.arange(RETINA) + 0.5) / RETINA
    reach = max(3 / RETINA, 1 / width)
    return np.maximum(1 - abs(columns[:, None] - cells) / reach, 0)


def retina(pixels: np.ndarray, pooling: np.ndarray) -> np.ndarray:
    """A perceptron's inputs, from the pixels that passed its filter.

    The paper found that its networks could not cope with targets of all sizes, and proposed to
    take size out beforehand. So the strongest cell becomes 1, and the weaker ones fade.
    """
    heights = np.bincount(pixels % len(pooling), minlength=len(pooling))
    cells = np.dot(heights.astype(np.float64), pooling)
    return np.square(np.square(cells / max(cells[cells.argmax()], 1e-9)))


def perceptron(weights: np.ndarray) -> tuple:
    """`weights` has a row for each input, then one of biases, for one layer and then the other."""
    first = weights[:FIRST_LAYER].reshape(-1, HIDDEN)
    second = weights[FIRST_LAYER:].reshape(-1, ANSWERS)
    return first[:-1], first[-1], second[:-1], second[-1]


def activate(layers: tuple, inputs: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """A perceptron's hidden units and outputs."""
    hidden = np.tanh(np.dot(inputs, layers[0]) + layers[1])
    return hidden, np.dot(hidden, layers[2]) + layers[3]


def look(image: np.ndarray, pooling: np.ndarray) -> tuple[int, int]:
    """Where the biggest pyramid is, and the biggest cube."""
    yellow, red = filters(image)
    pyramid = activate(FOR_PYRAMIDS, retina(yellow, pooling))[1].argmax()
    cube = activate(FOR_CUBES, retina(red, pooling))[1].argmax()
    return int(pyramid), int(cube)


# Made by: racecraft train arena woxbot pillars dusk minefield --method perceptrons
WEIGHTS = {
    "pyramids": np.array([
        -4.35, 1.35, -1.44, -3.83, 0.96, 1.78, -1.54, 3.27, -1.02, -0.82, 0, 0.03, 0.33, 0.67,
        -2.13, 3.99, -4.43, -0.45, 0.23, -2.45, -1.17, 2.21, -0.79, 3.65, -1, 1.06, -1, -1.18, 0.66,
        -1.35, -1.87, 0.5, -0.41, 1.81, -0.85, -1.83, 0.16, 0.15, -0.04, 1.52, -3.22, 0.42, -0.48,
        -0.15, 0, -0.15, -3.26, 2.08, -0.48, 1.79, -0.83, -3.35, 0.22, -0.2, -0.58, -0.51, -0.66,
        1.23, -0.72, -3.5, -0.83, -0.71, -3.06, 7.23, -1.24, 1.19, 0.16, -0.53, 2.13, 2.13, -3,
        3.26, -0.19, 0.23, -2.45, -0.49, -1.43, 0.17, -4.72, 5, -4.16, 1.71, -0.31, -2.19, 0.63,
        0.48, -3.13, 1.1, -0.31, 0.5, 2.73, 1.2, 3.71, 0.04, -0.79, -0.57, -2.16, 1.17, -0.02, 0.05,
        0.5, -0.45, -1.65, -0.53, -2.39, 0.33, 1.25, -0.84, 6.67, -0.4, -3.29, 1.25, -1.62, 0.96,
        0.71, 1.68, 5.19, 0.21, -2.03, 1.63, -3.54, 0.47, 1.61, -0.7, 2.79, 0.24, -0.57, 0.79,
        -3.37, 1.58, 0.29, 0.79, 2.95, -0.45, -4, 1.65, 0.68, -0.78, 2.06, 0, 0.72, 0.08, -0.22,
        1.25, -0.06, 3.97, 0.68, 0.15, 3.9, 1.08, -6.38, 1.35, 1.31, 0.17, 0.63, 0.73, 6.54, -1.54,
        -1.71, 2.18, -3.49, 0.3, 0.09, 3.11, 3.74, 1.63, -4.37, -0.41, 0.79, -1.41, 1.99, -0.77,
        0.3, -1.97, -0.78, 1.51, 2.74, 1.18, -1.13, -3.1, 0.14, -4.6, -0.11, 6.32, -0.27, -1.42,
        0.82, 0.02, 0.68, -1.38, -0.95, 1.94, -0.03, -1.06, -0.49, -0.94, 1.27, -2.64, 0.25, 3.74,
        1.06, 0.59, 0.44, -1.5, 0.08, -2.2, 0.44, 3.47, 0.11, -1.38, 0.52, -0.2, 1.47, -3.05, -0.44,
        4.71, 0.01, 0.46, -0.95, -2.25, 0.56, -3.5, 0.26, 3.66, -0.38, -1.43, 1.04, -0.46, 0.59,
        -2.85, -0.58, 1.04, 0.2, -0.35, -0.04, -2.68, 1.32, -2.19, 0.21, 1.58, -0.57, 0.58, -0.59,
        0.97, -0.4, -1.6, 0.79, 2.55, -0.07, -2.51, 0.38, -1.44, 2.32, -3.09, -0.22, 2.91, -0.28,
        -0.91, -0.43, 0.04, -1.11, 0.78, 0.95, -2.14, 3.47, -1.72, -0.88, 0.65, -1.13, 0.78, 1.13,
        -0.47, -1.58, -1.02, 1.78, 0.17, 2.64, -1.96, 0.75, -0.98, -2.71, -1.02, 3.37, 0.2, 2.8,
        1.23, 0.77, -2.28, 2.94, -1.72, -1.03, 1.42, -2.98, 1.4, -0.12, 3.03, 0.3, -1.34, -0.26,
        0.06
    ], float),
    "cubes": np.array([
        0.54, 3.21, 2.07, -1.03, -0.47, 5.33, -0.47, -1.68, 1.64, 1.93, 1, -0.19, -0.22, 4.21,
        -0.31, -1.8, 1.32, 1.89, 2.81, -0.2, -0.4, 2.66, 0.03, -0.71, -0.43, 1.07, 4.01, -0.79,
        0.47, 1.38, -0.57, 1.95, 0.73, 0.29, 2.42, -0.35, -1.13, 1.5, -0.38, 1.59, 0.54, 2.2, 2.53,
        -0.03, -0.14, 2.67, -0.2, -0.06, 0.17, 0.71, 2.36, -0.84, -0.06, 2.13, 0.94, 1.17, 1.13,
        1.47, 3.82, -0.25, -0.62, 1.62, -0.34, 1.46, -0.74, 2.03, 1.54, 0.51, 0.39, 1.08, -0.99,
        1.47, 0.73, 0.72, 0.94, -3.01, -1.36, 6.79, 0, 3.22, 0.44, 1.49, 1.13, -0.84, 0.85, 1.85,
        0.32, 0.48, -1.06, 1.01, 1.31, 0.28, 2.02, -1.14, 2.49, -3.14, 0.82, 0.98, 3.16, 0.06, 1.37,
        0.45, 0.46, -2.51, -1.1, -0.1, 2.46, -2.48, 1.55, 0.52, 1.71, -1.61, -0.57, 0.09, 3.71,
        -1.74, 3.37, -0.14, 0.49, -0.38, -0.82, 0.46, 4.32, -0.09, 1.97, 0.35, 0.68, 0.2, -1.57,
        0.4, 3.09, -0.7, 2.26, -0.09, 1.35, -0.66, -0.1, 0.3, 3.88, -1.68, 4.62, -1.33, 1.02, -0.32,
        -1.31, 1.39, 4.65, 1.39, 3.48, -0.31, 0.92, -0.4, -0.13, 1.64, 3.18, -0.7, 1.25, -0.41,
        0.19, -0.14, -1.48, 2.03, 3.33, -1.8, 2.75, -1.18, 2, -1.93, -0.22, -1.28, -0.04, 3.04,
        1.18, 1.5, -0.56, 0.06, 0.27, -1.92, -0.69, 1.83, -0.63, 2.73, -1.85, 0.3, -0.49, -0.05,
        0.19, 2.72, 1.62, 0.04, -0.45, -0.44, 1.22, -1.76, 0.56, 1.67, 2.24, 1.93, -0.96, -0.75,
        0.42, -0.78, 0.19, 1.96, -0.55, 4.13, -0.53, -1.48, -0.1, -0.48, -0.16, 0.92, 2.16, 1.63,
        -1.48, -1.02, 0.88, -1.39, 0.54, 3.23, 0.06, 3.71, -0.16, 0.18, 0.45, -2.91, -1.12, 5.71,
        0.39, 3.3, -0.61, -1.16, -0.37, 1.28, -0.34, 1.88, 0.99, 2.75, -0.96, 0.09, -0.88, 2.96,
        0.31, 0.82, 0.17, 1.81, -1.14, 0.09, 0.48, 0.06, -0.7, 3.68, 0.78, 3.19, -1.39, -1.31, 0.19,
        -0.69, -0.67, 0.74, -0.33, -0.98, 0.69, 0.92, 0.93, 1.58, -0.84, 0.04, -1.89, 1.44, 0.56,
        -0.62, -4.96, 2.22, 1.62, -1.11, -0.83, -1.16, -1, 2.67, -4.72, -0.95, 2.71, 0.79, -4.55,
        2.65, 0.14, 1.79, 2.87, -0.31, 0.93, -1.29, 1.82, 0.76, -1.35, -0.48, 0.02, -0.83, -0.71,
        0.44
    ], float),
}  # fmt: skip

FOR_PYRAMIDS, FOR_CUBES = perceptron(WEIGHTS["pyramids"]), perceptron(WEIGHTS["cubes"])
