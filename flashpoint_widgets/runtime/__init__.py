"""Sessions, links and stored work: all that a widget does, with no toolkit."""
