"""A challenge as it is played."""
