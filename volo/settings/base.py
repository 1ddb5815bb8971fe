"""The Django project: apps, middleware, templates and static files."""

import django_stubs_ext

from volo.settings.environment import switch, whole_number
from volo.settings.storage import CONTENT_DIR

# Lets annotations such as ModelAdmin[Record] be evaluated at run time.
django_stubs_ext.monkeypatch()

DEBUG = switch("VOLO_DEBUG")

# Every model of an app in these must declare whether it is public, and whether it is frozen.
PROJECT_PACKAGES = ["volo", "evidence", "occupations", "accounts", "common"]
# Our own come before auth, so that their permissions exist by the time that the roles are made.
INSTALLED_APPS = [
    "volo",
    "volo.search",
    "volo.website",
    "evidence",
    "occupations",
    "accounts",
    "common",
    "volo.desk.apps.DeskAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.sitemaps",
    "django.contrib.staticfiles",
    "axes",
    "corsheaders",
    "csp",
    "django_otp",
    "django_otp.plugins.otp_totp",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "rest_framework",
    "simple_history",
]

MIDDLEWARE = [
    "volo.server.health.answer_health_checks",
    "django.middleware.security.SecurityMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django.middleware.http.ConditionalGetMiddleware",
    "volo.server.compression.CompressText",
    "volo.server.static.ServeStatic",
    "volo.server.page_cache.say_who_may_cache",
    "corsheaders.middleware.CorsMiddleware",
    "volo.server.lanes.keep_to_lane",
    "volo.server.limits.RequestLimits",
    "volo.server.spooling.spool_downloads",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "accounts.signed_out.KeepUnsentForms",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django_otp.middleware.OTPMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "simple_history.middleware.HistoryRequestMiddleware",
    "volo.pages.errors.InvalidFilterMiddleware",
    "axes.middleware.AxesMiddleware",
]

ROOT_URLCONF = "volo.urls"
WSGI_APPLICATION = "volo.wsgi.application"

TEMPLATES = [
    {
        "BACKEND": "volo.templating.Jinja2",
        "NAME": "public",
        "DIRS": [CONTENT_DIR / "templates" / "public"],
        "OPTIONS": {"environment": "volo.templating.environment", "keep_trailing_newline": True},
    },
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [CONTENT_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "volo.website.context_processors.site",
            ],
        },
    },
]

FORM_RENDERER = "common.forms.UncutRenderer"

DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

LANGUAGE_CODE = "en-gb"
# Looking for translations that English does not need would take a fifth of a page's time.
USE_I18N = not LANGUAGE_CODE.startswith("en")
FORMAT_MODULE_PATH = "volo.formats"
TIME_ZONE = "UTC"
USE_TZ = True
# ISO has given Kosovo no code. These are the ones that the EU and the World Bank use.
COUNTRIES_OVERRIDE = {"XK": {"name": "Kosovo", "alpha3": "XKX"}}

STATIC_URL = "/static/"
STORAGES = {"staticfiles": {"BACKEND": "volo.server.static.FingerprintedStorage"}}
# Static files are served from where they are installed, so there is nothing to collect.
WHITENOISE_USE_FINDERS = True
WHITENOISE_MAX_AGE = 0

PAGE_CACHE_BYTES = whole_number("VOLO_PAGE_CACHE_MB", default=16) * 2**20

# Reverting would write around the editorial acts.
SIMPLE_HISTORY_REVERT_DISABLED = True
