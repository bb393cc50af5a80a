"""What a whole paper says, for a procedure that doesn't say it itself."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain

from zeolit.articles.document import Section
from zeolit.mining.composition import Ingredient
from zeolit.mining.glossary import Glossary
from zeolit.mining.passages import is_short
from zeolit.mining.products import Name
from zeolit.mining.sentences import repaired, split_sentences
from zeolit.mining.statements import Conditions, Statement

Mention = tuple[Statement, Name]

# A paper is about one framework if this share of its mentions name it.
_DOMINANT = 0.85
# The subject of a paper shows long before this many sentences have been read.
_MOST_SENTENCES = 150


@dataclass
class Context:
    """One paper, while it is being read."""

    glossary: Glossary
    sources: list[Ingredient] = field(default_factory=list)
    """Reagents that a list of materials has named as the source of an element."""
    has_just_treated: bool = False
    """Whether the last procedure ended in a treatment, which "the same method" may then mean."""
    conditions: Conditions = field(default_factory=dict)
    """Those of every crystallisation, if the paper gives them once for all."""

    def paragraphs(self, section: Section, indices: Iterable[int]) -> Iterator[list[Statement]]:
        """The sentences of some paragraphs of a section."""
        for index in indices:
            place = f"{section.title}, paragraph {index + 1}".removeprefix(", ")
            sentences = split_sentences(section.paragraphs[index], place, self.glossary.rules)
            yield [
                Statement(s, self.glossary, opens_paragraph=not i) for i, s in enumerate(sentences)
            ]

    def statements(self, section: Section) -> Iterator[Statement]:
        """The sentences of a whole section."""
        return chain.from_iterable(self.paragraphs(section, range(len(section.paragraphs))))

    def line(self, text: str, place: str) -> Statement:
        """A heading, a title or a cell, read as one sentence."""
        return Statement(repaired(text, place, self.glossary.rules), self.glossary)

    @cached_property
    def is_short(self) -> bool:
        """Whether it is less than a whole paper."""
        return is_short(self.glossary.document)

    @cached_property
    def title(self) -> Statement:
        """The paper's title."""
        return self.line(self.glossary.document.title or "", "title")

    @cached_property
    def subject(self) -> list[Mention]:
        """The zeolites of the title or, failing that, the one that the text keeps naming."""
        if in_title := products_in(self.title):
            return in_title
        mentions: list[Mention] = []
        sections = self.glossary.document.sections
        for section in [s for s in sections if s.kind == "abstract"] or sections:
            for _, statement in zip(range(_MOST_SENTENCES), self.statements(section), strict=False):
                mentions += products_in(statement)
        counts = Counter(name.code for _, name in mentions)
        for code, count in counts.most_common(1):
            if count >= _DOMINANT * len(mentions):
                return [mention for mention in mentions if mention[1].code == code][:1]
        return []


def products_in(statement: Statement) -> list[Mention]:
    """The zeolites of a sentence that could be a product."""
    return [(statement, n) for n in statement.names if n.role in ("made", "result", "other")]
