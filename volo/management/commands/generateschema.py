from rest_framework.management.commands import generateschema

from volo.management.guarded import SCHEMA, WritesFile


class Command(WritesFile, generateschema.Command):
    file_kind = SCHEMA
