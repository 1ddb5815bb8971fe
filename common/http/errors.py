class NoAnswerError(Exception):
    """Nothing usable came back. The message says why, as the end of a sentence."""


class SilenceError(NoAnswerError):
    """The host is unknown or out of order, or it refused or broke the connection."""


class UnknownHostError(SilenceError):
    """No host has that name, which may have been mistyped."""


class KeptOutError(NoAnswerError):
    """The site's robots.txt forbids it."""


class SlowError(NoAnswerError):
    """Time ran out, which does not show that anything is wrong with the page."""


class TooLongError(NoAnswerError):
    """The body is over the limit that the caller set."""


class OutOfBoundsError(NoAnswerError):
    """The address is not on the public web, so nothing was sent to it."""
