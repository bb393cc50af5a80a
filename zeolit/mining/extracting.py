"""The recipes and the steps of one document."""

from collections.abc import Collection

from zeolit.articles.document import Document
from zeolit.mining.context import Context
from zeolit.mining.glossary import Glossary
from zeolit.mining.prose import is_method, is_worth_reading, prose_runs
from zeolit.mining.records import Extraction, Step
from zeolit.mining.rules import Rules


def extract_recipes(document: Document, rules: Rules, mentions: Collection[str] = ()) -> Extraction:
    """The syntheses that a document reports as its own or, if there is none, the reason.

    `mentions` are chemical names that an outside recogniser found in it.
    """
    context = Context(Glossary(document, rules, mentions))
    if context.title.says("review_title"):
        return Extraction((), "it is a review of other people's work")
    runs, reasons = prose_runs(context)
    if runs:
        return Extraction(tuple(run.recipe() for run in runs))
    if reason := next(filter(None, reasons), None):
        return Extraction((), reason)
    return Extraction((), "it describes no zeolite synthesis")


def extract_steps(document: Document, rules: Rules) -> list[Step]:
    """Every step of a document's procedures, whatever they make."""
    context = Context(Glossary(document, rules))
    sections = [s for s in document.sections if s.kind == "synthesis" or not s.title]
    sections = [s for s in sections if s.kind != "abstract"] or [
        s for s in document.sections if is_method(s, rules) or is_worth_reading(s, rules)
    ]
    return [
        action.record(statement.sentence)
        for section in sections
        for statement in context.statements(section)
        for action in statement.actions
    ]
