"""The inbox: triage, writing a lead up, pasting a link and uploading a file."""

from evidence.admin.leads import model_admin
