"""Finding tables, and what outlasts them: players, standings and the tournament. It never changes a table."""
