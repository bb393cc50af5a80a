"""Documents built by hand, and the recipes in them."""

from zeolit.articles.document import Document, Section, Table
from zeolit.mining.extracting import extract_recipes
from zeolit.mining.rules import load_rules


def article(*sections, title=None, tables=()):
    """Each section is a text, or a heading and a text. A blank line separates paragraphs."""
    pairs = [("", section) if isinstance(section, str) else section for section in sections]
    parts = [Section(heading, "other", tuple(text.split("\n\n"))) for heading, text in pairs]
    return Document(None, title, None, tuple(parts), tuple(tables))


def table(caption, *lines, notes=(), depth=1):
    """Cells are separated by |."""
    grid = tuple(tuple(cell.strip() for cell in line.split("|")) for line in lines)
    return Table("Table 1", caption, grid[:depth], grid[depth:], tuple(notes))


def recipes(*sections, **parts):
    return extract_recipes(article(*sections, **parts), load_rules()).recipes


def summary(found):
    """A line such as `CHA: Al Si` for each recipe that would count toward a label."""
    counted = [recipe for recipe in found if not recipe.doubts]
    products = ["failed" if r.failed else " ".join(sorted(r.frameworks)) for r in counted]
    return [f"{p}: {' '.join(sorted(r.elements))}" for p, r in zip(products, counted, strict=True)]
