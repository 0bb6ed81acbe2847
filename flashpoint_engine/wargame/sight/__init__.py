"""Lanes of sight, terrain and cover."""
