from django.contrib import admin
from django.urls import include, path

urlpatterns = [
    path("", include("volo.pages.urls")),
    path("", include("volo.search.urls")),
    path("", include("volo.exports.urls")),
    path("", include("volo.feedback.urls")),
    path("cards/", include("volo.pages.cards.urls")),
    path("api/v1/", include("volo.api.urls")),
    path("overview/", include("volo.overview.urls")),
    path("admin/password-reset/", include("accounts.urls")),
    path("admin/", admin.site.urls),
]

handler403 = "volo.server.refusals.forbidden"
handler500 = "volo.server.refusals.server_error"
