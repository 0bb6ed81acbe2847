"""The book as a website: Voila, with the project's own template."""

MOST_READERS = 40
