"""The recipes and the steps of one document."""

from collections.abc import Collection

from zeolit.articles.document import Document
from zeolit.mining.context import Context
from zeolit.mining.glossary import Glossary
from zeolit.mining.passages import is_method, is_off_topic, passages
from zeolit.mining.prose import prose_runs
from zeolit.mining.records import Extraction, Step
from zeolit.mining.rules import Rules
from zeolit.mining.table_rows import table_runs


def extract_recipes(document: Document, rules: Rules, mentions: Collection[str] = ()) -> Extraction:
    """The syntheses that a document reports as its own or, if there is none, the reason.

    `mentions` are chemical names that an outside recogniser found in it.
    """
    if is_off_topic(document, rules):
        return Extraction((), "it is not about zeolites")
    context = Context(Glossary(document, rules, mentions))
    if context.title.says("review_title"):
        return Extraction((), "it is a review of other people's work")
    runs, reasons = prose_runs(context)
    rows = [pair for table in document.tables for pair in table_runs(table, runs, context)]
    recipes = [row.recipe() for row, _ in rows]
    # A procedure whose runs are tabulated is not one more run.
    tabulated = {general.steps for _, general in rows if general}
    in_tables = {(recipe.frameworks, recipe.elements) for recipe in recipes}
    told = []
    for run in runs:
        recipe = run.recipe()
        is_repeated = (recipe.frameworks, recipe.elements) in in_tables
        is_open = (
            run.is_general or not recipe.frameworks or len(recipe.gel) < len(run.mixture.parts)
        )
        if not (run.is_outline or (run.steps in tabulated and (is_repeated or is_open))):
            told.append(recipe)
    if told or recipes:
        return Extraction((*told, *recipes))
    if reason := next(filter(None, reasons), None):
        return Extraction((), reason)
    return Extraction((), "it describes no zeolite synthesis")


def extract_steps(document: Document, rules: Rules) -> list[Step]:
    """Every step of a document's procedures, whatever they make."""
    context = Context(Glossary(document, rules))
    sections = [s for s in document.sections if s.kind == "synthesis" or not s.title]
    sections = [s for s in sections if s.kind != "abstract"] or [
        s
        for s in document.sections
        if is_method(s, rules, context.is_short) or any(passages(s, rules, context.is_short))
    ]
    return [
        action.record(statement.sentence)
        for section in sections
        for statement in context.statements(section)
        for action in statement.actions
    ]
