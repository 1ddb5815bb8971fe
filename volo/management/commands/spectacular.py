from drf_spectacular.management.commands import spectacular

from volo.management.guarded import SCHEMA, WritesFile


class Command(WritesFile, spectacular.Command):
    file_kind = SCHEMA
