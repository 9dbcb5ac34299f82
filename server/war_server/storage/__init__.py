"""The database: its rows, its migrations, and the folder that holds it."""
