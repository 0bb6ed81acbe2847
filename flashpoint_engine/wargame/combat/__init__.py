"""Shooting, close combat and Morale: each roll's set-up, its exact odds, and rolled play."""
