"""Flat shapes, their paths and their shadows."""
