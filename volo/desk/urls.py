"""Included by the admin site, once every model's admin is registered with it."""

from django.contrib import admin
from django.urls import path

from volo.desk.tray_queue import tray_view

urlpatterns = [
    path("<slug:tray>/", admin.site.admin_view(tray_view), name="tray"),
    path("<slug:tray>/<slug:key>/", admin.site.admin_view(tray_view), name="tray"),
]
