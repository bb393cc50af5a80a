"""The program that ChemDataExtractor's interpreter runs. It can't import zeolit.

Each line of input is a JSON list of paragraphs. Each line of output is a JSON object with either
`mentions` or `error`. The first, sent unasked, says whether the package and its models work.
"""

import json
import os
import sys
from importlib import import_module

_TRIAL = "Sodium hydroxide was dissolved in water."


def answer(paragraphs: "list[str]") -> "dict[str, object]":
    """The chemicals that the paragraphs mention, or why they can't be told."""
    try:
        document = import_module("chemdataextractor.doc").Document(*paragraphs)
        return {"mentions": sorted({span.text for span in document.cems})}
    except Exception as error:
        return {"error": f"{type(error).__name__}: {error}"}


def serve() -> None:
    """Answer until the input ends."""
    # The package prints as it loads, so the replies get standard output to themselves.
    with os.fdopen(os.dup(1), "w") as replies:
        os.dup2(2, 1)
        print(json.dumps(answer([_TRIAL])), file=replies, flush=True)
        for line in sys.stdin:
            print(json.dumps(answer(json.loads(line))), file=replies, flush=True)


if __name__ == "__main__":
    serve()
