from django.contrib.admin import AdminSite


class SignInSite(AdminSite):
    """An admin site with VOLO's rules for signing in."""
