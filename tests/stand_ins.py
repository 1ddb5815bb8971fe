"""A stand-in on loopback for doi.org, Crossref, arXiv, the Wayback Machine and the sites that sources link to."""

import json
import re
import socket
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, unquote, urlsplit
from xml.sax.saxutils import escape

from httpcore2 import ConnectError, SyncBackend

CSL_JSON = "application/vnd.citationstyles.csl+json"
# What the tests' resolver says of a public site. `Outside.dial` turns it into the stand-in.
PUBLIC = "93.184.216.34"


def hang(request):
    request.server.finished.wait()


def drip(request):
    request.wfile.write(b"HTTP/1.1 200 OK\r\nX-Slow: ")
    while not request.server.finished.wait(0.02):
        request.wfile.write(b"a")


def babble(request):
    request.wfile.write(b"\x00\x01 this is not HTTP\r\n\r\n")


def hang_up(request):
    pass


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(unquote(self.path))
        self.server.headers.append(self.headers)
        answer = self.server.answer(self)
        with suppress(OSError):
            answer(self) if callable(answer) else self.reply(*answer)

    def reply(self, status, body=b"", location=None, headers=None):
        self.send_response(status)
        for name, value in (headers or {}).items():
            self.send_header(name, value)
        if location:
            self.send_header("Location", location)
        self.end_headers()
        self.wfile.write(body if isinstance(body, bytes) else json.dumps(body).encode())

    def log_message(self, *args):
        pass


class Outside(ThreadingHTTPServer):
    """`pages` maps the start of a path to (status, body, location, headers), or to a function such as `hang`."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.pages, self.works, self.copies, self.requests, self.dialled = {}, {}, {}, [], []
        # Captures that only the Wayback Machine's index knows; arXiv's papers; and the pauses that were asked for.
        self.indexed, self.papers, self.headers, self.waits = {}, {}, [], []
        self.hosts = {"127.0.0.1": ["127.0.0.1"], "news.example": [PUBLIC]}
        self.finished = threading.Event()

    def resolve(self, host, port):
        if host not in self.hosts:
            raise socket.gaierror(socket.EAI_NONAME, "Name or service not known")
        return self.hosts[host]

    def dial(self, address, port, seconds):
        """Whatever is asked for, the only socket ever opened is to this server."""
        self.dialled.append(address)
        if port not in (80, self.server_port):
            raise ConnectError
        return SyncBackend().connect_tcp(*self.server_address, seconds)

    def paper(self, name, *, version=1, comment="", pdf=True, withdrawn=False, abstract=""):
        links = f'<link href="https://arxiv.org/pdf/{name}v{version}" rel="related" title="pdf"/>' if pdf else ""
        self.papers[name] = (
            f"<entry><id>http://arxiv.org/abs/{name}v{version}</id><title>A paper</title>{links}"
            f"<summary>{escape(abstract)}</summary><author><name>A. Author</name></author>"
            "<published>2024-10-09T10:00:00Z</published>"
            f"<updated>2025-02-03T10:00:00Z</updated><arxiv:comment>{escape(comment)}</arxiv:comment></entry>"
        )
        banner = b"This paper has been withdrawn by A. Author" if withdrawn else b""
        self.pages[f"/arxiv/abs/{name}"] = (200, b"<h1>A paper</h1>" + banner)

    def work(self, doi, **fields):
        self.works[doi.lower()] = {"DOI": doi, "title": "A paper", **fields}

    def answer(self, request):
        address = urlsplit(request.path)
        path = unquote(address.path)
        for start, answer in self.pages.items():
            if path.startswith(start):
                return answer
        service, _, rest = path[1:].partition("/")
        work = self.works.get(rest.removeprefix("works/").lower())
        if service == "doi" and work:
            # doi.org sends those who ask for metadata on to the agency that registered the DOI.
            return (302, b"", f"/agency{address.path[4:]}" if request.headers["Accept"] == CSL_JSON else "/landing")
        if service == "agency":
            return (200, work)
        if service == "crossref" and work:
            return (200, {"status": "ok", "message-type": "work", "message": work})
        if path == "/wayback/wayback/available":
            [url] = parse_qs(address.query)["url"]
            return (200, {"url": url, "archived_snapshots": self.snapshots(url)})
        if path == "/wayback_index/cdx/search/cdx":
            [url] = parse_qs(address.query)["url"]
            return (200, [["timestamp", "original"], [self.indexed[url], url]] if url in self.indexed else [])
        if path == "/arxiv/api/query":
            return self.atom(parse_qs(address.query)["id_list"][0].split(","))
        return (404, b"Resource not found.")

    def atom(self, names):
        is_valid = all(re.fullmatch(r"\d\d(0[1-9]|1[0-2])\.\d{4,5}|[a-z-]+/\d{7}", name) for name in names)
        error = "<entry><id>https://arxiv.org/api/errors#incorrect_id_format</id><title>Error</title></entry>"
        entries = "".join(self.papers.get(name, "") for name in names) if is_valid else error
        spaces = 'xmlns="http://www.w3.org/2005/Atom" xmlns:arxiv="http://arxiv.org/schemas/atom"'
        return (200 if is_valid else 400, f"<feed {spaces}>{entries}</feed>".encode())

    def snapshots(self, url):
        if not (stamp := self.copies.get(url)):
            return {}
        copy = f"http://web.archive.org/web/{stamp}/{url}"
        return {"closest": {"status": "200", "available": True, "url": copy, "timestamp": stamp}}
