"""Frame inventories: the roles that each frame may have."""

import os
from collections.abc import Iterable, Mapping

from ...errors import InputError
from ...files import StrPath
from .records import field, map_records

Inventory = dict[str, tuple[str, ...]]


def read_inventory(path: StrPath, *, encoding: str = "utf-8") -> Inventory:
    """Read Chinese FrameNet's `frame_info.json`.

    Parameters
    ----------
    path : str or Path
        The file, or "-" for standard input.
    encoding : str, default="utf-8"
        The file's encoding.

    Returns
    -------
    dict of str to tuple of str
        Each `frame_name`, with the `fe_name` of each of its roles.

    Examples
    --------
    >>> list(read_inventory("frame_info.json"))
    ['购买', '摄取', '制作']
    """
    inventory: Inventory = {}
    for name, roles in map_records(_decode, path, encoding):
        inventory[name] = tuple(dict.fromkeys([*inventory.get(name, ()), *roles]))
    return inventory


def _decode(record: object) -> tuple[str, list[str]]:
    name = field(record, "frame_name", str).strip()
    return name, [field(role, "fe_name", str).strip() for role in field(record, "fes", list)]


def as_inventory(inventory: object) -> Inventory | None:
    """An `inventory` parameter as a mapping."""
    if inventory is None:
        return None
    if isinstance(inventory, str | os.PathLike):
        return read_inventory(inventory)
    if isinstance(inventory, Mapping) and all(
        isinstance(roles, Iterable) and not isinstance(roles, str) for roles in inventory.values()
    ):
        return {name: tuple(sorted(roles)) for name, roles in inventory.items()}
    raise InputError(
        f"inventory must be a path, or map each frame to a list of roles; got {inventory!r:.60}."
    )
