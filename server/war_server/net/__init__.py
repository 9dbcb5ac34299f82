"""All that touches the outside: sockets, the real clock, announcing on the LAN, the console and the log."""
