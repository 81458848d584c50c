"""What every controller may use in a match. Pages can import this without loading the simulator."""

from simulation.seats.limits import Limits

LIMITS = Limits()
