"""The arena: robots that live by sight, seeking yellow pyramids and avoiding red cubes."""
