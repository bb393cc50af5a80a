"""The SCR records of one document: each result, joined to its preparation and its test."""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from itertools import zip_longest

from zeolit.articles.document import Document, Section
from zeolit.mining.glossary import Glossary
from zeolit.mining.passages import is_background, is_method, is_short
from zeolit.mining.records import Evidence
from zeolit.mining.rules import Rules
from zeolit.mining.sentences import Sentence, repaired, split_sentences
from zeolit.scr.record import Record
from zeolit.scr.text.conditions import RATES, Listed, find_rates, find_windows
from zeolit.scr.text.figures import find_figures
from zeolit.scr.text.measures import OTHER, find_measures
from zeolit.scr.text.names import Catalyst, find_catalysts, parse_catalyst
from zeolit.scr.text.preparations import Preparation, find_methods, find_preparations
from zeolit.scr.text.results import figure_record, merged, with_catalyst, with_condition
from zeolit.scr.text.table_results import table_results

_MAY_HAVE_FIGURE = re.compile(
    r"%|％|per ?cent|omplete|[Ff]ull|T ?_?[1-9]\d|(?:sion|vity) \w+ [01]\."
)
_MAY_HAVE_RATE = re.compile(r"SV|elocit|flow|speed|h ?[-−–⁻]")
_NAMED_BEFORE = 3
"""How many sentences back "this catalyst" may reach."""

Stated = tuple[Listed, Sentence]
Named = tuple[Catalyst, Evidence]


@dataclass(frozen=True)
class Extraction:
    """The records of a document or, if there is none, the reason."""

    records: tuple[Record, ...]
    reason: str | None = None


def extract_records(document: Document, rules: Rules, mentions: Collection[str] = ()) -> Extraction:
    """A record for each result that a document reports as its own, or else for each preparation.

    `mentions` are chemical names that an outside recogniser found in it.
    """
    if reason := _title_reason(document, rules):
        return Extraction((), reason)
    short = is_short(document)
    sections = [x for x in document.sections if not is_background(x, rules)]
    glossary = Glossary(document, rules, mentions)
    preparations = [
        preparation
        for section in sections
        if section.kind != "reaction" and is_method(section, rules, short)
        for preparation in find_preparations(_procedure(section, rules), glossary)
    ]
    tests = _test_conditions(sections, short, rules)
    results = [record for section in sections for record in _results(section, rules)]
    results += [record for table in document.tables for record in table_results(table, rules)]
    main = _main_catalyst(document, preparations, rules)
    if results:
        named = [x if x.catalyst or not main else with_catalyst(x, *main) for x in results]
        records = merged([_with_test(record, tests) for record in named])
        records = [
            _with_preparation(x, _preparation_of(x, preparations, rules), rules) for x in records
        ]
    else:
        records = _without_results(preparations, tests, main, rules)
    if not records:
        return Extraction((), "it gives no NOx conversion, N2 selectivity, preparation or test")
    return Extraction(tuple(map(_with_doubts, records)))


def _title_reason(document: Document, rules: Rules) -> str | None:
    """Why the title rules an article out. An excerpt is read whatever its first line."""
    abstract = " ".join(x for s in document.sections if s.kind == "abstract" for x in s.paragraphs)
    if is_short(document) and not (document.title and (abstract or document.doi)):
        return None
    title = repaired(document.title or "", "", rules).text
    if rules.cue("review_title").search(title):
        return "it is a review of other people's work"
    if rules.cue("no_catalyst_title").search(title):
        return "its title is not about a catalyst"
    if rules.cue("scr_title").search(title):
        return None
    # A title may name only the material, and a supplement may have none.
    text = abstract or " ".join(x for section in document.sections for x in section.paragraphs)
    is_other = rules.cue("other_reaction").search(title)
    sentences = split_sentences(text[:20_000], "", rules)
    if is_other or not any(rules.cue("scr_title").search(x.text) for x in sentences):
        return "it is not about the selective catalytic reduction of NOx"
    return None


def _paragraphs(
    section: Section, gate: re.Pattern[str] | None, rules: Rules
) -> Iterator[list[Sentence]]:
    for number, paragraph in enumerate(section.paragraphs, 1):
        if gate is None or gate.search(paragraph):
            place = ", ".join(filter(None, (section.title, f"paragraph {number}")))
            yield list(split_sentences(paragraph, place, rules))


