"""A real Neo4j, killed while a load, a roadmap, a drift and a job are each in a write.

Writers take turns, so only one can be between statements. A relay holds back the answer to each
of the others' commits, which are thus stored without their knowing it.
"""

import random
import select
import socket
import subprocess
import threading
from contextlib import ExitStack, contextmanager, suppress

import neo4j
import psutil
import requests

import citetree
from tests.support import neo4j_server
from tests.support.operations import contents, ended
from tests.support.serving import API, eventually, serving

NAMES = ("load", "roadmap", "drift", "job")
_WRITERS_LOCK = b"SET m.revision = m.revision"
_BOLT_COMMIT = bytes.fromhex("0002 b012 0000")


class Stoppable:
    def __init__(self, server, closing):
        self.server, self.port = server, int(server.url.rpartition(":")[2])
        self._closing = closing
        (self._process,) = (
            child
            for child in psutil.Process().children()
            if any(each.laddr.port == self.port for each in child.net_connections())
        )
        self._command = self._process.cmdline()

    def kill(self):
        self._process.kill()
        self._process.wait()

    def start(self):
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        self._process = self._closing.enter_context(subprocess.Popen(self._command, **quiet))
        self._closing.callback(self._process.kill)
        eventually(self._answers, 600)

    def _answers(self):
        with suppress(neo4j.exceptions.DriverError, neo4j.exceptions.Neo4jError):
            return self.server.run("MATCH (n) RETURN count(n)")


@contextmanager
def stoppable():
    with neo4j_server.running(neo4j_server.PLAN_ONCE) as server, ExitStack() as closing:
        yield Stoppable(server, closing)


class _Relay:
    """Passes all on, but stalls the first write: after so many requests, or else at its commit."""

    def __init__(self, port, requests_let_through):
        self._port, self._left = port, requests_let_through
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"bolt://127.0.0.1:{self._listener.getsockname()[1]}"
        self.has_stalled = False
        threading.Thread(target=self._accept, daemon=True).start()

    def close(self):
        with self._listener, suppress(OSError):
            self._listener.shutdown(socket.SHUT_RDWR)

    def _accept(self):
        with suppress(OSError):
            while client := self._listener.accept()[0]:
                threading.Thread(target=self._carry, args=[client], daemon=True).start()

    def _carry(self, client):
        with client, suppress(OSError), socket.create_connection(("127.0.0.1", self._port)) as neo:
            for each in (client, neo):
                each.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            is_writing = is_request = stalls = False
            while True:
                source = select.select([client, neo], [], [])[0][0]
                if not (data := source.recv(1 << 20)):
                    return
                if source is neo and stalls:
                    self.has_stalled = True
                    continue
                if source is client and not self.has_stalled:
                    is_writing |= _WRITERS_LOCK in data
                    self._left -= is_writing and not is_request
                    stalls = is_writing and (self._left <= 0 or data.endswith(_BOLT_COMMIT))
                is_request = source is client
                (neo if is_request else client).sendall(data)


def trial(stage, neo, seed):
    """Seeds take turns as to which is between statements. Returns each one's message."""
    chance, cut = random.Random(seed), NAMES[seed % len(NAMES)]
    order = [*chance.sample([name for name in NAMES if name != cut], 3), cut]
    model = stage.database_for("model", stage.folder / "model")
    for name in order[:-1]:
        stage.operations[name].run_first_write(model)
    neo.server.empty()
    stage.fill(neo.server.url)
    with ExitStack() as closing:
        idle = closing.enter_context(citetree.open(neo.server.url))
        idle.info()
        processes = {}
        for name in order:
            relay = _Relay(neo.port, chance.randint(8, 16) if name == cut else float("inf"))
            closing.callback(relay.close)
            if name == "job":
                server = closing.enter_context(serving("--db", relay.url))
                job = stage.operations[name].send(server)
            else:
                processes[name] = closing.enter_context(stage.operations[name].start(relay.url))
                closing.callback(processes[name].kill)
            eventually(lambda relay=relay: relay.has_stalled, 600)
        neo.kill()

        said = {name: process.stderr.read() for name, process in processes.items()}
        said["job"] = ended(server, job)["error"]
        assert [process.wait() for process in processes.values()] == [1, 1, 1], said
        for name, message in said.items():
            when = "in the middle of a transaction" if name == cut else "during a commit"
            assert f"stopped {when}" in message and "Traceback" not in message, message
        assert requests.get(f"{server.url}{API}/papers/q").status_code == 503

        neo.start()
        assert idle.info().roadmaps == 1
        assert requests.get(f"{server.url}{API}/papers/q").status_code == 200
        assert contents(neo.server.url) == contents(model)
        assert ended(server, stage.operations["job"].send(server))["status"] == "done"
    for name in processes:
        stage.operations[name].run(neo.server.url)
    undisturbed = stage.database_for("model", stage.folder / "model")
    for name in order:
        stage.operations[name].run(undisturbed)
    assert contents(neo.server.url) == contents(undisturbed)
    return said
