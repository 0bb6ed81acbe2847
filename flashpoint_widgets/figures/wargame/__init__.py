"""The wargame's figures."""
