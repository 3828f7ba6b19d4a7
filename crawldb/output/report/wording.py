"""The commands' terms, for a reader who has only the report. The audit's checks name themselves."""

from crawldb.analysis.history.moves.move import MoveVerdict
from crawldb.model import Outcome

OUTCOMES = {
    Outcome.OK: "Working",
    Outcome.REDIRECT: "Redirects",
    Outcome.BROKEN: "Broken",
    Outcome.UNVERIFIED: "Not verified",
    Outcome.BLOCKED: "Blocked by robots.txt",
    Outcome.SKIPPED: "Not checked",
    Outcome.QUEUED: "Not fetched yet",
}
KINDS = {
    "a": "Link",
    "frame": "Frame",
    "refresh": "Meta refresh",
    "img": "Image",
    "script": "Script",
    "link": "Style sheet or other <link>",
    "media": "Audio or video",
    "css": "File in a style sheet",
}
CHANGES = {  # each with its name and its meaning, the most urgent first
    "newly-broken": (
        "Newly broken links",
        "Each is a page, and a target that is now broken there.",
    ),
    "fixed": ("Fixed links", "Each is a page, and a target that is no longer broken there."),
    "removed": ("Removed pages", "These addresses were pages, and now fail or redirect."),
    "moved": ("Moved pages", "The text of these pages is now at another address."),
    "added": ("New pages", "These pages were not there before."),
    "orphaned": ("New orphans", "These pages are still there, but no click path leads to them."),
    "status": ("Changed answers", "The server answers differently for these URLs."),
    "noindex": ("Changes to noindex", "These pages began, or ceased, to hide from search engines."),
    "canonical": ("Changed canonical URLs", "These pages name another URL as canonical."),
    "title": ("Changed titles", "These pages have new titles."),
    "content": ("Edited pages", "The main text, links or images of these pages changed."),
    "distance": ("Nearer or deeper pages", "These pages take more or fewer clicks to reach."),
    "rank": ("Changes in PageRank", "These pages gained or lost over a fifth of their rank."),
    "link-added": ("Added links", "These pages link to a URL that they did not before."),
    "link-removed": ("Removed links", "These pages no longer link to a URL."),
}
VERDICTS = {  # each with its name and what to do
    MoveVerdict.MISSING: ("Not redirected", "Redirect it, if another page replaces it."),
    MoveVerdict.MISDIRECTED: (
        "Redirected to other content",
        "Redirect it to a like page, or let it 404.",
    ),
    MoveVerdict.TEMPORARY: ("Redirected temporarily", "Make the redirect permanent: 301 or 308."),
    MoveVerdict.REDIRECTED: ("Redirected", "Nothing."),
}
