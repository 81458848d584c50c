"""The part that every race of laps has in telemetry and ghost races."""
