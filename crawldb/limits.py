"""What one hostile or runaway site can cost. docs/limits.md states each of these for users."""

MB = 1024 * 1024

PAGE_BYTES = 32 * MB
EXTERNAL_PAGE_BYTES = 4 * MB
SITEMAP_BYTES = 50 * MB
ROBOTS_BYTES = 512 * 1024
LINK_BYTES_PER_PAGE = 256 * MB
URL_LENGTH = 16 * 1024
TEXT_LENGTH = 1000
HTML5LIB_DEPTH = 512
SRCDOC_DEPTH = 8  # one frame within another

REDIRECTS = 20
CLICKS = 100_000
STYLE_SHEET_IMPORTS = 100  # one within another
SITEMAP_FILES = 10_000
SITEMAP_NESTING = 5

CRAWL_DELAY_SECONDS = 60.0
RETRY_AFTER_SECONDS = 60.0
OUTAGE_SECONDS = 20.0

TABS = 4
REQUESTS_PER_PAGE = 1000  # that its scripts make
SCROLLS = 50  # times that a page is scrolled to its end, for what that loads

DENSE_MATRIX_PAGES = 5000
IMPORT_BYTES = 200 * MB
SHEET_CELLS = 10_000_000  # rows times columns
