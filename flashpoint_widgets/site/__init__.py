"""Only the extension that Jupyter servers name in their configuration."""
