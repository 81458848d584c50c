"""Tables III and IV of Loiacono et al., "The WCCI 2008 Simulated Car Racing Competition"."""

TRACKS = ("Ruudskogen", "Street 1", "D-Speedway")  # as their files name them

DISTANCES_M = {
    "cultural": (6716.7, 3692.9, 14406.9),  # Kinnaird-Heether and Reynolds
    "hacked": (4134.2, 5502.8, 12664.5),  # Lucas
    "neat": (5934.0, 6477.8, 12523.3),  # Simmerson
    "rules": (3786.9, 2984.8, -317.3),  # Perez and Saez
    "longest-ray": (3443.5, 2998.5, 10648.2),  # Tan and Tan
    "Its C++ sample": (4465.1, 4928.8, 7464.5),
    "Its Java sample": (5593.8, 2963.2, 5689.9),
}
POINTS = {
    "neat": (10, 10, 6),
    "cultural": (4, 8, 10),
    "hacked": (6, 6, 8),
    "longest-ray": (5, 5, 5),
    "rules": (5.5, 4.5, 5),
}
# As printed, though the points of rules add up to 15.
TOTALS = {"neat": 26, "cultural": 22, "hacked": 20, "longest-ray": 15, "rules": 14}
