from volo.website.models.follower import Follow, Follower, FollowRequest
from volo.website.models.site_settings import SiteSettings
from volo.website.models.standing_page import PageKind, PageVersion, StandingPage
