"""What the environment says: the data folder, the address, the servers and the log."""
