"""A table measured in inches, with pieces to drag: shared by the widgets that need one."""
