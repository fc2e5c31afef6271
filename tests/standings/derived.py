"""Everything that is derived, to compare before and after."""

from vuk_league.league.models import Award, PublicLine, Standing, Verdict


def derived():
    public = PublicLine.objects.order_by("key").values_list("key", "merit")
    stored = [model.objects.order_by("pk").values() for model in (Verdict, Standing, Award)]
    return [list(rows) for rows in (*stored, public)]


def points(entry):
    return type(entry).objects.get(pk=entry.pk).standing.points
