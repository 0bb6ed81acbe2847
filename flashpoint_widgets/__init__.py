"""The book's widgets."""
