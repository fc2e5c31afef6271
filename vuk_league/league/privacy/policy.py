"""The privacy notice and the retention time, which the organiser sets."""

from django.template import Context, Engine
from django.utils import translation
from django.utils.translation import gettext as _

from vuk_league.league import access
from vuk_league.league.access import Actor
from vuk_league.league.lock import write_lock
from vuk_league.league.models import League
from vuk_league.league.privacy.retention import MAX_SEASONS
from vuk_league.league.refusals import Refusal


def notice(league: League, language: str) -> str:
    """Plain text, in which `# ` starts a heading and `- ` an item of a list."""
    own = league.privacy_notice_en if language == "en" else league.privacy_notice_hu
    return own or default_notice(language)


def default_notice(language: str) -> str:
    source = Engine.get_default().get_template("privacy/default_notice.txt")
    with translation.override(language):
        return source.render(Context(autoescape=False)).strip()


@write_lock()
def set_policy(
    *, actor: Actor, notice_hu: str, notice_en: str, retention_seasons: int | None
) -> None:
    """A notice left empty, or as it came, goes on following the default."""
    access.require_organiser(actor)
    if retention_seasons is not None and not 1 <= retention_seasons <= MAX_SEASONS:
        raise Refusal(
            _("Keep pupils for 1 to %s seasons, or leave this empty.") % MAX_SEASONS,
            field="retention_seasons",
        )
    League.change(
        privacy_notice_hu=_own_text(notice_hu, "hu"),
        privacy_notice_en=_own_text(notice_en, "en"),
        retention_seasons=retention_seasons,
    )


def _own_text(text: str, language: str) -> str:
    text = "\n".join(text.strip().splitlines())
    return "" if text == default_notice(language) else text