def _procedure(section: Section, rules: Rules) -> Iterator[Sentence]:
    """The sentences that are not about the test."""
    for sentences in _paragraphs(section, None, rules):
        for sentence in sentences:
            is_test = rules.cue("reactor").search(sentence.text)
            if (
                not is_test
                or rules.cue("prepared").search(sentence.text)
                or "alcin" in sentence.text
            ):
                yield sentence


def _results(section: Section, rules: Rules) -> Iterator[Record]:
    for sentences in _paragraphs(section, _MAY_HAVE_FIGURE, rules):
        elsewhere = False
        for index, sentence in enumerate(sentences):
            measures = find_measures(sentence.text, rules, elsewhere)
            if kinds := {kind for x in measures if not x.is_bare for kind in x.kinds}:
                elsewhere = OTHER in kinds and "conversion" not in kinds
            if rules.cue("cited").search(sentence.text) and section.kind != "abstract":
                continue
            for figure in find_figures(sentence.text, measures, rules):
                record = figure_record(figure, sentence)
                earlier = sentences[max(0, index - _NAMED_BEFORE) : index]
                named = None if record.catalyst else _last_named(earlier, rules)
                yield with_catalyst(record, *named) if named else record


def _last_named(sentences: list[Sentence], rules: Rules) -> Named | None:
    for sentence in reversed(sentences):
        mentions = find_catalysts(sentence.text, rules)
        subjects = [
            x for x in mentions if not rules.cue("before_compared").precedes(sentence.text, x.start)
        ]
        if subjects:
            best = max(subjects, key=lambda x: (bool(x.catalyst.support), len(x.catalyst.metals)))
            rule = "named before the figure"
            return best.catalyst, sentence.evidence(
                "catalyst", best.catalyst.name, best.start, best.end, rule
            )
    return None


def _main_catalyst(
    document: Document, preparations: list[Preparation], rules: Rules
) -> Named | None:
    """The catalyst of the title, or else the only one that is prepared."""
    if named := _last_named([repaired(document.title or "", "title", rules)], rules):
        return named[0], replace(named[1], rule="title")
    made = {name: x for x in preparations for name in x.catalysts}
    if len({x.catalysts[name].metals for name, x in made.items()}) != 1:
        return None
    name, preparation = next(iter(made.items()))
    return preparation.catalysts[name], preparation.evidence["catalyst", name]


def _test_conditions(sections: list[Section], short: bool, rules: Rules) -> dict[str, list[Stated]]:
    """The temperatures, space velocities and flows of the test, each value once.

    Those in the methods are the standard ones, so others count only where it has none.
    """
    found: dict[str, dict[tuple[float, float], Stated]] = {}
    methods = [x for x in sections if _is_test(x, rules)]
    for group in (methods, [x for x in sections if x not in methods]):
        known = set(found)
        for section in group:
            is_read = group is methods or (short and section.kind not in ("abstract", "conclusion"))
            for sentences in _paragraphs(section, None if is_read else _MAY_HAVE_RATE, rules):
                for sentence in sentences:
                    for listed in _stated(sentence.text, is_read, rules):
                        for ends in listed.ranges if listed.kind not in known else ():
                            one = replace(listed, ranges=(ends,)), sentence
                            found.setdefault(listed.kind, {}).setdefault(ends, one)
    return {kind: list(values.values()) for kind, values in found.items()}


def _is_test(section: Section, rules: Rules) -> bool:
    headings = (*section.parents, section.title)
    in_results = any(map(rules.cue("results_heading").search, headings))
    return section.kind == "reaction" and not in_results


def _stated(text: str, with_windows: bool, rules: Rules) -> list[Listed]:
    if rules.cue("other_test").search(text):
        return []
    is_test = with_windows and rules.cue("test").search(text) and not find_methods(text, rules)
    return find_rates(text, rules) + (find_windows(text, rules) if is_test else [])


