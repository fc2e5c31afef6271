"""The signs of `results.signs` in plain words."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from vuk_league.results import signs
from vuk_league.results.signs import Ground, Sign


def in_words(sign: Sign) -> str:
    figures = {
        "count": sign.size,
        "out_of": sign.out_of,
        "days": len(sign.days),
        "peak": sign.peak,
        "wins": sign.otherwise.wins,
        "games": sign.otherwise.games,
        "a_day": signs.MAX_GAMES_A_DAY,
        "club_day": signs.MAX_CLUB_GAMES_A_DAY,
        "spell": signs.MAX_CLUB_GAMES_A_SPELL,
    }
    return " ".join(sentence % figures for sentence in _sentences(sign) if sentence)


def _sentences(sign: Sign) -> tuple[str, str]:
    days, is_compared = len(sign.days), sign.otherwise.games > 0
    match sign.ground:
        case Ground.CROWDED_DAY:
            return ngettext(
                "%(peak)s games on one day.", "Up to %(peak)s games a day, on %(days)s days.", days
            ), _("More than %(a_day)s hardly fit in a day.")
        case Ground.UNCONFIRMED:
            compared = _("Where there is a witness, the player won %(wins)s of %(games)s.")
            return (
                _("%(count)s wins out of the %(out_of)s games that no witness confirms."),
                compared if is_compared else _("Not one game has a witness."),
            )
        case Ground.CONTRADICTED:
            return _(
                "The opponents' booklets give another outcome to %(count)s of the %(out_of)s games "
                "that the player wrote down as won."
            ), ""
        case Ground.DENIED:
            return _(
                "The opponents' booklets lack or contradict %(count)s of %(out_of)s games."
            ), ""
        case Ground.STRANGERS:
            return _(
                "%(count)s wins over opponents from another county, or much younger ones, whose "
                "finished booklets never name this player."
            ), ""
        case Ground.FAR_AWAY:
            return _(
                "%(count)s wins over opponents from another county, none of whom has named this "
                "player so far."
            ), ""
        case Ground.FED:
            compared = _("Against everybody else the player won %(wins)s of %(games)s.")
            return ngettext(
                "%(count)s wins in %(out_of)s games with one opponent, who may be losing on "
                "purpose.",
                "%(count)s wins in %(out_of)s games with the same few opponents, who may be losing "
                "on purpose.",
                len(sign.opponents),
            ), compared if is_compared else _("The player has met nobody else.")
        case Ground.FULL_CLUB_DAYS:
            return ngettext(
                "On one day the club recorded %(peak)s games for each pupil who came.",
                "On %(days)s days the club recorded more than %(club_day)s games for each pupil "
                "who came, and up to %(peak)s.",
                days,
            ), ""
        case Ground.FULL_CLUB_WEEKS:
            return (
                _("Within four weeks the club recorded %(peak)s games for each pupil who came."),
                _("Even a club that meets every day seldom passes %(spell)s."),
            )
