"""Predict how to synthesise a zeolite framework, and trace each prediction to papers.

Each name is imported when it is first used, so `import zeolit` itself costs nothing.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from zeolit.crystal.reading import read, read_all
    from zeolit.crystal.structure import Crystal, Framework
    from zeolit.descriptors.describing import compare, describe
    from zeolit.descriptors.distances import chebyshev, earth_movers
    from zeolit.descriptors.invariants import amd, pdd
    from zeolit.descriptors.neighbours import neighbour_distances
    from zeolit.errors import ZeolitError
    from zeolit.learn.ensemble import BalancedEnsemble
    from zeolit.store.auditing import Audit, audit
    from zeolit.store.fetching import fetch_data
    from zeolit.store.importing import import_recipes
    from zeolit.store.labelling import LabelRule, labels
    from zeolit.synthesis.model import SynthesisModel
    from zeolit.synthesis.prediction import predict
    from zeolit.synthesis.training import install_model, train

_NAMES = {
    "crystal.reading": "read read_all",
    "crystal.structure": "Crystal Framework",
    "descriptors.describing": "compare describe",
    "descriptors.distances": "chebyshev earth_movers",
    "descriptors.invariants": "amd pdd",
    "descriptors.neighbours": "neighbour_distances",
    "errors": "ZeolitError",
    "learn.ensemble": "BalancedEnsemble",
    "store.auditing": "Audit audit",
    "store.fetching": "fetch_data",
    "store.importing": "import_recipes",
    "store.labelling": "LabelRule labels",
    "synthesis.model": "SynthesisModel",
    "synthesis.prediction": "predict",
    "synthesis.training": "install_model train",
}

__all__ = [
    "Audit",
    "BalancedEnsemble",
    "Crystal",
    "Framework",
    "LabelRule",
    "SynthesisModel",
    "ZeolitError",
    "amd",
    "audit",
    "chebyshev",
    "compare",
    "describe",
    "earth_movers",
    "fetch_data",
    "import_recipes",
    "install_model",
    "labels",
    "neighbour_distances",
    "pdd",
    "predict",
    "read",
    "read_all",
    "train",
]


def __getattr__(name: str) -> object:
    for module, names in _NAMES.items():
        if name in names.split():
            globals()[name] = getattr(import_module(f"zeolit.{module}"), name)
            return globals()[name]
    raise AttributeError(f"module 'zeolit' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
