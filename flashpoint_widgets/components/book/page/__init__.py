"""A chapter's own widget, through which everything on the page follows the reader's edition."""
