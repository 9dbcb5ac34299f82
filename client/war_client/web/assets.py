"""The page's files. They are read once, and looked up by name, so no request ever names a path on the disk."""

import gzip
from hashlib import sha256
from pathlib import Path

from aiohttp import web

from war_client.web.page_words import fill_in

FOLDER = Path(__file__).parent / "page"
TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


class Asset:
    """One file, ready to send plain or compressed, with a tag by which a browser can keep it."""

    def __init__(self, text: str, type: str) -> None:
        self.body = text.encode()
        self.type = type
        self.zipped = gzip.compress(self.body)
        self.tag = f'"{sha256(self.body).hexdigest()[:16]}"'

    def response(self, request: web.Request) -> web.Response:
        headers = {"ETag": self.tag, "Cache-Control": "private, no-cache", "Vary": "Accept-Encoding"}
        if request.headers.get("If-None-Match") == self.tag:
            return web.Response(status=304, headers=headers)
        body = self.body
        if "gzip" in request.headers.get("Accept-Encoding", ""):
            body = self.zipped
            headers["Content-Encoding"] = "gzip"
        return web.Response(body=body, content_type=self.type, charset="utf-8", headers=headers)


def load_assets() -> dict[str, Asset]:
    """The files that are the same in every language."""
    paths = [path for path in FOLDER.iterdir() if path.suffix in TYPES]
    return {path.name: Asset(path.read_text(encoding="utf-8"), TYPES[path.suffix]) for path in paths}


def index_page() -> Asset:
    """index.html, in the language that is being spoken."""
    return Asset(fill_in((FOLDER / "index.html").read_text(encoding="utf-8")), "text/html")