def _with_test(record: Record, tests: dict[str, list[Stated]]) -> Record:
    """With each condition of which the paper has one value. A test's window is not a figure's."""
    has_own_rate = record.ghsv_per_h or record.whsv_ml_per_g_h
    for kind, stated in tests.items():
        listed, sentence = stated[0]
        is_single = len(stated) == 1 and listed.ranges[0][0] == listed.ranges[0][1]
        is_other_test = has_own_rate and kind in RATES and not _is_standard(record, tests)
        if is_single and getattr(record, kind) is None and not is_other_test:
            record = with_condition(record, listed, sentence, "conditions of the test")
    return record


def _is_standard(record: Record, tests: dict[str, list[Stated]]) -> bool:
    return any(
        getattr(record, kind) == tests[kind][0][0].ranges[0][0]
        for kind in RATES[:2]
        if kind in tests
    )


def _preparation_of(
    record: Record, preparations: list[Preparation], rules: Rules
) -> Preparation | None:
    """The one that names the catalyst, or else the only one with its metals and fewest others."""
    if len(preparations) == 1 and not (record.metals and preparations[0].metals(rules)):
        return preparations[0]
    active = rules.words("active")
    wanted = active.intersection(record.metals)
    fitting = [x for x in preparations if record.catalyst in x.catalysts]
    if not fitting:
        fitting = [x for x in preparations if wanted <= x.metals(rules)]
        fitting = [x for x in fitting if active & x.metals(rules)] or fitting
    if record.method and len(fitting) > 1:
        fitting = [x for x in fitting if record.method in x.methods]
    extra = Counter(len(active & x.metals(rules) - wanted) if wanted else 0 for x in fitting)
    fitting = [
        x for x in fitting if not wanted or len(active & x.metals(rules) - wanted) == min(extra)
    ]
    return fitting[0] if len(fitting) == 1 else None


def _with_preparation(record: Record, preparation: Preparation | None, rules: Rules) -> Record:
    if preparation is None:
        return record
    facts = {k: x for k, x in preparation.facts(record.catalyst).items() if not getattr(record, k)}
    metals = record.metals or tuple(sorted(rules.words("active") & preparation.metals(rules)))
    carriers = [parse_catalyst(f"Cu/{material}", rules) for material in preparation.materials]
    known = [x for x in carriers if x.framework or x.support in rules.table("supports")]
    if record.support is None and len({x.support for x in known}) == 1 and not record.metals:
        facts |= {"support": known[0].support, "framework": known[0].framework}
    if not record.loadings:
        stated = preparation.loadings.items()
        facts["loadings"] = {
            key: x for key, x in stated if set(parse_catalyst(key, rules).metals) <= set(metals)
        }
    evidence = [x for x in preparation.evidence.values() if facts.get(x.field)]
    return replace(record, **facts, metals=metals, evidence=(*record.evidence, *evidence))


def _without_results(
    preparations: list[Preparation],
    tests: dict[str, list[Stated]],
    main: Named | None,
    rules: Rules,
) -> list[Record]:
    """A record for each preparation of a catalyst, and each set of conditions."""
    made = []
    with_metal = [x for x in preparations if rules.words("active") & x.metals(rules)]
    # An autoclave alone, as in a zeolite's synthesis, doesn't make a catalyst.
    likely = [x for x in preparations if x.conditions or x.catalysts or any(x.methods.values())]
    for preparation in with_metal or likely:
        name = next(iter(preparation.catalysts), None)
        named = (
            (preparation.catalysts[name], preparation.evidence["catalyst", name]) if name else main
        )
        record = with_catalyst(Record(), *named) if named else Record()
        made.append(_with_preparation(record, preparation, rules))
    records = []
    for record in made or [with_catalyst(Record(), *main) if main else Record()] * bool(tests):
        for conditions in list(zip_longest(*tests.values())) or [()]:
            tested = record
            for stated, values in zip(conditions, tests.values(), strict=True):
                if one := stated or (values[0] if len(values) == 1 else None):
                    tested = with_condition(tested, one[0], one[1], "conditions of the test")
            records.append(tested)
    return records


def _with_doubts(record: Record) -> Record:
    has_result = record.conversion is not None or record.selectivity is not None
    if has_result and not (record.catalyst or record.materials):
        return replace(record, doubts=(*record.doubts, "no catalyst is named"))
    return record
