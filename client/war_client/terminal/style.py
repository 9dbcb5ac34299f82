"""Colours. Every style with a colour of its own sets its background too, so dark and light terminals read alike."""

from prompt_toolkit.styles import Style

_FELT = "bg:#005f00"
_INKS = ("#ffd700", "#87d7ff", "#ffafd7", "#ffffff")
STYLE = Style.from_dict(
    {
        "felt": f"{_FELT} #eeeeee",
        "name": f"{_FELT} #ffffff bold",
        "faint": f"{_FELT} #afd7af",
        "shadow": f"{_FELT} #5f875f",
        "gold": f"{_FELT} #ffd700 bold",
        "rule": "bg:#121212 #ffffaf bold",
        "badge": "bg:#ffd700 #000000 bold",
        "alarm": "bg:#af0000 #ffffff bold",
        "good": "bg:#d7ffd7 #005f00",
        "bar": "bg:#262626 #eeeeee",
        "key": "bg:#262626 #ffd700 bold",
        "story": "bg:#262626 #ffffff",
        "old": "bg:#262626 #9e9e9e",
        "black": "bg:#ffffff #000000",
        "solid": "bg:#ffffff #000000 reverse",
        "red": "bg:#ffffff #d70000",
        "edge": "bg:#ffffff #a8a8a8",
        "faded_black": "bg:#a8a8a8 #000000",
        "faded_red": "bg:#a8a8a8 #870000",
        "faded_edge": "bg:#a8a8a8 #6c6c6c",
        "winner": "bg:#ffd700 #875f00 bold",
        "back": "bg:#005faf #afd7ff",
        **{f"seat{seat}": f"{_FELT} {ink} bold" for seat, ink in enumerate(_INKS)},
    }
)
