"""What players and the computer do at the table."""
