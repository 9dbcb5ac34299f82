"""Finding tables. Nothing here changes one."""
