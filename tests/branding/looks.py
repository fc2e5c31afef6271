from tests.pictures import drawing
from vuk_league.league.access import SHELL
from vuk_league.league.branding import set_branding

NAME = "Bagoly <b>Kupa</b> & Társai"
RED = "#c01818"
LINK = ("Our <shop>", "https://bolt.example.hu/?a=1&b=2")


def brand(*, actor=SHELL, colour=RED, links=(LINK,), logo=None, remove_logo=False, **texts):
    return set_branding(
        actor=actor,
        texts={"name_hu": NAME} | texts,
        colour=colour,
        links=links,
        logo=None if remove_logo else logo or drawing(colour="navy"),
        remove_logo=remove_logo,
    )
