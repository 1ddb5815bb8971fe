"""Fills in a page's form as a browser would, hidden fields and CRLF line ends included."""

from bs4 import BeautifulSoup
from selectolax.lexbor import LexborHTMLParser


def soup(response):
    return BeautifulSoup(response.content, "html.parser")


def select(response, selector):
    """The matching elements. This parser reads an admin page many times faster than `soup`."""
    page = LexborHTMLParser(response.content)
    page.strip_tags(["script", "style"])
    return page.css(selector)


def words(response, selector="body"):
    """The visible text of the matching elements, with white space folded."""
    return " ".join(" ".join(element.text(separator=" ") for element in select(response, selector)).split())


class Form:
    """The last POST form in a page's content. Change values with `form[name] = value`, then `press` a button."""

    def __init__(self, client, page, selector="#content form[method=post]"):
        self.client = client
        self.response = client.get(page) if isinstance(page, str) else page
        assert self.response.status_code == 200
        element = select(self.response, selector)[-1]
        self.url = element.attrs.get("action") or self.response.wsgi_request.get_full_path()
        self.data = {}
        for field in element.css("input[name], select[name], textarea[name]"):
            if "__prefix__" not in (name := field.attrs["name"]):
                self.data.setdefault(name, []).extend(_values(field))

    def __getitem__(self, name):
        return next(iter(self.data.get(name, [])), "").replace("\r\n", "\n")

    def __setitem__(self, name, value):
        self.data[name] = [str(each) for each in (value if isinstance(value, list) else [value])]

    def fill(self, **values):
        for name, value in values.items():
            self[name] = value
        return self

    def add_row(self, prefix, **values):
        index = int(self[f"{prefix}-TOTAL_FORMS"])
        self[f"{prefix}-TOTAL_FORMS"] = index + 1
        return self.fill(**{f"{prefix}-{index}-{name}": value for name, value in values.items()})

    def press(self, name="_save", value="1"):
        return self.client.post(self.url, {**self.data, name: value}, follow=True)


def _values(field):
    if field.tag == "textarea":
        return [field.text().replace("\n", "\r\n")]
    if field.tag == "select":
        chosen = field.css("option[selected]") or ([] if "multiple" in field.attrs else field.css("option")[:1])
        return [option.attrs.get("value") or "" for option in chosen]
    if field.attrs.get("type") in ("checkbox", "radio"):
        return [field.attrs.get("value", "on") or ""] if "checked" in field.attrs else []
    value = field.attrs.get("value") or ""
    return [] if field.attrs.get("type") in ("submit", "file") else [value.replace("\n", "\r\n")]
