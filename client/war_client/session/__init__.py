"""Reaching a server and keeping a seat: the protocol from a client's side, reconnecting, and what is kept on disk."""
