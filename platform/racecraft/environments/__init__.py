"""The Gymnasium and PettingZoo environments, and the way from a policy to an entry."""
