"""A question to the demo teacher, which a visitor can answer and then read at the desk."""

from vuk_league.league.models import Club, Season, User
from vuk_league.league.review.inquiries import ask_club

QUESTION = "Feltűnően sok a győzelem ebben a füzetben. Ön is látta ezeket a játszmákat?"


def add_inquiry(*, organiser: User, club: Club, season: Season) -> None:
    player = club.players.filter(season=season).earliest("pk")
    ask_club(actor=organiser, entry=player, question=QUESTION)
