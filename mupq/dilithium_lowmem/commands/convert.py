"""Prints the stored results of one configuration, by default the latest."""

import argparse
import io
import re
import sys
from collections.abc import Mapping, Sequence
from contextlib import redirect_stdout
from functools import partial
from itertools import chain
from pathlib import Path

from ..base import outputs, streams
from ..base.errors import HarnessError
from ..base.paths import RESULTS_DIR
from ..bench import inputs
from ..firmware import parse
from ..report import agreement, document, figures, paper, pqm4, summary, terminal
from ..report.baseline import compare
from ..report.plot import Plot
from ..results import baseline, board_check, peers, store
from ..results.store import Conditions, Results
from . import running

PLOTS = ("svg", "pdf", "png")
FORMATS = (
    "md (the default), csv: pqm4's tables; json: the same figures; svg, pdf, png: stack against"
    " cycles; compare: beside the peers, or the baseline; list: the stored configurations"
)
# How each kind of output starts, and what it holds that other programs' files of its format do not.
MARKS = {
    "md": (b"- Platform: ", b"\n- Configuration: "),
    "csv": (b"Speed Evaluation,", b"Configuration: "),
    "json": (b"{", b'\n "configuration": '),
    "svg": (b"<?xml", b"<dc:title>Stack against cycles"),
    "pdf": (b"%PDF", b"(Stack against cycles)"),
    "png": (b"\x89PNG", b"Title\0Stack against cycles"),
    "compare": (b"Platform: ", b"\nConfiguration: "),
    "list": (b"Configuration: ", b"\n  Runs: "),
    "--as md": (b"| Algorithm | Implementation |", b"\n- Configuration: "),
    "--as csv": (b"Algorithm,Implementation,", b"Configuration: "),
    "--as tex": (b"\\begin{center}", b"\nConfiguration: "),
}
STORED = ("runs/*", "*/crypto_sign/*/*/*", "supplements/*/*")  # the inputs in --results-dir


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    add = parser.add_argument
    choices = ("md", "csv", "json", *PLOTS, "compare", "list")
    add("format", nargs="?", default="md", choices=choices, type=str.lower, help=FORMATS)
    add("--config", default="", metavar="NAME", help="the latest whose name contains NAME")
    add("--only", default="", metavar="TEXT", help="the implementations whose names contain TEXT")
    add(
        "--baseline",
        type=streams.path,
        metavar="FILE",
        help="pqm4's benchmarks.csv, or an earlier json",
    )
    add("--board-check", type=streams.path, metavar="FILE", help="read what check-board wrote")
    add("--as", dest="style", choices=paper.STYLES, type=str.lower, help="compare, for a paper")
    add("-o", "--output", type=streams.path, metavar="FILE", help="default: standard output")
    outputs.add_force(parser)
    add("--results-dir", type=Path, default=RESULTS_DIR, metavar="DIR", help="where they are")
    return running.execute(parser, _convert, argv)


def _convert(args: argparse.Namespace) -> int:
    if args.style and (args.format != "compare" or args.baseline):
        raise HarnessError("--as is for `compare` with the peers, without --baseline")
    if args.format in ("pdf", "png") and not args.output and sys.stdout.isatty():
        raise HarnessError(f"{args.format} is not text; name a file with -o")
    if not args.output:
        return _print(args)
    is_earlier = partial(_is_report, f"--as {args.style}" if args.style else args.format)
    read = chain([args.baseline, args.board_check], *map(args.results_dir.glob, STORED))
    with (
        outputs.writing(args.output, is_earlier, force=args.force, inputs=read) as file,
        redirect_stdout(io.TextIOWrapper(contents := io.BytesIO(), "utf-8")) as text,
    ):
        status = _print(args)
        text.flush()
        file.write(contents.getvalue())
    return status


def _is_report(kind: str, data: bytes) -> bool:
    start, mark = MARKS[kind]
    return data.startswith(start) and mark in data


