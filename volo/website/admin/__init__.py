from volo.website.admin import site_settings, standing_pages
