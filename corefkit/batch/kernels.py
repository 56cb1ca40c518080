"""Kernels that choose their own ports, keep a log, and can be ended from another thread."""

import asyncio
import json
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import psutil
from jupyter_client.manager import AsyncKernelManager

from corefkit.batch.stopping import kill

PATIENCE = 60  # seconds for a kernel to open its ports


class _Manager(AsyncKernelManager):  # type: ignore[misc]
    """Jupyter picks five free ports, lets go of them, and has the kernel bind them a second or more later.

    The kernel dies if one was given away meanwhile. Here it binds any that are free and writes the connection file.
    """

    folder: Path
    started: Callable[[int], None]

    def __init__(self, **options: Any) -> None:
        super().__init__(**options, cache_ports=False, connection_file=str(self.folder / "connection.json"))

    def write_connection_file(self, **_: Any) -> None:
        pass

    async def _async_launch_kernel(self, command: list[str], **options: Any) -> None:
        with (self.folder / "log").open("ab") as log:
            # Not through `super`, which deletes a connection file that a quick kernel has already written.
            await self.provisioner.launch_kernel(command, **options, stdout=log, stderr=log)
        self.started(self.provisioner.pid)
        deadline = time.monotonic() + PATIENCE
        while await self.is_alive():
            with suppress(OSError, ValueError):  # not yet written, or only in part
                self.load_connection_info(json.loads(Path(self.connection_file).read_bytes()))
                return
            if time.monotonic() > deadline:
                raise RuntimeError(f"it did not open its ports in {PATIENCE} seconds")
            await asyncio.sleep(0.05)
        raise RuntimeError(f"it ended as it started, with the status {await self.provisioner.poll()}")

    _launch_kernel = _async_launch_kernel  # its name in jupyter-client 7


class Kernels:
    """The kernels of one run."""

    def __init__(self) -> None:
        self.ended = False
        self._processes: list[psutil.Process] = []

    def end(self) -> None:
        """Kill those that run, and any that is started later."""
        self.ended = True
        kill(self._processes)

    @contextmanager
    def one(self) -> Iterator[tuple[type, Callable[[], str]]]:
        """A `kernel_manager_class` for a kernel that lives no longer than the block, and a reader of its log."""
        own: list[psutil.Process] = []

        def started(pid: int) -> None:
            own.append(psutil.Process(pid))
            self._processes += own
            if self.ended:
                kill(own)

        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
            log = Path(name, "log")
            log.touch()
            manager = type("Manager", (_Manager,), {"folder": Path(name), "started": staticmethod(started)})
            try:
                yield manager, lambda: log.read_text(encoding="utf-8", errors="replace").strip()
            finally:
                kill(own)
