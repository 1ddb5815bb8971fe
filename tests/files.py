"""Making small files to import, and running an import command on one."""

import io

import openpyxl
from django.core.management import call_command


def workbook(rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def run_import(command, path, content, *options):
    """What the command printed."""
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    call_command(command, str(path), *options, stdout=(printed := io.StringIO()))
    return printed.getvalue()
