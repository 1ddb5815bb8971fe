from accounts.site import SignInSite


class DeskSite(SignInSite):
    """The admin, with the editorial desk as its front page."""
