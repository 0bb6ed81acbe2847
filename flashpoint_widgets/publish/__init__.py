"""A chapter's page, the search index, the static site and the PDF."""
