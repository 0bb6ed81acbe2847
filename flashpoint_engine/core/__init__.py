"""Dice, explanations, validation, solving and geometry. No game terms."""
