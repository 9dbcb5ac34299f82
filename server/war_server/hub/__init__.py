"""Between connections and tables: it turns messages into commands, and carries out the effects. Start at `hub`."""
