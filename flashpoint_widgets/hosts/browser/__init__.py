"""The book with its Python in the reader's browser."""
