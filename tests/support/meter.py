"""A relay on loopback that keeps what a server is sent and sends: headers, streams and all."""

import select
import socket
import threading
from contextlib import suppress
from socketserver import BaseRequestHandler, ThreadingTCPServer


class _Relay(BaseRequestHandler):
    def handle(self):
        meter, sent, received = self.server, None, bytearray()
        with socket.create_connection(("127.0.0.1", meter.target)) as box, suppress(OSError):
            while not meter.closing:
                for source in select.select([box, self.request], [], [], 0.05)[0]:
                    if not (data := source.recv(65536)):
                        return
                    if source is not box and (sent is None or received):
                        sent, received = bytearray(), bytearray()
                        meter.exchanges.append((sent, received))
                    (received if source is box else sent).extend(data)
                    (self.request if source is box else box).sendall(data)


class Meter(ThreadingTCPServer):
    """`exchanges` has each request with its reply, in order of time, whichever line carried it."""

    def __init__(self, target):
        super().__init__(("127.0.0.1", 0), _Relay)
        self.target, self.port = target, self.server_address[1]
        self.exchanges, self.closing = [], False
        threading.Thread(target=self.serve_forever, args=(0.05,)).start()

    @property
    def bytes(self):
        return sum(len(received) for _, received in self.exchanges)

    def __exit__(self, *_):
        self.closing = True
        self.shutdown()
        self.server_close()
