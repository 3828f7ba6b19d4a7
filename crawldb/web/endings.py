"""What kind of file a URL names, going by its ending. Only its answer says for sure."""

IMAGES = {"avif", "bmp", "gif", "ico", "jpeg", "jpg", "png", "svg", "tif", "tiff", "webp"}
CODE = {"css", "js", "mjs"}
FONTS = {"otf", "ttf", "woff", "woff2"}
MEDIA = {"m4a", "mov", "mp3", "mp4", "ogg", "wav", "webm"}
DOCUMENTS = {"doc", "docx", "epub", "pdf", "ppt", "pptx", "xls", "xlsx"}
ARCHIVES = {"7z", "bz2", "dmg", "exe", "gz", "iso", "jar", "msi", "tgz", "xz", "zip"}
DATA = {"csv", "json", "txt", "xml"}

ASSETS = IMAGES | CODE | FONTS | MEDIA  # which pages load
DOWNLOADS = IMAGES | MEDIA | DOCUMENTS | ARCHIVES  # which links lead to, and which hold no links
BINARY_OR_CODE = ASSETS | DOWNLOADS


def of(url: str) -> str:
    """In lower case, and empty if its last name has none."""
    _, dot, ending = url.partition("?")[0].rpartition("/")[2].rpartition(".")
    return ending.lower() if dot else ""
