"""What a seat sensed, did and printed, and solo runs laid over each other."""
