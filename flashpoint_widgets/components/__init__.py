"""One folder a widget, by game."""
