"""Moving everything that refers to one record over to another, as a merge does."""

from collections.abc import Collection

from django.db import models

from vuk_league.league import access
from vuk_league.league.access import Actor


def repoint(
    actor: Actor, old: models.Model, new: models.Model, but: Collection[type[models.Model]] = ()
) -> None:
    """Whatever points at `old`, in any table, comes to point at `new`. History stays as it was."""
    for relation in old._meta.get_fields(include_hidden=True):
        if not isinstance(relation, models.ManyToOneRel):
            continue
        model, column = relation.field.model, relation.field.name
        if model in but or hasattr(model, "history_type"):
            continue
        pointing = model._base_manager.filter(**{column: old})
        if hasattr(model, "history"):
            for record in pointing:
                access.save_as(actor, record, **{column: new})
        else:
            pointing.update(**{column: new})
