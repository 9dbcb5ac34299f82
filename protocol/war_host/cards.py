"""The sheet of sign-in cards: a page that needs no other file, to print and cut up."""

from collections.abc import Sequence
from html import escape

from war_protocol.host_commands import Pupil
from war_protocol.pictures import SECRET_PICTURES, emoji_of
from war_words import language_code, tr

BEGINNING = '<!doctype html>\n<meta charset="utf-8">\n<meta name="generator" content="War: sign-in cards">\n'
"""How every sheet starts, so that an earlier one can be told from any other file."""

# Ten cards fit on a page of A4 or of US Letter.
_STYLE = """
@page { margin: 12mm }
body { margin: 0 auto; width: 180mm; color: #000; background: #fff; font: 10pt system-ui, sans-serif }
main { font-size: 0 }
article { display: inline-grid; grid-template: auto 1fr auto / 1fr auto; vertical-align: top; break-inside: avoid;
  box-sizing: border-box; width: 90mm; min-height: 49mm; padding: 3mm 5mm; border: 1px dashed #777; font-size: 10pt }
h2, article p { grid-column: 1 / -1; margin: 0; overflow-wrap: anywhere }
h2 { font-size: 15pt }
h2 b { font-size: 26pt; font-weight: normal; line-height: 1; vertical-align: middle }
ol { display: flex; align-self: center; margin: 0; padding: 0; list-style: none }
li { width: 18.5mm; text-align: center; font-size: 9pt }
li b { display: block; position: relative; font-size: 26pt; font-weight: normal }
li + li b::before { content: "›"; position: absolute; left: -1mm; font-size: 14pt; line-height: 2.2 }
article svg { width: 22mm; height: 22mm; align-self: center }
@media print { header { display: none } }
"""


def cards_page(pupils: Sequence[Pupil], address: str) -> bytes:
    """Make the sheet. `address` is a link, which also gets a QR code, or else what to type in a terminal."""
    import segno  # every client imports this module, few print cards, and it is slow to import

    is_link = address.startswith(("http://", "https://"))
    qr_code = segno.make_qr(address).svg_inline(omitsize=True, border=2) if is_link else ""
    title = escape(tr("Sign-in cards"))
    advice = tr("Print this page, and cut along the lines. Each child should see only their own card.")
    if not pupils:
        advice = tr("The class list is empty.")
    cards = "".join(_card(pupil, address, qr_code) for pupil in pupils)
    language = escape(language_code().replace("_", "-"))
    return (
        f'{BEGINNING}<title>{title}</title>\n<style>{_STYLE}</style>\n<body lang="{language}">\n'
        f"<header><h1>{title}</h1><p>{escape(advice)}</p></header>\n"
        f"<main>{cards}</main>\n"
    ).encode()


def _card(pupil: Pupil, address: str, qr_code: str) -> str:
    pictures = "".join(
        f"<li><b>{SECRET_PICTURES[number].emoji}</b>{escape(SECRET_PICTURES[number].word())} ({number})</li>"
        for number in pupil.pictures
    )
    return (
        f"<article><h2><b>{emoji_of(pupil.animal)}</b> <bdi>{escape(pupil.name)}</bdi></h2>"
        f"<ol>{pictures}</ol>{qr_code}<p>{escape(address)}</p></article>\n"
    )
