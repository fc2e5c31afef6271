"""Certificates for levels and placings, one A4 page each."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass

from django.utils.translation import gettext as _

from vuk_league.printing import imposition
from vuk_league.printing.layout import lay_out_blank
from vuk_league.printing.stamping import Picture, stamp


@dataclass(frozen=True)
class Certificate:
    name: str
    animal: str
    school: str
    achievement: str
    reason: str


def render_certificates(certificates: Iterable[Certificate], *, season: str, issuer: str) -> bytes:
    blank = lay_out_blank("printing/paper/certificate.html", {})
    common = {"season": _("%(season)s season") % {"season": season}, "issuer": issuer}
    return stamp(
        blank,
        ({**common, **asdict(each), "animal": Picture(each.animal)} for each in certificates),
        sides=imposition.reading_order(blank.page_count),
        title=_("Certificates %(season)s") % {"season": season},
    )
