from django.contrib import admin
from django.urls import include, path

urlpatterns = [
    path("", include("volo.pages.urls")),
    path("", include("volo.search.urls")),
    path("", include("volo.outlets.urls")),
    path("", include("volo.reports.urls")),
    path("overview/", include("volo.overview.urls")),
    path("admin/password-reset/", include("accounts.urls")),
    path("admin/", admin.site.urls),
]

handler403 = "volo.running.refusals.forbidden"
handler500 = "volo.running.refusals.server_error"
