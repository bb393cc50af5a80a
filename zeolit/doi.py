"""The one spelling that a DOI gets, and its address."""

import re
from urllib.parse import quote, unquote

_PREFIX = re.compile(r"^(?:(?:https?://)?(?:www\.|dx\.)?doi\.org/|doi:?|info:doi/)+")
_IN_ADDRESS = re.compile(r"https?://[^?#]*?/(10\.\d{4,9}/[^?#]+).*")


def parse_doi(text: str) -> str | None:
    """A DOI in lower case, without spaces or an address, and with a lost dot and slash restored.

    None if the text is not exactly one DOI.
    """
    doi = _PREFIX.sub("", "".join(unquote(text).lower().split()).strip("'\""))
    doi = _IN_ADDRESS.sub(r"\1", doi) if doi.startswith("http") else doi
    doi = re.sub("[‐-―−]", "-", doi).rstrip(".,;")
    # File names made from a DOI lose its punctuation, or put an underscore for the slash.
    doi = re.sub(r"^10\.?(\d{4})(?=[a-z])|^10\.(\d{4,5})_", r"10.\1\2/", doi)
    if not re.fullmatch(r"10\.\d{4,9}(\.\d+)*/.+", doi) or re.search(r"[,;]10\.\d{4,9}/", doi):
        return None
    return doi


def doi_url(doi: str) -> str:
    """The DOI's address. Characters such as < and # must be escaped in it."""
    return "https://doi.org/" + quote(doi, safe="/():;")
