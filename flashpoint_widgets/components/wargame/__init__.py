"""The widgets of the wargame."""
