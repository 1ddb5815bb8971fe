from django.apps import AppConfig, apps
from django.db.models.signals import post_migrate, pre_save


class AccountsConfig(AppConfig):
    name = "accounts"

    def ready(self) -> None:
        from accounts.cool_off import end_on_new_password
        from accounts.roles import create_roles

        pre_save.connect(end_on_new_password, sender=self.get_model("User"))
        # The auth app comes after ours in INSTALLED_APPS, so by its turn all our permissions exist.
        post_migrate.connect(create_roles, sender=apps.get_app_config("auth"))
