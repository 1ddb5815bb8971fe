import gc
import os
import tempfile

# At its usual pace, the collector keeps walking all that Django and the test tools hold.
gc.set_threshold(50_000)

# Tests never touch a real data folder.
_home = tempfile.TemporaryDirectory(prefix="volo-tests-")
os.environ["VOLO_HOME"] = _home.name
# Nor do they go through this machine's proxy.
for _name in [name for name in os.environ if name.lower().endswith("_proxy")]:
    del os.environ[_name]
# Nor does any server that a test starts fetch the sources that are added to it. See the `copying` fixture.
os.environ["VOLO_FETCH_COPIES"] = "0"
# Otherwise each process that a test starts compiles the whole project again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

from volo.settings import *  # noqa: E402, F403
from volo.settings import DATABASES, INSTALLED_APPS  # noqa: E402

# First, so that its `flush` is the one that Django finds.
INSTALLED_APPS = ["tests", *INSTALLED_APPS]
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Otherwise each new test client reads the whole folder of static files.
WHITENOISE_AUTOREFRESH = True
# Tests never call an outside service. The `outside` fixture points these at a stand-in.
DOI_URL = CROSSREF_URL = WAYBACK_URL = WAYBACK_INDEX_URL = ARXIV_URL = OPENALEX_URL = OPENALEX_KEY = ""
CATALOGUE_URLS = []
# It is otherwise looked up in the database, which tests of the HTTP client do without.
CONTACT_EMAIL = ""

if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # A file, so that tests can open real concurrent connections to it.
    DATABASES["default"]["TEST"] = {"NAME": os.path.join(_home.name, "test.sqlite3")}  # noqa: PTH118
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
