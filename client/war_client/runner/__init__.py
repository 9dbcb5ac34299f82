"""The I/O round a presenter: the clock, sockets, files and child processes, on asyncio."""
