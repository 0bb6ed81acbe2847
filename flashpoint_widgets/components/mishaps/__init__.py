"""The widgets of the Challenge System."""
