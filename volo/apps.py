from django.apps import AppConfig
from django.db.models.signals import post_migrate


class VoloConfig(AppConfig):
    name = "volo"

    def ready(self) -> None:
        from evidence.signals import occupations_sought, occupations_wanted
        from volo.search.leads import occupations_in, suggest_occupations
        from volo.server.freshness_triggers import install_triggers

        post_migrate.connect(install_triggers, sender=self)
        occupations_wanted.connect(suggest_occupations)
        occupations_sought.connect(occupations_in)
