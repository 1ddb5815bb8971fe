"""Fills in a page's form as a browser would, hidden fields and CRLF line ends included."""

from bs4 import BeautifulSoup


def soup(response):
    return BeautifulSoup(response.content, "html.parser")


def words(response, selector="body"):
    """The visible text of the matching elements, with white space folded."""
    return " ".join(" ".join(element.get_text(" ") for element in soup(response).select(selector)).split())


class Form:
    """The last POST form in a page's content. Change values with `form[name] = value`, then `press` a button."""

    def __init__(self, client, page, selector="#content form[method=post]"):
        self.client = client
        self.response = client.get(page) if isinstance(page, str) else page
        assert self.response.status_code == 200
        element = soup(self.response).select(selector)[-1]
        self.url = element.get("action") or self.response.wsgi_request.get_full_path()
        self.data = {}
        for field in element.select("input[name], select[name], textarea[name]"):
            if "__prefix__" not in field["name"]:
                self.data.setdefault(field["name"], []).extend(_values(field))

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
    if field.name == "textarea":
        return [field.text.removeprefix("\n").replace("\r\n", "\n").replace("\n", "\r\n")]
    if field.name == "select":
        chosen = field.select("option[selected]") or ([] if field.has_attr("multiple") else field.select("option")[:1])
        return [option.get("value", "") for option in chosen]
    if field.get("type") in ("checkbox", "radio"):
        return [field.get("value", "on")] if field.has_attr("checked") else []
    return [] if field.get("type") in ("submit", "file") else [field.get("value", "")]
