"""Dice, exact chances, intervals and zero-sum games."""
