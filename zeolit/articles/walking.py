"""One walk over marked-up text. Each markup only says what its elements do."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import Any

from zeolit.articles import typography
from zeolit.articles.blocks import Block, Caption, End, Heading, Note
from zeolit.articles.document import SectionKind
from zeolit.articles.latex import from_latex
from zeolit.articles.markup import Element, children, first, local_name
from zeolit.articles.typography import plain

Action = Callable[["Walk", Element], None]

_FORMULA_GOES_ON = re.compile(r"\s+(?:[A-Z][a-z]?){1,2}(?![A-Za-z])")


class Markup:
    """The action for each element name. An element with none is running text."""

    def __init__(self, actions: Mapping[Action, str]) -> None:
        by_name = {name: action for action, names in actions.items() for name in names.split()}

        @lru_cache(maxsize=4096)
        def action_for(tag: str) -> Action | None:
            return by_name.get(tag.rpartition("}")[2].rpartition(":")[2])

        self.action_for: Callable[[Any], Action | None] = action_for

    def text(self, element: Element | None) -> str:
        """All of an element's text, as one paragraph."""
        return Walk(self).text(element)

    def blocks(self, elements: Iterable[Element]) -> list[Block]:
        """The headings, paragraphs, captions and tables of these elements, in order."""
        walk = Walk(self)
        for element in elements:
            (self.action_for(element.tag) or paragraph)(walk, element)
            walk.end_paragraph()
        return walk.blocks


class Walk:
    """The blocks read so far, and the pieces of the paragraph in hand."""

    def __init__(self, markup: Markup) -> None:
        self.action_for = markup.action_for
        self.blocks: list[Block] = []
        self.pieces: list[str] = []
        self.level = 0
        self.is_inline = False

    def enter(self, element: Element) -> None:
        """Read what is inside an element."""
        pieces, action_for = self.pieces, self.action_for
        if text := element.text:
            pieces.append(text)
        for child in element:
            if action := action_for(child.tag):
                action(self, child)
            else:
                self.enter(child)
            if text := child.tail:
                pieces.append(text)

    def end_paragraph(self) -> None:
        """Within a cell or a title, this is only a space."""
        if self.is_inline:
            self.pieces.append(" ")
        elif self.pieces:
            if text := plain("".join(self.pieces)):
                self.blocks.append(text)
            self.pieces.clear()

    def raw(self, element: Element) -> str:
        """An element's text before `plain`, to become part of other text."""
        if not len(element):
            return element.text or ""
        outer = self.pieces, self.is_inline
        self.pieces, self.is_inline = [], True
        self.enter(element)
        text = "".join(self.pieces)
        self.pieces, self.is_inline = outer
        return text

    def text(self, *elements: Element | None) -> str:
        """The finished text of elements, apart from the paragraph in hand."""
        return plain(" ".join([self.raw(x) for x in elements if x is not None]))

    def paragraphs(self, element: Element) -> list[str]:
        """The paragraphs within an element, apart from the document's."""
        outer = self.pieces, self.is_inline, self.blocks
        self.pieces, self.is_inline, self.blocks = [], False, []
        paragraph(self, element)
        found = [
            x if isinstance(x, str) else x.text for x in self.blocks if isinstance(x, str | Note)
        ]
        self.pieces, self.is_inline, self.blocks = outer
        return found

    def close_up(self) -> None:
        """Take away the space before the next piece."""
        pieces = self.pieces
        while pieces and pieces[-1].isspace():
            pieces.pop()
        if pieces:
            pieces[-1] = pieces[-1].rstrip()

    def section(self, element: Element, title: str, kind: SectionKind | None = None) -> None:
        """Read an element as a section within the one in hand."""
        self.end_paragraph()
        self.level += 1
        self.blocks.append(Heading(self.level, title, kind))
        self.enter(element)
        self.end_paragraph()
        self.blocks.append(End(self.level))
        self.level -= 1


def skip(walk: Walk, element: Element) -> None:
    """Not part of the text."""


