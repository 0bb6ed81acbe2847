"""The figures that belong to no one game."""
