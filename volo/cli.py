"""The entry point of both `volo` and `manage.py`."""

import os
import sys

from django.core.management import execute_from_command_line


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "volo.settings")
    execute_from_command_line(sys.argv)
