"""Files as people save them, and the versions of the book's own."""
