"""Two posts, and a letter to the clubs."""

from vuk_league.league.models import Letter, Season, User
from vuk_league.league.models.fields import new_public_id
from vuk_league.league.news import letters, posts

_POSTS = {
    "Elindult az új évad": """Idén is várjuk a csapatokat és az egyéni versenyzőket.

- Hatodik osztályig **négyfős csapatok** neveznek.
- Hetediktől mindenki **egyénileg** indul.

Aki még sosem játszott, [itt megtanulhatja](/learn/).""",
    "Úton vannak az első jutalomkártyák": """Postára adtuk az első csomagokat. \
Ha a te kártyád még nincs köztük, nézd meg, [hány pont kell hozzá](/scoring/).""",
}
_LETTER = """Kedves Kollégák!

A betelt füzetekkel nem kell megvárni a határidőt: amint megérkeznek, a játszmák felkerülnek \
a ranglistára, és postázzuk a jutalomkártyákat.

Köszönettel:
Minta Szervező"""


def add_news(*, organiser: User, season: Season) -> None:
    for title, text in _POSTS.items():
        posts.save_post(
            actor=organiser, public_id=new_public_id(), title=title, text=text, publish=True
        )
    letter = letters.save_letter(
        actor=organiser,
        public_id=new_public_id(),
        subject="A betelt füzetek már most jöhetnek",
        text=_LETTER,
        group=Letter.Group.ENTERED,
        season=season,
    )
    seen = letters.fingerprint(letter, letters.audience_of(letter))
    letters.send_letter(actor=organiser, letter=letter, seen=seen)
