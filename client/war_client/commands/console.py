"""The server's console, for a host who is at another program: `war-host` or `war-web`."""

from war_client.session.host_line import HostLine
from war_game.errors import BadInput
from war_protocol import host_words
from war_protocol.text import fold
from war_shell.stdin import typed_lines

HELP = f"{host_words.HELP}\npage                              open the host's page in a browser, if war-web is running"


def parse(typed: str) -> host_words.Errand:
    """Read a typed command, which may also be `page`. Raises BadInput, with advice on what to type."""
    if fold(typed.strip()) == "page":
        return host_words.OpenPage()
    try:
        return host_words.parse(typed)
    except host_words.NotACommand:
        raise host_words.NotACommand(HELP) from None


async def serve_words(line: HostLine) -> None:
    """Carry out each line of standard input. Each answer ends with a blank line, so a script can find its end."""
    print(host_words.HINT, end="\n\n", flush=True)
    async for typed in typed_lines():
        if typed is None:
            return
        try:
            errand = parse(typed)
            said = host_words.spell(errand, await line.ask(errand))
        except BadInput as error:
            said = str(error)
        print(said, end="\n\n", flush=True)