def space(walk: Walk, element: Element) -> None:
    """A space or a line break."""
    walk.pieces.append(" ")


def apart(walk: Walk, element: Element) -> None:
    """Text with a space on either side, such as a formula on its own line."""
    walk.pieces.append(" ")
    walk.enter(element)
    walk.pieces.append(" ")


def paragraph(walk: Walk, element: Element) -> None:
    """A paragraph, or something that holds some."""
    walk.end_paragraph()
    walk.enter(element)
    walk.end_paragraph()


def subscript(walk: Walk, element: Element) -> None:
    """It joins its formula, also in a file that was indented element by element."""
    walk.close_up()
    text = walk.raw(element)
    walk.pieces.append(text.strip() + " " * (text[-1:] == " " and "\n" not in text))
    if "\n" in text and element.tail and _FORMULA_GOES_ON.match(element.tail):
        element.tail = element.tail.lstrip()


def superscript(walk: Walk, element: Element) -> None:
    """A power, charge, isotope, footnote mark or citation."""
    text, after = walk.raw(element), element.tail or ""
    before = walk.pieces[-1] if walk.pieces else ""
    if before.isspace() and "\n" in before and not after[:1].isalpha():
        walk.close_up()
    raised = typography.superscript(text, before, after)
    walk.pieces.append(raised + " " * text[-1:].isspace())


def citation(walk: Walk, element: Element) -> None:
    """A link to the references."""
    walk.pieces.append(typography.citation(walk.raw(element)))


def footnote_mark(walk: Walk, element: Element) -> None:
    """A link to a footnote."""
    walk.close_up()
    walk.pieces.append(typography.footnote_mark(walk.raw(element)))


def latex(walk: Walk, element: Element) -> None:
    """A formula in TeX, perhaps wrapped in a whole document."""
    source = (element.text or "").rpartition(r"\begin{document}")[2]
    walk.pieces.append(from_latex(source.partition(r"\end{document}")[0]))


def math(walk: Walk, element: Element) -> None:
    """MathML."""
    walk.pieces.append(_mathml(element))


def _mathml(element: Element) -> str:
    name = local_name(element)
    if name.startswith("annotation") or name == "mphantom":
        return ""
    if not len(element):
        text = element.text or ""
        return " " if name == "mspace" else text if name == "mtext" else text.strip()
    parts = [_mathml(child) for child in element]
    if name in ("msup", "msubsup") and len(parts) > 1:
        return "".join(parts[:-1]) + typography.superscript(parts[-1])
    if name == "mfrac":
        return "/".join(x if re.fullmatch(r"[\w.]+", x) else f"({x})" for x in parts)
    if name == "mfenced":
        return element.get("open", "(") + ",".join(parts) + element.get("close", ")")
    if name == "mmultiscripts":
        names = [local_name(child) for child in element]
        split = names.index("mprescripts") if "mprescripts" in names else len(parts)
        return _scripts(parts[split + 1 :]) + parts[0] + _scripts(parts[1:split])
    # A coefficient must not run into the subscript before it, as in SiO2 40 H2O.
    for index, (child, following) in enumerate(zip(element, parts[1:], strict=False)):
        if following[:1].isdigit() and local_name(child) == "msub":
            parts[index] += " "
    return (" " if name in ("mtable", "mtr") else "").join(parts)


def _scripts(parts: list[str]) -> str:
    """Subscripts and superscripts by turns."""
    return "".join(typography.superscript(x) if i % 2 else x for i, x in enumerate(parts))


def figure(*caption_names: str) -> Action:
    """The action for a figure whose label and caption are children with these names."""

    def read(walk: Walk, element: Element) -> None:
        walk.blocks.append(Caption(walk.text(*children(element, *caption_names))))

    return read


def one_of(*preferred: str) -> Action:
    """The action for an element that holds the same thing in several forms."""

    def read(walk: Walk, element: Element) -> None:
        chosen = first(element, *preferred)
        if chosen is not None:
            (walk.action_for(chosen.tag) or Walk.enter)(walk, chosen)

    return read
