"""Values put into words, the same on a terminal and on a page."""

from collections.abc import Iterator

from zeolit.rows import Row

OUT_OF_DOMAIN = "This structure is unlike any that the model was trained on. Don't rely on this."


def label_state(label: bool | None, fraction: float | None) -> str:
    """A label, with the share of recipes behind it."""
    return "unknown" if label is None else f"{'yes' if label else 'no'} ({fraction:.0%})"


def mined_yield(row: Row) -> str:
    """What one article gave."""
    if not (count := row.get("recipes") or row.get("records")):
        return f"none: {row['reason']}"
    remarks = [f"{row[key]} {key}" for key in ("waiting", "repeats") if row[key]]
    return ", ".join([" ".join([str(count), *row["frameworks"]]), *remarks])


def conditions(row: Row) -> str:
    """A recipe's temperature and time."""
    values = (row["temperature_k"], ".0f", "K"), (row["time_h"], ".4g", "h")
    return ", ".join(f"{value:{form}} {unit}" for value, form, unit in values if value)


def gel(row: Row) -> str:
    """A recipe's moles."""
    return " : ".join(f"{moles:g} {name}" for name, moles in (row["gel"] or {}).items())


def telling_flips(rows: list[Row]) -> list[Row]:
    """Of a framework's first or last labels, only the elements that it has."""
    return [row for row in rows if row["label"] or row["label_before"]] or rows


def framework_of(row: Row) -> str:
    """A prediction's IZA code, `new`, or nothing if it wasn't looked up."""
    return str(row["framework"] or ("new" if row["topology_key"] else ""))


def ranked_elements(row: Row) -> list[str]:
    """Those of a prediction, likeliest first."""
    return sorted((key for key in row if f"{key}_agreement" in row), key=lambda key: -row[key])


def suggested_ranges(row: Row) -> Iterator[tuple[str, str, str, str]]:
    """For each quantity: its name, median and range, and the share of precedents that state it."""
    for name, x in row.items():
        if isinstance(x, dict):
            yield (
                {"temperature_k": "temperature (K)", "time_h": "time (h)"}.get(name, name),
                f"{x['median']:.3g}" if x["median"] < 1000 else f"{x['median']:.0f}",
                "–".join(f"{float(f'{x[end]:.3g}'):g}" for end in ("low", "high")),
                f"{x['share']:.0%}",
            )


def matched_phases(rows: list[Row]) -> str:
    """The verdict on one pattern."""
    return " + ".join(x["framework"] or x["phase"] for x in rows if x["match"]) or "no match"


def refined_cell(row: Row) -> str:
    """A match's edges, and the angles that are not right ones."""
    angles = [f"{row[x]:.2f}" for x in ("alpha", "beta", "gamma") if row[x] != 90]
    return " ".join([*(f"{row[x]:.3f}" for x in "abc"), *angles])
