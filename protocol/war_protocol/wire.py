"""Frames: a 4-byte big-endian length, then one msgpack map with a `type`."""

import struct
from collections.abc import Iterator, Sequence
from typing import Any, Generic, TypeVar

import msgpack
import msgspec

from war_protocol.errors import Refusal
from war_protocol.reasons import Reason

MAX_REQUEST = 4096
"""The most bytes in a frame that is sent to a server."""
MAX_REPLY = 8 * 2**20
"""The most bytes in a frame that is sent to a client. It has room for the record of the longest match."""

T = TypeVar("T")
_BYTES = (bytes,)
_LENGTH = struct.Struct(">I").pack
_pack = msgspec.msgpack.Encoder().encode  # the same bytes as `msgpack` writes, in half the time


class Message(msgspec.Struct, tag=str.lower, omit_defaults=True):
    """The base of all messages. On the wire, `type` is the class's name in lower case, so a class cannot be renamed."""


def pack(value: object) -> bytes:
    """Turn a value into msgpack, with no length in front."""
    return _pack(msgspec.to_builtins(value, builtin_types=_BYTES))


def _unpack(data: bytes) -> Any:
    # msgpack already bounds every other length by the size of the data.
    return msgpack.unpackb(data, max_map_len=64, max_ext_len=0)


def unpack(data: bytes, kind: type[T]) -> T:
    """Read something that `pack` wrote. Raises ValueError for anything else."""
    try:
        return msgspec.convert(_unpack(data), kind, builtin_types=_BYTES)
    except msgspec.ValidationError as error:
        raise ValueError(str(error)) from None


def encode(message: msgspec.Struct) -> bytes:
    """Turn a message into a frame."""
    body = _pack(message)
    return _LENGTH(len(body)) + body


def encode_all(messages: Sequence[msgspec.Struct]) -> list[bytes]:
    """Turn many reveals into a frame each.

    They go by way of dictionaries, because msgspec would give a Struct with so many fields a longer header.
    """
    bodies = map(_pack, msgspec.to_builtins(messages, builtin_types=_BYTES))
    return [_LENGTH(len(body)) + body for body in bodies]


class Reader(Generic[T]):
    """Cuts a stream into frames, and turns frames into messages of the given kinds."""

    __slots__ = ("buffer", "kinds", "limit")

    def __init__(self, kinds: dict[str, type[T]], limit: int) -> None:
        self.kinds, self.limit = kinds, limit
        self.buffer = bytearray()

    def frames(self, data: bytes) -> Iterator[bytes]:
        """Add data to the buffer, and yield the body of each whole frame. Raises Refusal at one that is too large."""
        buffer = self.buffer
        buffer += data
        while len(buffer) >= 4:
            size = int.from_bytes(buffer[:4])
            if size > self.limit:
                raise Refusal(Reason.frame_too_large, size=size, limit=self.limit)
            if len(buffer) < 4 + size:
                return
            body = bytes(buffer[4 : 4 + size])
            del buffer[: 4 + size]
            yield body

    def put_back(self, body: bytes) -> None:
        """Return a frame's body to the front of the buffer, so that `frames` yields it again."""
        self.buffer[:0] = _LENGTH(len(body)) + body

    def decode(self, body: bytes) -> T | None:
        """Return the message, or None if its type is not one that we know."""
        try:
            fields = _unpack(body)
        except ValueError:
            raise Refusal(Reason.not_msgpack) from None
        if not isinstance(fields, dict) or not isinstance(tag := fields.get("type"), str):
            raise Refusal(Reason.no_type)
        if tag not in self.kinds:
            return None
        try:
            return msgspec.convert(fields, self.kinds[tag], builtin_types=_BYTES)
        except msgspec.ValidationError as error:
            raise Refusal(Reason.bad_fields, type=tag, detail=str(error)) from None
