"""The book with no server: a static site, and a PDF that is printed from the same pages."""
