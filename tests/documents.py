"""Small web pages and PDFs to copy."""

FILLER = (
    "The study followed workers in several industries over three years, and compared those whose tasks were most "
    "exposed to the new tools with those whose tasks were not. Its authors warn that other things changed as well."
)


def web_page(*paragraphs, title="A study of work", head="", menu="Home", aside=""):
    """With enough around its paragraphs for them to be found as an article."""
    body = "".join(
        f"<p>{each}</p>" for each in (*paragraphs, FILLER, "They plan to repeat it when more is known. " * 3)
    )
    return (
        f'<!DOCTYPE html><html><head><meta charset="utf-8"><title>{title}</title>{head}</head><body><nav>{menu}</nav>'
        f"<article><h1>{title}</h1>{body}</article><aside>{aside}</aside><footer>Example Press</footer></body></html>"
    ).encode()


def pdf(*pages, picture=False, info=""):
    """A text for each page, in Helvetica. `picture` draws one on each, and `info` is like `/Title (A report)`."""
    kids = " ".join(f"{5 + 2 * index} 0 R" for index in range(len(pages)))
    objects = [
        "<< /Type /Catalog /Pages 2 0 R >>",
        f"<< /Type /Pages /Kids [{kids}] /Count {len(pages)} >>",
        "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding >>",
        f"<< {info} >>",
    ]
    for text in pages:
        lines = text.replace("(", r"\(").replace(")", r"\)").split("\n")
        # A tab is the gap between two columns of a table.
        lines = [line.replace("\t", ") -2000 (") for line in lines]
        drawn = "q 500 0 0 600 50 50 cm BI /W 1 /H 1 /CS /G /BPC 8 ID a EI Q " if picture else ""
        drawn += f"BT /F 9 Tf 12 TL 40 800 Td {' '.join(f'[({line})] TJ T*' for line in lines)} ET"
        objects += [
            "<< /Type /Page /Parent 2 0 R /MediaBox [0 0 595 842] /Resources << /Font << /F 3 0 R >> >> "
            f"/Contents {len(objects) + 2} 0 R >>",
            f"<< /Length {len(drawn)} >>\nstream\n{drawn}\nendstream",
        ]
    file, places = "%PDF-1.4\n", ""
    for number, each in enumerate(objects, 1):
        places += f"{len(file):010} 00000 n \n"
        file += f"{number} 0 obj\n{each}\nendobj\n"
    size = len(objects) + 1
    table = f"xref\n0 {size}\n0000000000 65535 f \n{places}trailer << /Size {size} /Root 1 0 R /Info 4 0 R >>\n"
    return f"{file}{table}startxref\n{len(file)}\n%%EOF\n".encode("cp1252")
