"""The gateway's limits on browsers. `docs/browsers.md` lists them."""

CONNECTIONS, CONNECTIONS_PER_ADDRESS = 4000, 1000
SPARE_CONNECTIONS = 100
"""How many of each of those a socket may not keep, so that a page can still load and be told why it must wait."""
VISITORS, VISITORS_PER_ADDRESS = 2000, 500
"""The most browsers that may have a session, whether or not their page is open."""
OPEN_FILES = CONNECTIONS + 2 * VISITORS
"""Each visitor has a connection to the server, and may have another for a second player."""
STORED, STORED_PER_ADDRESS = 4000, 1000
"""The most browsers whose seats and replays are kept on disk. An evicted one is still the same device."""
PLAYERS = 8
"""The most players of one browser whose seat and replays are kept."""
TABS = 4
"""The most open tabs of one browser."""
SCREENS = 100
"""The most projector pages at one address. A whole class may open one from behind the projector's own router."""
MESSAGE_SIZE, FRAME_SIZE = 1024, 16 * 1024
"""The longest message and WebSocket frame. A longer message is refused with a reason, and a longer frame without."""
HOST_MESSAGE_SIZE = 2 * 2**20
"""The longest message and frame from the host's page, where a class list is pasted."""
MESSAGE_RATE = (60, 30)
"""The messages that a browser may send at once, and then each second."""
OPENING_COST = 5
"""The number of messages that opening a socket counts as."""
REPLAYS, REPLAY_BYTES = 20, 512 * 1024
"""The most replays, and bytes of them, that are kept for a player. The latest is kept whatever its size."""

REQUEST_TIME = 15
"""Seconds that a connection may last without becoming a WebSocket, or carrying a request of a tab that polls."""
SILENT_AFTER = 7
"""Seconds for which a page may send nothing, or read nothing, before its socket is closed."""
AWAY_AFTER = 2
"""Seconds without any socket before a browser counts as away. A reload is quicker, so others do not notice it."""
ADDRESS_HELD_FOR = 60
"""Seconds after a browser was last heard from, during which its cookie is honoured at no other address."""
CHECK_TIME = 2
"""Seconds that a page at a new address waits, while the server is asked whether its player's match is over."""
FORGOTTEN_AFTER = 10 * 60
"""Seconds that a browser may be away before its session ends. A seat in a match is still kept for it."""
HEADER_SIZE = 16 * 1024
"""The longest header of a request. A browser sends us the cookies of every other application on this computer too."""
HEADERS = 64
