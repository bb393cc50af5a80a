"""Europe PMC: search, and open-access articles as JATS with their supplements. It needs no key."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from typing import Any

from zeolit.articles.file_names import SUPPLEMENT_SUFFIXES
from zeolit.articles.formats import MAX_PDF_OR_DOCX_BYTES
from zeolit.articles.markup import Element
from zeolit.articles.page_cache import Page
from zeolit.articles.queries import Query, documented_shape, hit
from zeolit.articles.service import RefusedError, Service
from zeolit.doi import parse_doi
from zeolit.errors import ArticleError

_PER_SECOND = 10
_LARGEST_PAGE = 1000
_WANTED: tuple[str, ...] = (*SUPPLEMENT_SUFFIXES, ".zip")


class EuropePmc:
    """The Articles RESTful API."""

    def __init__(self) -> None:
        address = "https://www.ebi.ac.uk/europepmc/webservices/rest"
        self.service = Service("Europe PMC", "ZEOLIT_EUROPEPMC_URL", address)

    def _search(self, words: str, size: int, cursor: str = "*") -> Any:
        query = {"query": words, "format": "json", "pageSize": size, "cursorMark": cursor}
        reply = self.service.json("/search", query, per_second=_PER_SECOND)
        if "errMsg" in reply:  # It comes with the status 200.
            raise ArticleError(f"Europe PMC refused the query: {reply['errMsg']}")
        return reply

    def page(self, query: Query, position: str | None) -> Page:
        """The last page has no next cursor, or repeats its own."""
        filters = ["OPEN_ACCESS:y"] * query.open_access
        filters += ["PUB_YEAR:[{} TO {}]".format(*query.years)] if query.years else []
        words = " AND ".join([f"({query.words})", *filters]) if filters else query.words
        reply = self._search(words, min(query.limit, _LARGEST_PAGE), position or "*")
        hits = {
            f"{x['source']}/{x['id']}": hit(
                x.get("doi"),
                x.get("title"),
                x.get("pubYear"),
                x.get("journalTitle") or x.get("journalInfo", {}).get("journal", {}).get("title"),
                x.get("authorString", "").rstrip(".").split(", "),
                x.get("isOpenAccess") == "Y",
            )
            for x in reply["resultList"]["result"]
        }
        cursor = reply.get("nextCursorMark")
        return Page(hits, int(reply["hitCount"]), None if cursor == (position or "*") else cursor)

    def _open_copy(self, doi: str) -> str | None:
        """The PMCID, if the article is in the open-access subset."""
        escaped = doi.replace("\\", "\\\\").replace('"', '\\"')
        with documented_shape(self.service):
            for found in self._search(f'DOI:"{escaped}"', 25)["resultList"]["result"]:
                pmcid = str(found.get("pmcid", ""))
                is_open = found.get("isOpenAccess") == "Y" and pmcid.isalnum()
                if is_open and parse_doi(found.get("doi", "")) == doi:
                    return pmcid
        return None

    def _file(self, doi: str, path: str, **options: Any) -> bytes | None:
        if pmcid := self._open_copy(doi):
            try:
                return self.service.call(f"/{pmcid}/{path}", per_second=_PER_SECOND, **options)
            except RefusedError as refusal:
                if refusal.status != 404:
                    raise
        return None

    def article(self, doi: str) -> bytes | None:
        """Its JATS, or None if there is no open copy."""
        return self._file(doi, "fullTextXML")

    def supplements(self, doi: str, article: Element) -> Iterator[tuple[str, bytes]]:
        """The name and content of each PDF and Word supplement. They come as one zip."""
        links = (
            x.get("{http://www.w3.org/1999/xlink}href", "")
            for x in article.iter(
                "{*}media", "{*}supplementary-material", "{*}inline-supplementary-material"
            )
        )
        if not any(link.lower().endswith(_WANTED) for link in links):
            return
        content = self._file(
            doi,
            "supplementaryFiles",
            query={"includeInlineImage": "false"},
            limit=MAX_PDF_OR_DOCX_BYTES,
        )
        if content is None or b"<errorBean" in content[:300]:
            return
        try:
            yield from _unpacked(content)
        except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError) as error:
            raise ArticleError(f"Europe PMC sent a damaged zip: {error}") from None


def _unpacked(content: bytes) -> Iterator[tuple[str, bytes]]:
    """Some publishers put their supplements in a zip of their own, within this one."""
    archives, allowance = [(content, _WANTED)], MAX_PDF_OR_DOCX_BYTES
    while archives:
        packed, suffixes = archives.pop()
        with zipfile.ZipFile(io.BytesIO(packed)) as archive:
            for member in archive.infolist():
                name = member.filename.rpartition("/")[2]
                if name.startswith((".", "~$")) or not name.lower().endswith(suffixes):
                    continue
                if (allowance := allowance - member.file_size) < 0:
                    raise ArticleError(f"they unpack to over {MAX_PDF_OR_DOCX_BYTES >> 20} MiB")
                with archive.open(member) as file:
                    unpacked = file.read(member.file_size)
                if name.lower().endswith(".zip"):
                    archives.append((unpacked, SUPPLEMENT_SUFFIXES))
                else:
                    yield name, unpacked
