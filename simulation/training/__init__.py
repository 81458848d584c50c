"""What every discipline's training methods share."""
