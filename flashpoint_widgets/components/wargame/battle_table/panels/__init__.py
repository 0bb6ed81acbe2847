"""What the table shows of a battle."""
