"""The book's own pictures: flat, cut-paper shapes that take their colours from art.css."""
