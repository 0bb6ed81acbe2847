"""Joins two tabs' changes to one JSON document."""

from typing import Any

_ABSENT: Any = object()


def merged(base: Any, ours: Any, theirs: Any) -> tuple[Any, bool]:
    """Both sets of changes from `base`, and whether any clashed. In a clash, ours stands.

    Tables merge by key, and so do lists whose items each have an `id` or a `name` of their own.
    """
    if ours == base:
        return theirs, False
    if theirs in (base, ours):
        return ours, False
    if _ABSENT in (ours, theirs):
        # One side has changed what the other deleted.
        return (theirs if ours is _ABSENT else ours), False
    if isinstance(ours, list) and isinstance(theirs, list):
        tables = [_by_identity(items) for items in ([] if base is _ABSENT else base, ours, theirs)]
        if None not in tables:
            table, clashed = merged(*tables)
            return list(table.values()), clashed
    if isinstance(ours, dict) and isinstance(theirs, dict):
        base = base if isinstance(base, dict) else {}
        parts = {
            key: merged(*(side.get(key, _ABSENT) for side in (base, ours, theirs)))
            for key in ours | theirs
        }
        table = {key: value for key, (value, _) in parts.items() if value is not _ABSENT}
        return table, any(clashed for _, clashed in parts.values())
    return ours, True


def _by_identity(items: Any) -> dict[str, Any] | None:
    if not isinstance(items, list) or not all(isinstance(item, dict) for item in items):
        return None
    table = {str(item.get("id") or item.get("name") or ""): item for item in items}
    return table if len(table) == len(items) and "" not in table else None
