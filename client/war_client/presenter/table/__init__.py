"""A table on show, live or replayed: its pace, its choices, and the views of its cards and results."""
