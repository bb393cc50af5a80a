"""Floors under the figures of docs/extraction.md, and the limits on any input."""

import cProfile
import pstats

import pytest
from hypothesis import given
from hypothesis import strategies as st
from mining.documents import recipes, table

from benchmarks import mining_accuracy as accuracy
from zeolit.articles.reading import article_files, read_article
from zeolit.mining.rules import load_rules
from zeolit.mining.sentences import LONGEST_SENTENCE, split_sentences

HALVES = ["development", "held_out"]


@pytest.mark.parametrize("half", HALVES)
def test_real_procedures(source, half):
    examples = accuracy.procedures(half, source("labelled").parent)
    pairs = accuracy.score_recipes(examples, accuracy.counted_recipes)["pairs"]
    assert pairs.precision >= 0.95, pairs.misses
    assert pairs.recall >= 0.80, pairs.misses


@pytest.mark.parametrize("half", HALVES)
def test_invented_cases_and_articles(half):
    examples = [*accuracy.cases(half), *accuracy.invented_articles(half)]
    scores = accuracy.score_recipes(examples, accuracy.counted_recipes)
    assert scores["pairs"].precision >= 0.95, scores["pairs"].misses
    for name, score in scores.items():
        assert score.f1 >= 0.90, (name, score.misses)


def test_real_articles(source):
    examples = accuracy.real_articles(source("articles").parent)
    pairs = accuracy.score_recipes(examples, accuracy.counted_recipes)["pairs"]
    assert pairs.precision >= 0.95, pairs.misses
    assert pairs.recall >= 0.65, pairs.misses


def test_zeolite_tdm(source):
    scores = accuracy.score_tdm(source("labelled").parent, accuracy.all_recipes)
    assert scores["synthesis"].wrong == 0, "a paper that bought its zeolite has a recipe"
    for name, score in scores.items():
        assert score.f1 >= 0.90, (name, score.misses)


@pytest.mark.parametrize("name", ["zsee_train.jsonl", "zsee_dev.jsonl"])
def test_steps(source, name):
    scores = accuracy.score_steps(source("labelled") / name, accuracy.mined_steps)
    assert scores["types"].f1 >= 0.90
    assert scores["conditions"].f1 >= 0.85


@pytest.mark.parametrize("folder", ["not-zeolite", "formats"])
def test_no_recipe_from_other_subjects(source, folder):
    files = list(article_files(source(f"articles/{folder}")))
    assert files
    for file in files:
        assert accuracy.all_recipes(read_article(file)) == [], file


@pytest.mark.parametrize("unit", ["1", "SiO2:", "(", "a ", "x" * 5000 + ". "])
def test_no_pattern_sees_more_than_one_bounded_sentence(unit):
    paragraph = unit * (1_000_000 // len(unit))
    lengths = [len(s.quote) for s in split_sentences(paragraph, "", load_rules())]
    assert max(lengths) <= LONGEST_SENTENCE
    assert sum(lengths) > 0.99 * len(paragraph)


@pytest.mark.parametrize(
    "unit",
    [
        "ZSM-5 was made from 1 SiO2 : x Al2O3 : 9 H2O (x = 1, 2) at 443 K for 2 d. ",
        "TEOS and NaOH were added and heated in an autoclave at 443 K. ",
        "Beta was made similarly, but with GeO2 instead of TEOS. ",
    ],
)
def test_the_work_grows_with_the_text_and_no_faster(unit):
    def calls(repeats):
        with cProfile.Profile() as profile:
            recipes("MFI was made from TEOS and TPAOH at 443 K for 2 d. " + unit * repeats)
        return pstats.Stats(profile).total_calls

    calls(1)
    assert calls(360) < 3.3 * calls(120)


VOCABULARY = (
    "ZSM-5|was made from|SiO2|Al2O3|H2O|:|/|=|x|0|1|1/0|0.5|∞|-|(|)|,|.|Si/Al|Na/Si|heated at|"
    "170 °C|for 2 h|TPAOH|M|M2O|amorphous|seeds|instead of|ﬁ|Fe2O3|%|or|KOH|(x, y)|"
)
WORDS = st.sampled_from(VOCABULARY.split("|"))
PHRASES = st.lists(WORDS, max_size=25).map(" ".join)


@given(PHRASES, st.lists(WORDS, min_size=8, max_size=8))
def test_any_text_gives_well_formed_recipes(text, cells):
    heads, values = " | ".join(cells[:4]), " | ".join(cells[4:])
    runs = table("Gels", f"{heads} | Product", f"{values} | MFI", notes=[text])
    for recipe in recipes(f"Beta was made from TEOS and NaOH with {text}", tables=[runs]):
        assert recipe.elements
        assert all(0 < moles < float("inf") for moles in recipe.gel.values())
        assert all(0 <= e.start <= e.end for e in recipe.evidence)
