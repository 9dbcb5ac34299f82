"""The real `war-client` at the end of a pipe, on a World's clock. Any server that it starts or dials is the world's."""

from concurrent.futures import Executor, Future
from contextlib import nullcontext
from types import SimpleNamespace
from unittest.mock import patch

from in_process import call
from person import SERVER
from virtual_link import WireDestination
from virtual_loop import VirtualLoop
from war_client.commands import client
from war_client.runner import local
from war_client.runner.saver import Saver
from world import World


class AtOnce(Executor):
    """Stands in for the saver's thread."""

    def submit(self, job):
        future = Future()
        future.set_result(job())
        return future


def piped(*options, input=""):
    """Run `war-client` with this input, and return what `processes.run` would. Its files are real."""
    world = World(turn_time=0)
    loop = VirtualLoop(world)
    child = SimpleNamespace(address=SERVER, lan=[], fingerprint="", warning="")

    def run_loop(main, reads_terminal):
        task = loop.create_task(main)
        assert world.run(600, task.done), "it never ended"
        task.result()

    with (
        patch.object(client, "run_loop", run_loop),
        patch.multiple(
            local,
            child_server=lambda folder, options: nullcontext(child),
            Destination=lambda address: WireDestination(loop),
            Saver=lambda: Saver(AtOnce()),
        ),
    ):
        return call("war-client", *options, input=input)
