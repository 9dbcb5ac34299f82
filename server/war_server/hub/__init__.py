"""The hub only routes: bytes to commands, and effects to sockets, tables, the club and the store. Start at `hub`."""
