"""The circuit's part in telemetry and ghost races."""
