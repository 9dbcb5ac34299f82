"""The latest sentences about a table."""

from collections import deque

from war_client.presenter.view import StoryLine


class Story:
    """Keeps the last few lines that were told. Each is numbered, so that a front end can tell which are new."""

    def __init__(self, length: int) -> None:
        self._lines: deque[StoryLine] = deque(maxlen=length)
        self._told = 0

    def say(self, text: str, spoken: str | None = None) -> None:
        """Add a line. Give it no `text` if it is only to be read aloud."""
        self._told += 1
        self._lines.append(StoryLine(text, spoken or text, self._told))

    def clear(self) -> None:
        self._lines.clear()

    def forget(self, upto: int) -> None:
        while self._lines and self._lines[0].number <= upto:
            self._lines.popleft()

    def forget_name(self, name: str) -> None:
        """Drop every line that holds a name which is no longer in use, since it may be a rude one."""
        kept = [line for line in self._lines if name not in line.text and name not in line.spoken]
        self._lines = deque(kept, self._lines.maxlen)

    @property
    def lines(self) -> tuple[StoryLine, ...]:
        return tuple(self._lines)
