"""The four servers under test, each with the same number of workers."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from shutil import which
from tempfile import TemporaryDirectory

from benchmarks import data
from benchmarks.processes import MANAGE, Command, Server, Settings, free_port, serving

WORKERS = 2

NGINX = """
daemon off;
worker_processes {workers};
pid {folder}/nginx.pid;
events {{}}
http {{
    access_log off;
    sendfile on;
    tcp_nopush on;
    keepalive_requests 1000000;
    open_file_cache max=1000;
    default_type text/html;
    client_body_temp_path temp; proxy_temp_path temp; fastcgi_temp_path temp; uwsgi_temp_path temp; scgi_temp_path temp;
    server {{ listen 127.0.0.1:{port} reuseport; root {folder}; }}
}}
"""


def volo(
    settings: Settings, *, cache: bool = True, workers: int = WORKERS, manage: Command = MANAGE, starter: bool = False
) -> AbstractContextManager[Server]:
    port = free_port()
    command = [*manage, "serve", "--bind", f"127.0.0.1:{port}", "--workers", workers, *([] if starter else ["--empty"])]
    return serving(
        command, settings if cache else {**settings, "VOLO_PAGE_CACHE_MB": 0}, port=port, ready_at="/healthz"
    )


def datasette(records: int) -> AbstractContextManager[Server]:
    """Under uvicorn, as `datasette serve` runs it, but with more than one worker and no access log."""
    port = free_port()
    command = [data.peer_programs() / "uvicorn", "datasette_site:application", "--no-access-log"]
    options = ["--port", port, "--workers", WORKERS]
    return serving([*command, *options], data.peer_settings(records), port=port, ready_at="/-/versions.json")


def wagtail(records: int) -> AbstractContextManager[Server]:
    """Under the same server as VOLO, with as many threads making pages."""
    port = free_port()
    command = [data.peer_programs() / "granian", "django.core.wsgi:get_wsgi_application", "--factory"]
    options = ["--interface", "wsgi", "--port", port, "--workers", WORKERS, "--blocking-threads", 4]
    return serving([*command, *options], data.wagtail_settings(records), port=port, ready_at="/search/?q=ready")


@contextmanager
def nginx(pages: list[bytes]) -> Iterator[Server]:
    """Serves the pages as files: /0, /1 and so on."""
    with TemporaryDirectory() as name:
        folder, port = Path(name), free_port()
        folder.chmod(0o755)  # Started by root, its workers run as nobody.
        for number, page in enumerate(pages):
            (folder / str(number)).write_bytes(page)
        (folder / "nginx.conf").write_text(NGINX.format(workers=WORKERS, folder=folder, port=port))
        command = [which("nginx") or "/usr/sbin/nginx", "-p", folder, "-c", "nginx.conf", "-e", "stderr"]
        with serving(command, {}, port=port, ready_at="/0") as server:
            yield server
