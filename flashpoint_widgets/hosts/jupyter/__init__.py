"""The book's parts as Jupyter widgets."""
