"""All that touches the outside: sockets, TLS, the real clock, announcing on the LAN, the console and the log."""
