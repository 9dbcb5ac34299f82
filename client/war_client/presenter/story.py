"""The latest sentences about a table."""

from collections import deque

from war_client.presenter.view import StoryLine


class Story:
    def __init__(self, length: int) -> None:
        self._lines: deque[StoryLine] = deque(maxlen=length)
        self._told = 0

    def say(self, text: str, spoken: str | None = None) -> None:
        """A line that is only spoken has no text."""
        self._told += 1
        self._lines.append(StoryLine(text, spoken or text, self._told))

    def clear(self) -> None:
        self._lines.clear()

    def forget(self, upto: int) -> None:
        while self._lines and self._lines[0].number <= upto:
            self._lines.popleft()

    @property
    def lines(self) -> tuple[StoryLine, ...]:
        return tuple(self._lines)
