from volo.website.models.site_settings import SiteSettings
from volo.website.models.standing_page import PageKind, PageVersion, StandingPage
