"""The widgets of Flashpoint challenges."""
