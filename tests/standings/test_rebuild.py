from tests.factories import play, record
from vuk_league.league.access import SHELL
from vuk_league.league.booklets.issuing import issue_next_booklet
from vuk_league.league.models import Mention, Repeat, Verdict
from vuk_league.league.standings.derivation import rebuild


def test_rebuild_mends_the_mentions(season, anna, bence):
    row, witness = play(anna, bence)
    before = set(Mention.objects.values_list("row", "code"))
    row.mentions.all().delete()
    witness.mentions.create(code=123456)
    rebuild(season)
    assert set(Mention.objects.values_list("row", "code")) == before
    assert set(Verdict.objects.values_list("status", flat=True)) == {"confirmed"}


def test_rebuild_mends_the_repeats(season, anna, bence):
    first = anna.booklets.get()
    record(anna, bence, wins=1)
    second = issue_next_booklet(actor=SHELL, player=anna)
    record(anna, bence, wins=1)
    Repeat.objects.update(second=bence.booklets.get())
    rebuild(season)
    assert list(Repeat.objects.values_list("first", "second")) == [(first.pk, second.pk)]
