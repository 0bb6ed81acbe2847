"""The wargame's practice questions."""
