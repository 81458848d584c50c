"""The renderer that gives robots and cars their sight."""
