"""What carries a browser's messages to a session."""
