from django.apps import AppConfig
from django.db.models.signals import post_migrate, post_save

from occupations.signals import catalogue_changed, tasks_added, titles_changed


class SearchConfig(AppConfig):
    name = "volo.search"

    def ready(self) -> None:
        from volo.search import indexing
        from volo.search.job_titles import catalogue_titles

        post_migrate.connect(indexing.install, sender=self)
        catalogue_changed.connect(indexing.index_occupations)
        tasks_added.connect(indexing.index_tasks)
        titles_changed.connect(catalogue_titles.index_titles)
        for model in indexing.TABLES:
            post_save.connect(indexing.index_saved, sender=model)
