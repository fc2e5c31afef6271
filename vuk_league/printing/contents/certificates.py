"""Each certificate comes with the id of the pupil whom it names."""

from collections import defaultdict

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from vuk_league.league.models import Division, Membership, Player, Role, Season
from vuk_league.league.models.scopes import scope_name
from vuk_league.league.standings import tables
from vuk_league.printing import mascots, selection
from vuk_league.printing.certificates import Certificate

HANDING_ORDER = ("club__school__sort_key", "club", "grade", "pupil__sort_key")


def for_levels(season: Season, players: QuerySet[Player]) -> list[tuple[int, Certificate]]:
    thresholds = dict(season.award_rules.values_list("key", "threshold"))
    awards = selection.level_awards(season, players)
    earned = defaultdict(list)
    for award in awards:
        earned[award.pupil_id].append((thresholds[award.key], award.card))
    return [
        _certificate(
            player, card, _("for reaching %(points)s points in the league") % {"points": points}
        )
        for player in _in_order(players.filter(pupil__in=awards.values("pupil")))
        for points, card in sorted(earned[player.pupil_id])
    ]


def for_placings(season: Season, players: QuerySet[Player]) -> list[tuple[int, Certificate]]:
    placings = selection.placings(season, players)
    places = dict(placings.values_list("player", "final_place"))
    teams = {
        place.standing.team_id: place.rank
        for place in tables.ranked(tables.table(season, Division.TEAMS))
    }
    memberships = Membership.objects.filter(player__in=placings.values("player"))
    # A substitute may have been in two teams, and has the place of one of them.
    team_names = {
        player_id: name
        for player_id, team_id, name in memberships.values_list("player", "team", "team__name")
        if teams.get(team_id) == places[player_id]
    }
    return [
        _certificate(
            player,
            _("Place %(place)s") % {"place": places[player.pk]},
            _reason(player, team_names.get(player.pk)),
        )
        for player in _in_order(players.filter(pk__in=placings.values("player")))
    ]


def for_narrower_placings(
    players: QuerySet[Player], *, of_counties: bool
) -> list[tuple[int, Certificate]]:
    placings = selection.narrower_placings(players, of_counties=of_counties)
    won = defaultdict(list)
    for each in placings.select_related("standing", "team").order_by("county", "age_group"):
        won[each.standing.player_id].append(each)
    return [
        _certificate(
            player,
            _("Place %(place)s") % {"place": each.place},
            _reason(player, each.team.name if each.team else None, scope_name(each.scope)),
        )
        for player in _in_order(players.filter(pk__in=placings.values("standing__player")))
        for each in won[player.pk]
    ]


def _reason(player: Player, team_name: str | None, table: str = "") -> str:
    is_alone = player.role == Role.INDIVIDUAL
    where = _("in the individual competition") if is_alone else _("in the team competition")
    return "\n".join(filter(None, [f"{where} ({table})" if table else where, team_name]))


def _in_order(players: QuerySet[Player]) -> QuerySet[Player]:
    return players.select_related("pupil", "club__school").order_by(*HANDING_ORDER)


def _certificate(player: Player, achievement: str, reason: str) -> tuple[int, Certificate]:
    return player.pupil_id, Certificate(
        name=player.pupil.private_name,
        animal=mascots.by_number(player.pupil_id),
        school=str(player.club.school),
        achievement=achievement,
        reason=reason,
    )
