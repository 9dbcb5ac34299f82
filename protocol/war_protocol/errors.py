"""Refusals, each with a code that programs can rely on."""

from typing import Literal

Fatal = Literal[
    "bad_frame", "frame_too_large", "version", "hello_first", "timeout", "too_fast", "server_full",
    "replaced", "removed", "shutdown",
]  # fmt: skip
"""After these the server closes the connection."""

Code = Fatal | Literal[
    "bad_message", "bad_request", "out_of_turn", "illegal_choice", "no_seat", "no_table", "table_full",
    "other_rules", "variant_off", "too_many_tables", "too_many_watchers", "slow_down", "not_allowed",
    "unseated", "table_closed", "storage", "locked", "name_refused",
]  # fmt: skip


class Refusal(Exception):
    """The peer's fault, not ours. Nothing was changed."""

    def __init__(self, code: Code, message: str) -> None:
        super().__init__(message)
        self.code = code
