"""What the Gymnasium and PettingZoo environments of all disciplines share."""
