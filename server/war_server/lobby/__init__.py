"""Finding tables: by id, by code, by game, or in the list. It reads tables, and never changes one."""
