"""The programs that ours is measured against. Each is a black box, installed elsewhere."""
