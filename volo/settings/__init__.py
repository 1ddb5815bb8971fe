"""Settings, one module per subject. docs/deploy.md lists the environment variables that they read."""

from volo.settings.api import *  # noqa: F403
from volo.settings.base import *  # noqa: F403
from volo.settings.logs import *  # noqa: F403
from volo.settings.mail import *  # noqa: F403
from volo.settings.security import *  # noqa: F403
from volo.settings.services import *  # noqa: F403
from volo.settings.signin import *  # noqa: F403
from volo.settings.site import *  # noqa: F403
from volo.settings.storage import *  # noqa: F403
