"""No chart writes one label over another, or off the screen."""

from tests import factories as make

CLASHES = """() => {
    const labels = [...document.querySelectorAll("svg text, .years th, .years td a")].map(label => {
        const text = new Range();
        text.selectNodeContents(label);
        const hidden = !label.checkVisibility() || label.querySelector(".visually-hidden");
        return [label.textContent.trim(), hidden ? new DOMRect() : text.getBoundingClientRect()];
    }).filter(([, box]) => box.width);
    const touch = (a, b) =>
        a.left < b.right + 1 && b.left < a.right + 1 && a.top < b.bottom - 3 && b.top < a.bottom - 3;
    return labels.flatMap(([words, box], place) => [
        ...labels.slice(0, place).filter(([, other]) => touch(box, other)).map(([other]) => `${other} / ${words}`),
        ...(box.left < 0 || box.right > innerWidth ? [words] : []),
    ]);
}"""


def test_labels_keep_apart_at_every_width(page, live_server):
    task = make.task(of=make.occupation("Clerk"))
    days = ["2014", "2021-02", "2022-01-05", "2022-02", "2023-06", "2024-11", "2025-11-20", "2025-12-31"]
    for number, day in enumerate(days):
        numbers = [{"value": f"{12_000 + 100 * number:,} letters", "series": "letters"}]
        make.published(tasks=[task], event_date=day, measures=numbers)

    clashes = {}
    for address in (
        "/series/letters/",
        "/records/",
        "/overview/",
        "/overview/?from=2024",
        "/occupations/clerk/details/",
    ):
        page.goto(live_server.url + address)
        page.evaluate("document.querySelectorAll('.folded').forEach(details => details.open = true)")
        for width in (320, 375, 600, 768, 1280):
            page.set_viewport_size({"width": width, "height": 800})
            clashes[address, width] = page.evaluate(CLASHES)

    assert {where: found for where, found in clashes.items() if found} == {}
