"""Reads a page as a person would: its words and links, not its markup."""

from bs4 import BeautifulSoup
from django.test import Client


def read(address, status=200):
    response = Client().get(address)
    assert response.status_code == status
    return BeautifulSoup(response.content, "html.parser")


def words(element):
    return " ".join(element.get_text().split())


def headlines(address):
    return [words(heading) for heading in read(address).select("#records h3")]


def part(page, heading):
    """The words under a heading of the record page."""
    return words(page.find("h2", string=heading).find_next_sibling())


def link(element, text):
    [address] = {anchor["href"] for anchor in element.select("a") if text in words(anchor)}
    return address
