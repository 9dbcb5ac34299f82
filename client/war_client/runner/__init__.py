"""Does a presenter's input and output on asyncio: the clock, sockets, files and child processes."""
