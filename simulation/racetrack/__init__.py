"""The grid racetrack of reinforcement-learning courses."""
