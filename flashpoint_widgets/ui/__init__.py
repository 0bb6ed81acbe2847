"""HTML, controls, charts, the board, and the scripts and styles that widgets share."""
