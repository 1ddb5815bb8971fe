"""Starting and stopping the programs that a benchmark needs. Everything listens on loopback."""

import json
import os
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import cycle
from pathlib import Path
from typing import Any
from urllib.parse import urlencode
from urllib.request import ProxyHandler, Request, build_opener

ROOT = Path(__file__).resolve().parent.parent
WORK = ROOT / ".bench"
MANAGE = [sys.executable, str(ROOT / "manage.py")]
PORTS = cycle(range(8230, 8260))
# As long as the documented nginx waits. The whole CSV of a large register takes minutes on a busy machine.
PATIENCE_SECONDS = 600
DIRECT = build_opener(ProxyHandler({}))

Command = Sequence[object]
Settings = Mapping[str, object]
Table = Iterator[list[str]]


def environment(settings: Settings) -> dict[str, str]:
    """Without the caller's own VOLO settings, so that no benchmark can reach a real register."""
    ours = ("VOLO_", "DATABASE_URL", "EMAIL_URL", "DJANGO_")
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    return inherited | {name: str(value) for name, value in settings.items()}


def run(command: Command, settings: Settings | None = None) -> str:
    words = [str(word) for word in command]
    return subprocess.check_output(words, env=environment(settings or {}), cwd=ROOT, text=True)


def free_port() -> int:
    for _ in range(30):
        with suppress(OSError), socket.create_server(("127.0.0.1", port := next(PORTS))):
            return port
    raise SystemExit("Ports 8230 to 8259 are all in use.")


@dataclass
class Server:
    process: subprocess.Popen[bytes]
    url: str
    log: Path

    def get(self, path: str, cookie: str = "", form: dict[str, str] | None = None) -> bytes:
        """Posts, if there is a form. Raises on any status from 400 up."""
        body = urlencode(form).encode() if form else None
        request = Request(self.url + path, body, headers={"Cookie": cookie} if cookie else {})
        with DIRECT.open(request, timeout=PATIENCE_SECONDS) as response:
            return bytes(response.read())

    def json(self, path: str) -> Any:
        return json.loads(self.get(path))

    def seconds(self, path: str) -> float:
        started = time.perf_counter()
        self.get(path)
        return time.perf_counter() - started

    def wait_until_ready(self, path: str) -> None:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while self.process.poll() is None and time.monotonic() < deadline:
            with suppress(OSError):
                self.get(path)
                return
            time.sleep(0.1)
        raise SystemExit(f"{self.url}{path} never answered:\n{self.log.read_text()}")

    @property
    def workers(self) -> list[int]:
        threads = Path(f"/proc/{self.process.pid}/task").iterdir()
        return [int(pid) for thread in threads for pid in (thread / "children").read_text().split()]

    def kill(self) -> None:
        """The server and its workers, at once and without warning."""
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()


@contextmanager
def serving(command: Command, settings: Settings, *, port: int, ready_at: str) -> Iterator[Server]:
    log = WORK / f"server-{port}.log"
    with log.open("w") as output:
        process = subprocess.Popen(
            [str(word) for word in command], env=environment(settings), stdout=output, stderr=output, process_group=0
        )
    server = Server(process, f"http://127.0.0.1:{port}", log)
    try:
        server.wait_until_ready(ready_at)
        yield server
    finally:
        server.kill()
