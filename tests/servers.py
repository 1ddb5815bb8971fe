"""Real `volo` processes, for the promises that the test client cannot see."""

import os
import socket
import subprocess
import sys
import time
from pathlib import Path

import requests

MANAGE = [sys.executable, str(Path(__file__).resolve().parents[1] / "manage.py")]
PATIENCE_SECONDS = 480


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def environment(**settings):
    ours = ("VOLO_", "DATABASE_URL", "EMAIL_URL", "DJANGO_")
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    return inherited | {"VOLO_FETCH_COPIES": "0"} | {name: str(value) for name, value in settings.items()}


def volo(*arguments, manage=MANAGE, **settings):
    command = [*manage, *map(str, arguments)]
    return subprocess.run(
        command, env=environment(**settings), capture_output=True, text=True, timeout=PATIENCE_SECONDS
    )


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.05)


class Server:
    def __init__(self, folder, *arguments, manage=MANAGE, **settings):
        self.port = free_port()
        self.address = f"127.0.0.1:{self.port}"
        self.url = f"http://{self.address}"
        self.log_file = folder / f"{self.port}.log"
        with self.log_file.open("w") as log:
            command = [*manage, "serve", "--bind", self.address, *arguments]
            self.process = subprocess.Popen(command, env=environment(**settings), stdout=log, stderr=log)

    @property
    def log(self):
        return self.log_file.read_text()

    def get(self, path, **options):
        return requests.get(self.url + path, timeout=60, **options)

    def answers(self):
        try:
            return "VOLO is at" in self.log and self.get("/healthz").ok
        except requests.ConnectionError:
            return False

    def wait(self):
        wait_until(lambda: self.process.poll() is not None or self.answers())
        assert self.process.poll() is None, self.log
        return self

    def stop(self):
        self.process.terminate()
        self.process.wait(PATIENCE_SECONDS)


def sign_in(server, username, password):
    browser, address = requests.Session(), f"{server.url}/admin/login/?next=/admin/"
    token = browser.get(address).cookies["csrftoken"]
    browser.post(address, {"username": username, "password": password, "csrfmiddlewaretoken": token})
    return browser
