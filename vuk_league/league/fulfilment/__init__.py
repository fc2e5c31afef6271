"""From a card earned to a card in the post."""

from vuk_league.league.fulfilment.marking import (
    Posting,
    note_groundless,
    pack_awards,
    post_awards,
    post_parcels,
    unpack_awards,
    unpost_awards,
)

__all__ = [
    "Posting",
    "note_groundless",
    "pack_awards",
    "post_awards",
    "post_parcels",
    "unpack_awards",
    "unpost_awards",
]
