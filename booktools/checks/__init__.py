"""What must hold of the text: its numbers, and the agreement of the two editions."""
