"""Units and weapons: their profiles, the roster, and a designer's sheets."""
