"""QR codes, for a page and for a terminal."""

from io import BytesIO

import segno

BORDER = 2


def qr_svg(text: str) -> bytes:
    drawn = BytesIO()
    segno.make_qr(text).save(drawn, kind="svg", light="white", omitsize=True, xmldecl=False)
    return drawn.getvalue()


def qr_rows(text: str) -> list[str]:
    """Draw a QR code in block characters, two of its rows to a line. Show them dark on a light background."""
    rows = [list(row) for row in segno.make_qr(text, error="l").matrix_iter(border=BORDER)]
    rows.append([0] * len(rows))
    pairs = zip(rows[::2], rows[1::2], strict=True)
    return ["".join(" ▄▀█"[2 * up + down] for up, down in zip(*pair, strict=True)) for pair in pairs]
