"""Prints the stored results of one configuration, by default the latest."""

import argparse
import re
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

from ..base.errors import HarnessError
from ..base.paths import RESULTS_DIR
from ..bench import inputs
from ..report import document, figures, pqm4, summary, terminal
from ..report.baseline import compare
from ..report.plot import Plot
from ..results import baseline, peers, store
from ..results.store import Conditions, Results
from . import cli

FORMATS = (
    "md (the default), csv: pqm4's tables; json: the same figures; svg: stack against cycles;"
    " compare: beside the peers, or the baseline; list: the stored configurations"
)


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    add = parser.add_argument
    choices = ("md", "csv", "json", "svg", "compare", "list")
    add("format", nargs="?", default="md", choices=choices, type=str.lower, help=FORMATS)
    add("--config", default="", metavar="NAME", help="the latest whose name contains NAME")
    add("--baseline", type=Path, metavar="FILE", help="pqm4's benchmarks.csv, or an earlier json")
    add("--results-dir", type=Path, default=RESULTS_DIR, metavar="DIR", help="where they are")
    return cli.execute(parser, _convert, argv)


def _convert(args: argparse.Namespace) -> int:
    if args.format == "list":
        if args.baseline or args.config:
            raise HarnessError("list takes no --baseline or --config")
        print(_listing(args.results_dir))
        return 0
    loaded = baseline.load(args.baseline) if args.baseline else None
    conditions, results = store.load_latest(args.results_dir, args.config)
    supplements = store.load_supplements(args.results_dir, conditions)
    has_schemes = any(results.values())
    if not has_schemes and not supplements:
        raise HarnessError(f"{conditions.name} has no results left; `list` shows the others")
    if not has_schemes and (loaded or args.format in ("csv", "svg")):
        raise HarnessError(
            f"{conditions.name} has only {', '.join(supplements)}, which csv, svg and --baseline "
            "leave out; `list` shows the other configurations"
        )
    algorithms = {name: peers.algorithm_in(name) for name in figures.names(results)}
    against = compare(results, algorithms, conditions, loaded) if loaded else None
    times = summary.times(conditions, results)

    if args.format == "compare":
        print(*figures.describe(conditions), *_caveats(conditions, results), sep="\n")
        if has_schemes:
            table = against or summary.beside_peers_under(conditions, results, algorithms)
            print(f"\n{table}")
        if times:
            print(f"\n{times}")
        for extra in supplements.values():
            print(f"\n{terminal.supplement(extra)}")
    elif args.format == "md":
        print(pqm4.as_markdown(conditions, results), end="")
        for extra in supplements.values():
            print(f"\n# {document.markdown(extra.title)}\n")
            print(document.supplement_markdown(extra), end="")
        for title, text in (("Time", times), ("Baseline", against)):
            if text:  # Indented, a table is code to Markdown, whatever it holds.
                print(f"\n# {title}\n", re.sub(r"(?m)^(?=.)", "    ", text), sep="\n")
    else:
        if args.format == "svg":
            print(_svg(conditions, results, algorithms), end="")
        elif args.format == "csv":
            print(pqm4.as_csv(conditions, results), end="")
        else:
            print(document.as_json(conditions, results, supplements), end="")
        if against:
            print(against, file=sys.stderr)  # standard output stays a valid file
    return 0


def _svg(conditions: Conditions, results: Results, algorithms: Mapping[str, str]) -> str:
    note = " ".join([f"{'. '.join(figures.describe(conditions))}.", *_caveats(conditions, results)])
    own = figures.headline(results)
    plot = Plot.of(own, algorithms, conditions.cycles, note, conditions.core, conditions.timing)
    svg = plot.as_svg()
    return svg.encode("ascii", "xmlcharrefreplace").decode()  # whatever the terminal's encoding


def _caveats(conditions: Conditions, results: Results) -> list[str]:
    partial = any(len(each) % inputs.DEFAULT_COUNT for each in results["speed"].values())
    if results["speed"] and (partial or conditions.inputs != "default"):
        return ["Without the whole set of default inputs, signing cycles are not comparable."]
    return []


def _listing(directory: Path) -> str:
    blocks: list[str] = []
    for conditions, runs in reversed(store.configurations(directory).items()):
        *labels, title = figures.describe(conditions)
        last = re.sub(r"^(....)(..)(..)(..)(..)(..)$", r"\1-\2-\3 \4:\5:\6 UTC", runs[-1])
        lines = [*labels, f"Runs: {len(runs)}, the last at {last}"]
        blocks.append("\n  ".join([title + ("" if blocks else " (latest)"), *lines]))
    return "\n\n".join(blocks)
