"""Windows' kind of event loop, for any system: asyncio's own proactor transports, over a selector."""

import asyncio
import select
import socket
from asyncio.proactor_events import BaseProactorEventLoop


class ProactorLoop(BaseProactorEventLoop):
    def __init__(self):
        self.proactor = SelectingProactor()
        super().__init__(self.proactor)
        self.call_soon(self._loop_self_reading)


class SelectingProactor:
    """Stands in for Windows' completion port. Each operation is a future, finished once its socket is ready."""

    def __init__(self):
        self.reads, self.writes = {}, {}  # by future: the socket, and a function that does the operation
        self.next_accept_fails = False

    def set_loop(self, loop):
        self.loop = loop

    def recv(self, sock, size):
        return self._begin(self.reads, sock, lambda: sock.recv(size))

    def recv_into(self, sock, buffer):
        return self._begin(self.reads, sock, lambda: sock.recv_into(buffer))

    def send(self, sock, data):
        unsent = bytearray(data)

        def send_some():
            del unsent[: sock.send(unsent)]
            if unsent:
                raise BlockingIOError
            return len(data)

        return self._begin(self.writes, sock, send_some)

    def accept(self, listener):
        def accept_one():
            connection, address = listener.accept()
            connection.setblocking(False)
            if self.next_accept_fails:  # as it does on Windows when the caller has reset the connection
                self.next_accept_fails = False
                connection.close()
                error = OSError(22, "The specified network name is no longer available")
                error.winerror = 64
                raise error
            return connection, address

        async def accept_coro():  # asyncio has such a task, whose error nobody collects
            await accepted

        accepted = self._begin(self.reads, listener, accept_one)
        self.accepting = self.loop.create_task(accept_coro())
        return accepted

    def connect(self, sock, address):
        def check():
            if error := sock.getsockopt(socket.SOL_SOCKET, socket.SO_ERROR):
                raise OSError(error, "Could not connect")

        sock.connect_ex(address)
        return self._begin(self.writes, sock, check)

    def _begin(self, operations, sock, operation):
        future = asyncio.Future(loop=self.loop)
        operations[future] = sock, operation
        return future

    def select(self, timeout):
        for operations in (self.reads, self.writes):
            for future, (sock, _) in list(operations.items()):
                if future.done() or sock.fileno() == -1:
                    future.cancel()
                    del operations[future]
        waiting = [[sock for sock, _ in operations.values()] for operations in (self.reads, self.writes)]
        readable, writable, _ = select.select(*waiting, [], timeout)
        self._finish(self.reads, readable)
        self._finish(self.writes, writable)
        return []

    def _finish(self, operations, ready):
        for future, (sock, operation) in operations.items():
            if sock in ready:
                try:
                    future.set_result(operation())
                except BlockingIOError:
                    pass
                except OSError as error:
                    future.set_exception(error)

    def _stop_serving(self, listener):
        pass  # `select` drops what waits on a closed socket

    def close(self):
        pass
