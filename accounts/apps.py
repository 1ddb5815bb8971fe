from django.apps import AppConfig, apps
from django.db.models.signals import post_migrate


class AccountsConfig(AppConfig):
    name = "accounts"

    def ready(self) -> None:
        from accounts.roles import create_roles

        # The auth app comes after ours in INSTALLED_APPS, so by its turn all our permissions exist.
        post_migrate.connect(create_roles, sender=apps.get_app_config("auth"))
