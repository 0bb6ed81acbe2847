"""The rules of the three games, with exact odds."""
