"""The league's own name and look, which pages, mail and paper carry."""

from collections.abc import Mapping, Sequence
from io import BytesIO

from django.core.validators import URLValidator
from django.utils.translation import gettext as _
from PIL import Image, ImageOps

from vuk_league.hungarian.text import tidy
from vuk_league.league import access, pictures
from vuk_league.league.access import Actor
from vuk_league.league.colours import read_colour
from vuk_league.league.lock import write_lock
from vuk_league.league.models import League, StoredPicture
from vuk_league.league.refusals import Refusal, refusing_invalid, required_text

MAX_LINKS = 6
MAX_LABEL_LENGTH = 40
MAX_URL_LENGTH = 500
LOGO_SIDE = 800
"""In pixels: 300 dpi at the largest size that paper has for it."""
_ICON_SIDE, _ICON_MARGIN = 512, 40
_PALE = 225
"""A logo with no darker grey than this cannot be seen on paper."""


@write_lock()
def set_branding(
    *,
    actor: Actor,
    texts: Mapping[str, str],
    colour: str,
    links: Sequence[tuple[str, str]],
    logo: bytes | None = None,
    remove_logo: bool = False,
) -> League:
    """`texts` go by the names of the league's columns. What is empty is the site's own again.

    `links` are labels with their addresses. The logo stays unless it is replaced or removed.
    """
    access.require_organiser(actor)
    league = League.get()
    for field, text in texts.items():
        lines = text.strip().splitlines() if field.startswith("introduction") else [text]
        setattr(league, field, "\n".join(map(tidy, lines)))
    league.colour = _colour(colour)
    league.links = [_link(n, *link) for n, link in enumerate(links) if "".join(link).strip()]
    if len(league.links) > MAX_LINKS:
        raise Refusal(_("At most %s links fit.") % MAX_LINKS)
    if logo is not None:
        league.logo = pictures.store_picture(logo, side=LOGO_SIDE, field="logo")
        league.icon = _icon(league.logo)
    elif remove_logo:
        league.logo = league.icon = None
    with refusing_invalid():
        league.clean_fields()
    league.save()
    pictures.drop_unused()
    return league


def _colour(text: str) -> str:
    if not text.strip():
        return ""
    if colour := read_colour(text):
        return colour
    raise Refusal(_("Give the colour's code, such as #1b5a80, or pick a colour."), field="colour")


def _link(number: int, label: str, url: str) -> dict[str, str]:
    label = required_text(
        label,
        field=f"label_{number}",
        limit=MAX_LABEL_LENGTH,
        missing=_("Give this link a text."),
        verbatim=True,
    )
    field, missing = f"url_{number}", _("Give this link a web address.")
    url = required_text(url, field=field, limit=MAX_URL_LENGTH, missing=missing, verbatim=True)
    with refusing_invalid(field=field):
        URLValidator(schemes=["http", "https"])(url)
    return {"label": label, "url": url}


def _icon(logo: StoredPicture) -> StoredPicture:
    """The logo on a white square, for a browser's tab and a phone's home screen."""
    room = _ICON_SIDE - 2 * _ICON_MARGIN
    pixels = ImageOps.contain(Image.open(BytesIO(logo.content)).convert("RGBA"), (room, room))
    icon = Image.new("RGBA", (_ICON_SIDE, _ICON_SIDE), "white")
    icon.alpha_composite(
        pixels, ((icon.width - pixels.width) // 2, (icon.height - pixels.height) // 2)
    )
    if not any(icon.convert("L").histogram()[:_PALE]):
        raise Refusal(
            _("This logo would not show on white paper. Choose its version for light backgrounds."),
            field="logo",
        )
    return pictures.store_image(icon)
