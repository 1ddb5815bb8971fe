from django.apps import AppConfig
from django.db.models.signals import post_migrate, pre_migrate


class EvidenceConfig(AppConfig):
    name = "evidence"

    def ready(self) -> None:
        from evidence import frozen

        pre_migrate.connect(frozen.thaw, sender=self)
        post_migrate.connect(frozen.freeze, sender=self)
