"""Browser tests drive the Chromium on PATH, through pytest-playwright's `page` and pytest-django's `live_server`."""

import os
import shutil

import pytest

# Playwright's synchronous API keeps an event loop running in the test's thread, which the ORM would refuse.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"

# The headless shell is the same engine without the rest of the browser, and so is quicker.
CHROMIUM = next(filter(None, map(shutil.which, ["chromium-headless-shell", "chromium", "chromium-browser"])), None)
SWITCHED_OFF = [
    # Half of what a new window costs is pages of Chromium's own, which no test looks at.
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "WebUIOmniboxFullPopup", "WebUIReloadButton"),
    *("InitialWebUI", "PreloadTopChromeWebUI", "SpareRendererForSitePerProcess"),
    # Chromium reads only one such list, so ours repeats what Playwright switches off.
    *("AimEnabled", "AvoidCorsURLLoaderRestartOnRedirect", "AvoidUnnecessaryBeforeUnloadCheckSync"),
    *("DestroyProfileOnBrowserClose", "HttpsFirstBalancedModeAutoEnable", "HttpsUpgrades", "LensOverlay"),
    *("MediaRouter", "NetworkTimeServiceQuerying", "OptimizationHints", "PaintHolding", "PreconnectToSearch"),
    *("SuppressFullscreenFromUnfocusedView", "ThirdPartyStoragePartitioning"),
]


@pytest.fixture(scope="session", autouse=True)
def _chromium_is_installed():
    if CHROMIUM is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("browser test: there is no chromium on PATH")


@pytest.fixture(scope="session")
def browser_type_launch_args(_chromium_is_installed, browser_type_launch_args):
    arguments = ["--disable-gpu", f"--disable-features={','.join(SWITCHED_OFF)}"]
    return {**browser_type_launch_args, "executable_path": CHROMIUM, "args": arguments}