def _print(args: argparse.Namespace) -> int:
    if args.format == "list":
        if args.baseline or args.config or args.only or args.board_check:
            raise HarnessError("list takes no --baseline, --board-check, --config or --only")
        print(_listing(args.results_dir))
        return 0
    streams.check_inputs(args.baseline, args.board_check)
    loaded = baseline.load(args.baseline) if args.baseline else None
    if args.board_check:
        check = board_check.load(args.board_check)
        conditions, results = _of_board(check, args.config)
        verdict, supplements = agreement.of_check(check), {}
    else:
        conditions, runs = store.latest(args.results_dir, args.config)
        results = store.load_runs(args.results_dir, runs)
        verdict, supplements = None, store.load_supplements(args.results_dir, runs)
    if args.only:
        results, supplements = _only(results, args.only), {}
    has_schemes = any(results.values())
    if not has_schemes and not supplements:
        raise HarnessError(f"{conditions.name} has no results left; `list` shows the others")
    if not has_schemes and (loaded or args.style or args.format in ("csv", *PLOTS)):
        raise HarnessError(
            f"{conditions.name} has only {', '.join(supplements)}, which csv, svg and --baseline "
            "leave out; `list` shows the other configurations"
        )
    algorithms = {name: peers.algorithm_in(name) for name in figures.names(results)}
    against = compare(results, algorithms, conditions, loaded) if loaded else None
    times = summary.times(conditions, results)

    if args.style:
        own, caveats = figures.headline(results), _caveats(conditions, results)
        print(paper.Comparison.of(conditions, own, algorithms, caveats).text(args.style), end="")
    elif args.format == "compare":
        print(*figures.describe(conditions), *_caveats(conditions, results), sep="\n")
        if has_schemes:
            table = against or summary.beside_peers_under(conditions, results, algorithms)
            print(f"\n{table}")
        if times:
            print(f"\n{times}")
        for extra in supplements.values():
            print(f"\n{terminal.supplement(extra)}")
        if verdict:
            print(f"\n{verdict}")
    elif args.format == "md":
        print(pqm4.as_markdown(conditions, results), end="")
        for extra in supplements.values():
            print(f"\n# {document.markdown(extra.title)}\n")
            print(document.supplement_markdown(extra), end="")
        for title, text in (("Time", times), ("Baseline", against), ("Board check", verdict)):
            if text:  # Indented, a table is code to Markdown, whatever it holds.
                print(f"\n# {title}\n", re.sub(r"(?m)^(?=.)", "    ", text), sep="\n")
    else:
        if args.format == "svg":
            svg = _plot(conditions, results, algorithms).as_svg()
            print(svg.encode("ascii", "xmlcharrefreplace").decode(), end="")  # for any encoding
        elif args.format in PLOTS:
            sys.stdout.buffer.write(_plot(conditions, results, algorithms).as_file(args.format))
        elif args.format == "csv":
            print(pqm4.as_csv(conditions, results), end="")
        else:
            print(document.as_json(conditions, results, supplements), end="")
        if against:
            print(against, file=sys.stderr)  # standard output stays a valid file
    return 0


def _of_board(check: board_check.BoardCheck, name: str) -> tuple[Conditions, Results]:
    """The measured cycles at the first clock whose configuration's name contains `name`."""
    conditions = next((each for each in check.runs if name.lower() in each.name.lower()), None)
    if conditions is None:
        names = ", ".join(figures.printable(each.name) for each in check.runs)
        raise HarnessError(f"that check has no configuration {name!r}; choose from: {names}")
    rows = {row.timed: row for row in check.runs[conditions]}
    columns = [rows[operation].measured for operation in figures.OPERATIONS if operation in rows]
    if check.failures or len(columns) < len(parse.CYCLES) or len(set(map(len, columns))) > 1:
        raise HarnessError(f"that check has no figures to report:\n{agreement.of_check(check)}")
    records = [dict(zip(parse.CYCLES, each, strict=True)) for each in zip(*columns, strict=True)]
    results: Results = {kind: {} for kind in parse.LABELS}
    return conditions, results | {"speed": {rows["sign"].implementation: records}}


def _only(results: Results, text: str) -> Results:
    kept = {
        kind: {name: records for name, records in by_name.items() if text.lower() in name.lower()}
        for kind, by_name in results.items()
    }
    if not any(kept.values()):
        raise HarnessError(f"--only: no implementation's name in these results contains {text!r}")
    return kept


def _plot(conditions: Conditions, results: Results, algorithms: Mapping[str, str]) -> Plot:
    note = " ".join([f"{'. '.join(figures.describe(conditions))}.", *_caveats(conditions, results)])
    own = figures.headline(results)
    return Plot.of(own, algorithms, conditions.cycles, note, conditions.core, conditions.timing)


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
