"""The admin of records: the list, the form, and the pages for each editorial act."""

from evidence.admin.records.model_admin import RecordAdmin
