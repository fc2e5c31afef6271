"""Animal aliases, under which children appear in public. They are drawn, so they tell nothing."""

import secrets

from vuk_league.league.chunks import chunks
from vuk_league.league.models import Pupil

ADJECTIVES = """
    Fürge Bátor Ravasz Vidám Okos Gyors Erős Éber Bölcs Merész Ügyes Büszke Nyugodt Kíváncsi
    Serény Villámgyors Szemfüles Leleményes Kitartó Hűséges Játékos Csendes Vakmerő Derék Jókedvű
    Talpraesett Rettenthetetlen Furfangos Szelíd Nemes Daliás Fáradhatatlan Lelkes Élénk Hős
    Arany Ezüst Erdei Hegyi Pusztai Északi Hajnali Éjjeli Viharos Napfényes Vándor Titokzatos Szabad
""".split()  # noqa: SIM905
ANIMALS = """
    Hiúz Róka Farkas Medve Szarvas Őz Vidra Hód Borz Sün Mókus Nyúl Nyest Hermelin Pele Zerge
    Muflon Bölény Vadmacska Sas Sólyom Bagoly Héja Holló Daru Gólya Kócsag Hattyú Fecske Cinege
    Harkály Jégmadár Pacsirta Rigó Kuvik Vércse Gyík Teknős Szalamandra Pisztráng Csuka Delfin
    Fóka Párduc Tigris Oroszlán Gepárd Jaguár Puma Panda Koala Kenguru Zebra Pingvin Kolibri Sirály
""".split()  # noqa: SIM905


def new_aliases(count: int) -> list[str]:
    aliases: set[str] = set()
    highest = 99
    while missing := count - len(aliases):
        drawn = {_draw(highest) for _ in range(missing)} - aliases
        for chunk in chunks(list(drawn)):
            drawn -= set(Pupil.objects.filter(alias__in=chunk).values_list("alias", flat=True))
        aliases |= drawn
        if len(drawn) * 4 < missing:
            highest = min(highest * 2, 9999)
    return list(aliases)


def _draw(highest: int) -> str:
    number = secrets.randbelow(highest) + 1
    return f"{secrets.choice(ADJECTIVES)} {secrets.choice(ANIMALS)} {number}"
