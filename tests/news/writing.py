"""Posts and letters, made through the real use cases."""

from vuk_league.league.access import SHELL
from vuk_league.league.models import Season
from vuk_league.league.models.fields import new_public_id
from vuk_league.league.news import deliveries, letters, posts
from vuk_league.league.news.wording import NamesPupils


def make_post(title="Döntő", text="Májusban lesz.", *, publish=True):
    """Whatever is asked about names is answered with yes."""
    post = {"public_id": new_public_id(), "title": title, "text": text, "publish": publish}
    try:
        return posts.save_post(actor=SHELL, **post)
    except NamesPupils as question:
        return posts.save_post(actor=SHELL, names_seen=question.seen, **post)


def make_draft(subject="Tavaszi forduló", text="Kedves Kollégák!", group="all", **more):
    return letters.save_letter(
        actor=SHELL,
        public_id=new_public_id(),
        subject=subject,
        text=text,
        group=group,
        season=Season.objects.current(),
        **more,
    )


def send(letter):
    seen = letters.fingerprint(letter, letters.audience_of(letter))
    letters.send_letter(actor=SHELL, letter=letter, seen=seen)
    letter.refresh_from_db()
    return letter


def outcomes(letter):
    return dict(deliveries.records().filter(letter=letter).values_list("mailbox__email", "outcome"))
