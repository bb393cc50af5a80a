"""Tables of OSDAs, for a person at a terminal."""

from rich.text import Text

from zeolit.cli.views import make_table, show
from zeolit.rows import Row

_COMPETITORS_SHOWN = 4


def show_energies(rows: list[Row]) -> None:
    """A line for each molecule."""
    header = "molecule", f"predicted in {rows[0]['framework']}", "rank", "binds better in"
    lines = ((r["name"] or r["smiles"], _energy(r), _rank(r), _competitors(r)) for r in rows)
    show(make_table(header, lines))


def show_designs(rows: list[Row]) -> None:
    """Each molecule, and then its steps."""
    for row in rows:
        novelty = "known" if row["is_known"] else f"new, {row['similarity']:.0%} like a known OSDA"
        show(Text(row["smiles"], "bold"))
        show(Text(f"Predicted: {_energy(row)} kJ/mol SiO2, rank {_rank(row)}; {novelty}."))
        steps = (
            (
                number,
                step["reaction"],
                " + ".join(x or y for x, y in zip(step["names"], step["reactants"], strict=True)),
            )
            for number, step in enumerate(row["route"], 1)
        )
        show(make_table(("step", "reaction", "of"), steps))


def _energy(row: Row) -> str:
    return f"{row['energy']:.1f} ± {row['uncertainty']:.1f}"


def _rank(row: Row) -> str | Text:
    if not row["in_domain"]:
        return Text("outside the domain", "yellow")
    return f"{row['rank']} against {row['ranked_among']}"


def _competitors(row: Row) -> str:
    more = len(row["competitors"]) - _COMPETITORS_SHOWN
    return " ".join(row["competitors"][:_COMPETITORS_SHOWN]) + f" and {more} more" * (more > 0)
