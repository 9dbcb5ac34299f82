"""Calls a command's `main` in this process, for tests of what it says, since starting Python costs more than that."""

import io
import sys
from contextlib import chdir, redirect_stderr, redirect_stdout
from functools import cache
from importlib.metadata import distribution
from subprocess import CompletedProcess
from unittest.mock import patch


class Output(io.StringIO):
    encoding = "utf-8"


@cache
def main_of(name):
    return distribution("war-lan").entry_points[name].load()


def call(*command, cwd=".", input=""):
    """Run a command, and return what `processes.run` would. Only `war-client` is given the `input`.

    It is not for a command that handles signals or that may hang, nor for a test that has an event loop running.
    """

    async def typed_lines():
        for line in [*input.splitlines(keepends=True), None]:
            yield line

    command = list(map(str, command))
    out, err = Output(), Output()
    status = 0
    with (
        chdir(cwd),
        patch.multiple(sys, argv=command, stdin=io.StringIO()),
        patch("war_client.plain.app.typed_lines", typed_lines),
        redirect_stdout(out),
        redirect_stderr(err),
    ):
        try:
            main_of(command[0])()
        except SystemExit as end:
            status = end.code
    return CompletedProcess(command, status, out.getvalue(), err.getvalue())
