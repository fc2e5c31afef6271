"""Stamped booklets against one WeasyPrint render each: `python -m benchmarks.booklets [COUNT]`."""

import argparse
import os
import resource
import sys
import tempfile
import time
from datetime import date
from decimal import Decimal

import django

from vuk_league.results.scoring import Scoring

BASELINE_RENDERS = 5
TARGET_RATIO = 90
TARGET_MEGABYTES = 300


def measure(count: int) -> bool:
    # These import models, which needs Django to be set up.
    from vuk_league.printing import booklet, layout

    edition = booklet.Edition(
        season="2026/27",
        scoring=Scoring(),
        opponent_limit=10,
        levels=tuple(
            booklet.Level(points, f"{number}. szintkártya")
            for number, points in enumerate((10, 30, 75, 150, 300), start=1)
        ),
        other_cards=("Mesterkártya: 10 játszmáért",),
        return_address="Minta Kiadó\n1234 Mintaváros, Erdő utca 5.",
        deadlines=(date(2027, 6, 15),),
        site="liga.example.hu",
    )
    animals = sorted(path.name for path in (layout.static_folder() / "img/animals").glob("*.svg"))
    owners = (
        booklet.Owner(
            name=f"Szűcs Győző {number}",
            alias=f"Fürge Hiúz {number}",
            animal=f"img/animals/{animals[number % len(animals)]}",
            school=f"{number // 20}. számú Általános Iskola, Mintaváros",
            class_label="5.a",
            team=f"Erdei Farkasok {number // 4}",
            code=str(100_000 + number),
            career_points=Decimal(number % 10),
            next_level=edition.levels[number % 5],
            page_url=f"https://liga.example.hu/j/{number:020}",
            serial=str(10_000 + number),
            serial_url=f"https://liga.example.hu/f/{number:020}",
            is_plain=number % 3 == 0,
        )
        for number in range(count)
    )

    # Stamping goes first: it pays for importing WeasyPrint, and the peak memory is its own.
    started = time.process_time()
    pdf = booklet.render_booklets(edition, owners)
    stamped = count / (time.process_time() - started)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    megabytes = peak * (1 if sys.platform == "darwin" else 1024) / 1e6

    # The baseline is spared the names and QR codes, which can only flatter it.
    started = time.process_time()
    for _ in range(BASELINE_RENDERS):
        layout.lay_out(booklet.TEMPLATE, booklet.template_context(edition)).write_pdf()
    rendered = BASELINE_RENDERS / (time.process_time() - started)

    print(f"one render each  {rendered:8.2f} booklets/s")
    print(f"stamped          {stamped:8.2f} booklets/s, {count} in {len(pdf) / 1e6:.1f} MB of PDF")
    print(f"ratio            {stamped / rendered:8.0f}    (target: {TARGET_RATIO} or more)")
    print(f"peak memory      {megabytes:8.0f} MB (target: under {TARGET_MEGABYTES} for 1,000)")
    return stamped / rendered >= TARGET_RATIO and (count > 1000 or megabytes < TARGET_MEGABYTES)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("count", type=int, nargs="?", default=1000)
    count = parser.parse_args().count
    with tempfile.TemporaryDirectory() as data_dir:
        os.environ.update(DJANGO_SETTINGS_MODULE="vuk_league.settings", VUK_DATA_DIR=data_dir)
        django.setup()
        return 0 if measure(count) else 1


if __name__ == "__main__":
    sys.exit(main())
