"""Finding the machine's browser, and the arguments that keep it off the network."""

import os
import shutil
import sys
from importlib.util import find_spec

from crawldb.errors import UsageError
from crawldb.messages import Message
from crawldb.options import FOLDER_URL

_NAMES = (
    *("chromium-headless-shell", "chrome-headless-shell"),  # which are the fastest
    *("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"),
    *("microsoft-edge", "microsoft-edge-stable", "msedge"),
)
_ON_MACOS = ("Chromium", "Google Chrome", "Microsoft Edge")
_ON_WINDOWS = (r"Google\Chrome\Application\chrome.exe", r"Microsoft\Edge\Application\msedge.exe")
_INSTALL = {"darwin": "brew install --cask google-chrome", "win32": "winget install Google.Chrome"}

# This list takes the place of Playwright's own.
_DISABLED_FEATURES = (
    *("HttpsUpgrades", "HttpsFirstBalancedModeAutoEnable", "Prerender2", "PreconnectToSearch"),
    "ProcessPerSiteUpToMainFrameThreshold",  # or one endless script would stop every tab
    *("RenderDocument", "BackForwardCache", "PaintHolding"),  # each slows a navigation
    *("OptimizationHints", "MediaRouter", "LensOverlay", "Translate", "AimEnabled"),
)
ARGUMENTS = (
    "--host-resolver-rules=MAP * ~NOTFOUND",  # literal addresses too
    "--no-proxy-server",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
    *("--disable-quic", "--disable-background-networking", "--disable-component-update"),
    *("--disable-sync", "--no-pings"),
    "--blink-settings=imagesEnabled=false",  # a refused image would run its `onerror`
    "--force-device-scale-factor=0.25",  # nobody sees what is drawn
    "--js-flags=--max-old-space-size=1024 --min-semi-space-size=16",
    f"--unsafely-treat-insecure-origin-as-secure={FOLDER_URL.rstrip('/')}",
    f"--disable-features={','.join(_DISABLED_FEATURES)}",
)


class NoBrowserError(Exception):
    """Its message says what is lacking, and what to do."""


def check_named(named: str) -> None:
    if not shutil.which(os.path.expanduser(named)):
        raise UsageError(
            Message("{browser} must name a program, such as chromium. {} is none.", named)
        )


def find(named: str | None) -> list[str]:
    """The programs to try, in order. One may be there and unable to start."""
    places = [os.path.expanduser(named)] if named else [*_NAMES, *_usual_places()]
    programs = list(dict.fromkeys(filter(None, map(shutil.which, places))))
    steps = []
    if find_spec("playwright") is None:
        steps.append("""`pip install ".[browser]"` in crawldb's folder""")
    if not programs:
        steps.append(f"`{_INSTALL.get(sys.platform, 'apt install chromium')}`")
    if steps:
        raise NoBrowserError(f"crawldb has no browser. Run {', and '.join(steps)}.")
    return programs


def can_use_sandbox() -> bool:
    """Chromium refuses to, as root."""
    return not hasattr(os, "geteuid") or os.geteuid() != 0


def _usual_places() -> list[str]:
    folders = filter(
        None, map(os.environ.get, ("PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA"))
    )
    return [
        *(f"/Applications/{name}.app/Contents/MacOS/{name}" for name in _ON_MACOS),
        *(os.path.join(folder, path) for folder in folders for path in _ON_WINDOWS),
    ]
