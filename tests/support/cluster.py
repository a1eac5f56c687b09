"""A real Dask scheduler and worker processes, on loopback."""

import json
import os
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager

from distributed import Client

_LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


def eventually(test):
    deadline = time.monotonic() + 180
    while not (found := test()):
        assert time.monotonic() < deadline
        time.sleep(0.1)
    return found


class Cluster:
    def __init__(self, folder, stack):
        self._folder, self._stack = folder, stack
        file = folder / "scheduler.json"
        self.scheduler = self._start("scheduler", "--port", "0", "--scheduler-file", str(file))
        eventually(lambda: file.exists() and file.read_text().endswith("}"))
        self.address = json.loads(file.read_text())["address"]
        self.client = stack.enter_context(Client(self.address, set_as_default=False))

    def add_workers(self, *names, **environment):
        """Their processes. Each has a folder and a cache of its own, and nothing restarts it."""
        options = [self.address, "--no-nanny", "--nthreads", "1", "--name"]
        started = [self._start("worker", *options, name, **environment) for name in names]
        eventually(lambda: set(names) <= self.workers().keys())
        return started

    def workers(self):
        """Addresses by name."""
        listed = self.client.scheduler_info()["workers"]
        return {worker["name"]: address for address, worker in listed.items()}

    def tasks(self):
        return self.client.run_on_scheduler(lambda dask_scheduler: len(dask_scheduler.tasks))

    def _start(self, kind, *options, **environment):
        folder = self._folder / f"{kind}-{len(list(self._folder.iterdir()))}"
        folder.mkdir()
        own = {"XDG_CACHE_HOME": str(folder), "DASK_TEMPORARY_DIRECTORY": str(folder)}
        with (folder / "output.log").open("w") as log:
            process = subprocess.Popen(
                [sys.executable, "-m", "dask", kind, *options, *_LOOPBACK],
                cwd=folder,
                env=os.environ | own | environment,
                stdout=log,
                stderr=log,
            )
        self._stack.callback(process.wait)
        self._stack.callback(process.kill)
        return process


@contextmanager
def running(folder):
    with ExitStack() as stack:
        yield Cluster(folder, stack)
