from django.apps import AppConfig
from django.core import checks
from django.db.models.signals import post_migrate, pre_migrate

from common.db import frozen
from common.db.declarations import check_declarations


class CommonConfig(AppConfig):
    name = "common"

    def ready(self) -> None:
        checks.register(check_declarations, checks.Tags.models)
        pre_migrate.connect(frozen.thaw, sender=self)
        post_migrate.connect(frozen.freeze, sender=self)
