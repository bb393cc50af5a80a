"""Predict how to synthesise a zeolite framework, and trace each prediction to papers.

Each name is imported when it is first used, so `import zeolit` itself costs nothing.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from zeolit.articles.document import Document
    from zeolit.articles.fetching import fetch
    from zeolit.articles.reading import article_files, read_article
    from zeolit.articles.searching import search
    from zeolit.crystal.abc6 import abc6_sequences
    from zeolit.crystal.candidates import build_abc6, idealize
    from zeolit.crystal.reading import read, read_all
    from zeolit.crystal.structure import Crystal, Framework
    from zeolit.crystal.writing import write_cifs
    from zeolit.descriptors.describing import compare, describe
    from zeolit.descriptors.distances import chebyshev, earth_movers
    from zeolit.descriptors.invariants import amd, pdd
    from zeolit.descriptors.neighbours import neighbour_distances
    from zeolit.errors import ZeolitError
    from zeolit.learn.ensemble import BalancedEnsemble
    from zeolit.mining.files import extract
    from zeolit.report.figures import plot
    from zeolit.report.pages import audit_report, model_report, prediction_report, screen_report
    from zeolit.screening.folder import Screen
    from zeolit.screening.running import screen
    from zeolit.screening.selection import Criteria, select, selected_structures
    from zeolit.store.auditing import Audit, audit
    from zeolit.store.fetching import fetch_data
    from zeolit.store.importing import import_recipes
    from zeolit.store.labelling import LabelRule, labels
    from zeolit.store.listing import recipes
    from zeolit.store.mining import mine
    from zeolit.store.reviewing import accept, correct, decisions, evidence, reject, undo
    from zeolit.store.snapshots import label_changes, snapshots
    from zeolit.synthesis.catalogue import add_framework, identify, remove_framework
    from zeolit.synthesis.evaluation import evaluate, tune
    from zeolit.synthesis.explanation import distance_correlations, explain, explain_model
    from zeolit.synthesis.maps import framework_map
    from zeolit.synthesis.model import SynthesisModel
    from zeolit.synthesis.prediction import predict
    from zeolit.synthesis.refreshing import Refresh, refresh
    from zeolit.synthesis.suggestion import suggest
    from zeolit.synthesis.training import install_model, train

_NAMES = {
    "articles.document": "Document",
    "articles.fetching": "fetch",
    "articles.reading": "article_files read_article",
    "articles.searching": "search",
    "crystal.abc6": "abc6_sequences",
    "crystal.candidates": "build_abc6 idealize",
    "crystal.reading": "read read_all",
    "crystal.structure": "Crystal Framework",
    "crystal.writing": "write_cifs",
    "descriptors.describing": "compare describe",
    "descriptors.distances": "chebyshev earth_movers",
    "descriptors.invariants": "amd pdd",
    "descriptors.neighbours": "neighbour_distances",
    "errors": "ZeolitError",
    "learn.ensemble": "BalancedEnsemble",
    "mining.files": "extract",
    "report.figures": "plot",
    "report.pages": "audit_report model_report prediction_report screen_report",
    "screening.folder": "Screen",
    "screening.running": "screen",
    "screening.selection": "Criteria select selected_structures",
    "store.auditing": "Audit audit",
    "store.fetching": "fetch_data",
    "store.importing": "import_recipes",
    "store.labelling": "LabelRule labels",
    "store.listing": "recipes",
    "store.mining": "mine",
    "store.reviewing": "accept correct decisions evidence reject undo",
    "store.snapshots": "label_changes snapshots",
    "synthesis.catalogue": "add_framework identify remove_framework",
    "synthesis.evaluation": "evaluate tune",
    "synthesis.explanation": "distance_correlations explain explain_model",
    "synthesis.maps": "framework_map",
    "synthesis.model": "SynthesisModel",
    "synthesis.prediction": "predict",
    "synthesis.refreshing": "Refresh refresh",
    "synthesis.suggestion": "suggest",
    "synthesis.training": "install_model train",
}

__all__ = [
    "Audit",
    "BalancedEnsemble",
    "Criteria",
    "Crystal",
    "Document",
    "Framework",
    "LabelRule",
    "Refresh",
    "Screen",
    "SynthesisModel",
    "ZeolitError",
    "abc6_sequences",
    "accept",
    "add_framework",
    "amd",
    "article_files",
    "audit",
    "audit_report",
    "build_abc6",
    "chebyshev",
    "compare",
    "correct",
    "decisions",
    "describe",
    "distance_correlations",
    "earth_movers",
    "evaluate",
    "evidence",
    "explain",
    "explain_model",
    "extract",
    "fetch",
    "fetch_data",
    "framework_map",
    "idealize",
    "identify",
    "import_recipes",
    "install_model",
    "label_changes",
    "labels",
    "mine",
    "model_report",
    "neighbour_distances",
    "pdd",
    "plot",
    "predict",
    "prediction_report",
    "read",
    "read_all",
    "read_article",
    "recipes",
    "refresh",
    "reject",
    "remove_framework",
    "screen",
    "screen_report",
    "search",
    "select",
    "selected_structures",
    "snapshots",
    "suggest",
    "train",
    "tune",
    "undo",
    "write_cifs",
]


def __getattr__(name: str) -> object:
    for module, names in _NAMES.items():
        if name in names.split():
            globals()[name] = getattr(import_module(f"zeolit.{module}"), name)
            return globals()[name]
    raise AttributeError(f"module 'zeolit' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
