import re

import pytest
from django.template.loader import render_to_string
from django.utils import translation

from vuk_league import engine


@pytest.mark.parametrize("language", ["hu", "en"])
def test_the_checker_reads_every_form_that_the_sheet_teaches(language):
    with translation.override(language):
        sheet = render_to_string("printing/paper/log.html")
    players, end = re.findall(r"<b>(\w+:)</b>", sheet)
    *keywords, answer = (re.sub("</?b>", "", item) for item in re.findall("<li>(.*)</li>", sheet))
    moves = [re.sub(r" \(.*\)", "", move) for item in keywords for move in item.split(" · ")]
    example = re.findall("<td>(.+)</td>", sheet)[-1]
    log = [f"{players} Lili, Marci", f"Lili: {example}", *moves, answer.split(": ", 1)[1]]

    report = engine.check_log("\n".join([*log, f"{end} Lili 29, Marci 21"]))

    assert len(moves) == 16
    assert report.verdict != engine.Verdict.UNREADABLE, report.findings
