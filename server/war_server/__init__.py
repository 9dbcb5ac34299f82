"""The server. `net` alone touches sockets and the real clock; `hub` and all beneath it are given the time."""
