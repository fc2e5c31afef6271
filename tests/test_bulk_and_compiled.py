"""The two shortcuts past the ORM give and store just what it would."""

from decimal import Decimal

from tests.factories import DAY, play
from vuk_league.league import bulk
from vuk_league.league.compiled import compiled
from vuk_league.league.models import Mention, Pupil, Row, School, Verdict

AWKWARD = 'Ő "idéz" 100% \\ {0} \'s 🦊'


def verdicts(pupil_ids, since):
    found = Verdict.objects.filter(pupil__among=pupil_ids, row__played_on__gte=since)
    columns = "row__played_on", "row__conceded", "row__against", "points", "counted_with", "status"
    return found.order_by("pk").values_list(*columns)


def test_compiled_query_gives_what_the_orm_does_for_each_call(anna, bence):
    play(anna, bence)
    quick = compiled(verdicts)
    for asked in ([anna.pupil_id], {anna.pupil_id, bence.pupil_id}, [0], []):
        assert repr(quick(asked, DAY)) == repr(list(verdicts(asked, DAY)))
    assert quick([anna.pupil_id], DAY)[0][2:4] == ([[bence.pupil.code, 0, False]], Decimal(3))
    assert quick([anna.pupil_id], DAY.replace(year=2027)) == []


def test_among_takes_more_ids_than_a_statement_has_parameters(anna, bence):
    others = Pupil.objects.exclude(pk__among=range(bence.pupil_id, bence.pupil_id + 300_000))
    assert list(others) == [anna.pupil]


def test_inserted_records_have_their_values_in_order_and_defaults_besides(anna):
    fields = [
        "pupil",
        "number",
        "played_on",
        "land",
        "conceded",
        "against",
        "source",
        "fingerprint",
    ]
    records = [
        (anna.pupil_id, 2, DAY, 30, True, [[123456, 20, False]], "typed", -(2**63)),
        (anna.pupil_id, 1, DAY, 0, False, [], "imported", None),
    ]
    rows = [Row.objects.filter(pk=pk) for pk in bulk.insert(Row, fields, records)]
    assert [row.values_list(*fields).get() for row in rows] == records
    assert {row.get().version for row in rows} == {1}
    assert len({row.get().public_id for row in rows}) == 2


def test_update_changes_the_named_fields_of_the_named_records_alone(anna, bence):
    row, witness = play(anna, bence)
    bulk.update(Verdict, ["row", "points", "game"], [(row.pk, Decimal("0.10"), None)])
    bulk.update(School, ["id", "name"], [(anna.club.school_id, AWKWARD)])
    stored = Verdict.objects.order_by("pk").values_list("points", "game", "status")
    assert list(stored) == [(Decimal("0.1"), None, "confirmed"), (1, row.pk, "confirmed")]
    assert School.objects.get(name=AWKWARD) == anna.club.school
    bulk.insert_selected(Mention, ["row", "code"], Row.objects.values_list("pk", "land"))
    assert set(witness.mentions.values_list("code", flat=True)) == {anna.pupil.code, 0}
