"""The widgets that serve every game."""
