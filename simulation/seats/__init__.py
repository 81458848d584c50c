"""The ways a controller is connected to a match."""
