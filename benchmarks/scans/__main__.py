"""How well the site reads copies and photos: `python -m benchmarks.scans DIGITS`."""

import argparse
import json
import shutil
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import closing
from itertools import zip_longest
from pathlib import Path
from random import Random
from typing import Any

import cv2
import numpy as np
import pypdfium2 as pdfium

from benchmarks import generated_league
from benchmarks.generated_league import SEASON
from benchmarks.hosted_league import HostedLeague
from benchmarks.scans import copying, handwriting, season
from benchmarks.scans.handwriting import Game, Hand
from vuk_league.printing.booklet import PAGE_COUNT

TARGETS = {"copier": (0.85, 0.003), "phone": (0.75, 0.005)}
"""The least share of sure rows, and the greatest share of those that may be wrong."""
TARGET_PAGES_A_SECOND = 2
TARGET_MEGABYTES = 500

_FIGURES = ("played_on", "land", "conceded", "opponents")
# The reader is a process of its own, so the two peaks are added.
_READ = """
import io, json, pathlib, re, resource
from django.core.management import call_command

rows = io.StringIO()
call_command("read_scans", *{files!r}, "--json", stdout=rows)
own = int(re.search(r"VmHWM:\\s*(\\d+)", pathlib.Path("/proc/self/status").read_text())[1])
kilobytes = own + resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
print(json.dumps([json.loads(rows.getvalue()), kilobytes / 1024]))
"""


def prepare(folder: Path, digits: Path, prefix: str) -> None:
    """Prints booklets, writes in them, and leaves a copier's PDF and a phone's photos."""
    roster, pdf, boxes = (folder / name for name in ("roster.csv", "booklets.pdf", "boxes.json"))
    generated_league.write_roster(roster, season.PLAYERS, season.scattered_code)
    league = HostedLeague(season.PLAYERS, folder / "league", "")
    league.manage("migrate")
    league.manage("start_season", SEASON)
    league.manage("import_roster", str(roster), "--season", SEASON)
    league.manage("print_booklets", "--season", SEASON, f"--out={pdf}", f"--boxes={boxes}")
    places: dict[str, dict[int, Any]] = defaultdict(dict)
    for row in json.loads(boxes.read_text()):
        places[row["code"]][row["number"]] = row

    random, writers = Random(1), handwriting.writers(digits, prefix)
    random.shuffle(writers)
    booklets = season.booklets(random)
    for name in TARGETS:
        (folder / name).mkdir()

    def scans(document: pdfium.PdfDocument) -> Iterator[np.ndarray]:
        """The copier takes whole booklets. A teacher photographs only the pages with writing."""
        for count, (code, games) in enumerate(booklets.items()):
            hand = Hand.of_a_child(writers[count % len(writers)], random)
            rows = [(game, places[code][game["number"]]) for game in games]
            cover = (places[code][1]["page"] - 1) // PAGE_COUNT * PAGE_COUNT + 1
            for number in range(cover, cover + PAGE_COUNT):
                page = handwriting.printed_page(document, number)
                if on_it := [row for row in rows if row[1]["page"] == number]:
                    page = hand.fill(page, on_it)
                    photo = copying.photographed(page, random, thumb=random.random() < 0.2)
                    (folder / "phone" / f"{number}.jpg").write_bytes(copying.encoded(photo))
                yield copying.copied(page, random, bilevel=count % 3 == 0)

    with closing(pdfium.PdfDocument(pdf)) as document:
        copying.write_pdf(folder / "copier" / "stack.pdf", scans(document))
    written = {places[code][1]["serial"]: games for code, games in booklets.items()}
    (folder / "written.json").write_text(json.dumps(written))


def tally(written: dict[str, list[Game]], read: list[Game]) -> Counter[str]:
    """A row is wrong if any figure differs from the paper, or the paper has no such game."""
    games = {
        (serial, game["number"]): game
        for serial, rows in written.items()
        for game in rows
        if not game["struck"]
    }
    counts = Counter(rows=len(games))
    for row in read:
        game = games.pop((row["serial"], row["number"]), None)
        right = game is not None and all(row[name] == game[name] for name in _FIGURES)
        counts["right"] += right
        counts["sure"] += row["sure"]
        counts["wrong"] += row["sure"] and not right
        counts["needless"] += game is None
        counts["keys"] += 0 if row["sure"] else 1 + _corrections(row, game or row)
    counts["missed"] = len(games)
    counts["keys"] += sum(game["struck"] for rows in written.values() for game in rows)
    return counts


def _corrections(row: Game, game: Game) -> int:
    """A key to reach each wrong figure, and its digits."""

    def typed(game: Game) -> list[str]:
        seats = [game, *game["opponents"]]
        figures = (seat.get(name) for seat in seats for name in ("code", "land"))
        ticks = ("*" if seat["conceded"] else "" for seat in seats)
        return [(game["played_on"] or "")[5:].replace("-", ""), *map(str, figures), *ticks]

    pairs = zip_longest(typed(row), typed(game), fillvalue="")
    return sum(1 + len(right) for read, right in pairs if read != right)


def measure(folder: Path, source: str) -> bool:
    """Each source is read into a fresh league, so that neither is a witness for the other."""
    written = json.loads((folder / "written.json").read_text())
    files = sorted(map(str, (folder / source).iterdir()))
    with tempfile.TemporaryDirectory() as scratch:
        data = Path(shutil.copytree(folder / "league", Path(scratch, "league")))
        league = HostedLeague(season.PLAYERS, data, "")
        league.manage("migrate")
        read, megabytes = json.loads(league.run(_READ.format(files=files)))
    counts = tally(written, read)
    pages = len(written) * PAGE_COUNT if source == "copier" else len(files)
    speed = pages / league.costs["shell"].cpu_seconds
    sure, wrong = counts["sure"] / counts["rows"], counts["wrong"] / max(counts["sure"], 1)
    least_sure, most_wrong = TARGETS[source]
    print(f"{source}: {counts['rows']} rows on {pages} pages")
    print(f"  sure                  {sure:8.1%}  (target: {least_sure:.0%} or more)")
    print(f"  wrong among the sure  {wrong:8.2%}  ({counts['wrong']}; target: {most_wrong:.1%})")
    print(f"  missed                {counts['missed']:8}  (target: none)")
    print(f"  right, sure or not    {counts['right'] / counts['rows']:8.1%}")
    print(f"  struck out or empty, yet listed {counts['needless']}")
    print(f"  keys for 40 games     {40 * counts['keys'] / counts['rows']:8.1f}")
    print(f"  pages a CPU second    {speed:8.1f}  (target: {TARGET_PAGES_A_SECOND} or more)")
    print(f"  peak memory           {megabytes:8.0f}  MB (target: under {TARGET_MEGABYTES})")
    accurate = sure >= least_sure and wrong <= most_wrong and not counts["missed"]
    return accurate and speed >= TARGET_PAGES_A_SECOND and megabytes < TARGET_MEGABYTES


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("digits", type=Path, help="pen strokes, as docs/scanning.md describes")
    parser.add_argument("--writers", default="", help="only those whose names begin so")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="for the pictures, to reuse")
    parser.add_argument("--only", choices=TARGETS)
    arguments = parser.parse_args()
    cv2.setNumThreads(1)
    with tempfile.TemporaryDirectory() as scratch:
        folder = (arguments.keep or Path(scratch)).resolve()
        if not (folder / "written.json").exists():
            folder.mkdir(parents=True, exist_ok=True)
            prepare(folder, arguments.digits, arguments.writers)
        met = [measure(folder, source) for source in TARGETS if arguments.only in (None, source)]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
