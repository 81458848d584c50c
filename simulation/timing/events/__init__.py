"""A race's events, found with NumPy alone: web processes do it too, and never load Numba."""
