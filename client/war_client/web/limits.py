"""What browsers may cost. `docs/browsers.md` lists these."""

CONNECTIONS, CONNECTIONS_PER_ADDRESS = 4000, 1000
VISITORS, VISITORS_PER_ADDRESS = 2000, 500
"""Browsers that have a session, awake or asleep."""
OPEN_FILES = CONNECTIONS + 2 * VISITORS
"""Each visitor has a connection to the server, and may have another for a second player."""
STORED, STORED_PER_ADDRESS = 4000, 1000
"""Browsers whose name, seat and replays are on the disk. One that is evicted is still the same player."""
TABS = 4
"""For one browser, and for `/screen` at one address."""
MESSAGE_SIZE, FRAME_SIZE = 1024, 16 * 1024
"""A longer message is refused in words. A longer frame is not even read, and gets only its close code."""
MESSAGE_RATE = (60, 30)
"""From one browser, at once and then each second. Opening a socket counts as `OPENING_COST` messages."""
OPENING_COST = 5
REPLAYS, REPLAY_BYTES = 20, 512 * 1024
"""The latest replays that are kept for a browser. The very latest is kept whatever its size."""

REQUEST_TIME = 15
"""Seconds that a connection may last without becoming a socket."""
SILENT_AFTER = 7
AWAY_AFTER = 2
"""Seconds without any socket, so that the others do not notice a reload."""
FORGOTTEN_AFTER = 10 * 60
"""Then a sleeping browser's session ends. A seat in a match is still kept for it."""
