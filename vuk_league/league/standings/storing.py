from collections.abc import Sequence
from typing import Any, TypeVar

from django.db.models import Model, QuerySet

M = TypeVar("M", bound=Model)


def store_changes(
    stored: QuerySet[M], fresh: dict[int, dict[str, Any]], *, key: str, fields: Sequence[str]
) -> list[int]:
    """Write those of the `fresh` rows that are new or differ, and return their keys."""
    before = {row[0]: row[1:] for row in stored.values_list(key, *fields)}
    changed = [
        identity
        for identity, values in fresh.items()
        if before.get(identity) != tuple(values[field] for field in fields)
    ]
    stored.model._default_manager.bulk_create(
        [stored.model(**{key: identity}, **fresh[identity]) for identity in changed],
        batch_size=1000,
        update_conflicts=True,
        unique_fields=[key],
        update_fields=fields,
    )
    return changed
