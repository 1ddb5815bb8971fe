"""Reads each format as its user would."""

import asyncio
import csv
import io
from concurrent.futures import ThreadPoolExecutor
from xml.etree import ElementTree
from zipfile import ZipFile

import feedparser
from mcp import Client

from volo.mcp.server import build


def body(response):
    assert response.status_code == 200
    return response.getvalue()


def csv_rows(data):
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline="")))


def feed(response):
    # feedparser forgives broken XML, which many readers do not.
    ElementTree.fromstring(body(response))
    return feedparser.parse(io.BytesIO(response.content))


def bundle_tables(data):
    archive = ZipFile(io.BytesIO(data))
    return {name[:-4]: csv_rows(archive.read(name)) for name in archive.namelist() if name.endswith(".csv")}


def with_client(server, conversation):
    """Runs an async function with the SDK's own client. In a thread, since a browser test may hold this one's loop."""

    async def run():
        async with Client(server) as client:
            return await conversation(client)

    with ThreadPoolExecutor(1) as pool:
        return pool.submit(asyncio.run, run()).result()


def ask(tool, **arguments):
    return with_client(build(), lambda client: client.call_tool(tool, arguments))
