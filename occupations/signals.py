from django.dispatch import Signal

# Occupations from the catalogue, or their statements, were written in bulk, which sends no post_save.
catalogue_changed = Signal()
# So were these `tasks`.
tasks_added = Signal()
# The catalogue's job titles have changed, or the descriptions and statements by which they are weighed.
titles_changed = Signal()


def announce_titles() -> None:
    titles_changed.send(None)
