"""Which of the site's animal drawings goes on a child's papers."""

from vuk_league.league.models import Pupil

# Each drawing with the aliases' animals that it can stand for.
LIKENESSES = {
    "bear": {"Medve", "Panda", "Koala"},
    "deer": {"Szarvas", "Őz", "Zerge", "Muflon"},
    "fox": {"Róka"},
    "hare": {"Nyúl"},
    "hedgehog": {"Sün"},
    "lynx": {"Hiúz", "Vadmacska", "Párduc", "Tigris", "Oroszlán", "Gepárd", "Jaguár", "Puma"},
    "owl": {"Bagoly", "Kuvik", "Sas", "Sólyom", "Héja", "Vércse"},
    "wolf": {"Farkas"},
}


def by_number(number: int) -> str:
    return _path(list(LIKENESSES)[number % len(LIKENESSES)])


def by_alias(pupil: Pupil) -> str:
    """Only for paper that shows the alias anyway: beside a name, it would be a clue."""
    words = set(pupil.alias.split())
    like = [drawing for drawing, animals in LIKENESSES.items() if animals & words]
    return _path(like[0]) if like else by_number(pupil.code)


def _path(drawing: str) -> str:
    return f"img/animals/{drawing}.svg"
