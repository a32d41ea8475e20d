"""What decides a game: a map, parameters and a seed."""

import functools
import json
import operator
from collections.abc import Mapping
from typing import NamedTuple, TypeAlias

from . import _core
from ._map import Map, Path

Value: TypeAlias = bool | int | float | str
Params: TypeAlias = Mapping[str, Value]


def as_typed(value: object) -> str:
    """A value as `--set` takes it."""
    return str(value).lower() if isinstance(value, bool) else str(value)


def _changes(params: Params | None) -> list[tuple[str, str]]:
    return [(key, as_typed(value)) for key, value in (params or {}).items()]


def load_preset(preset: Path = "default", params: Params | None = None) -> dict[str, Value]:
    """The value of every tunable in a bundled preset or a preset file, after the changes in `params`."""
    values: dict[str, Value] = json.loads(_core.load_params(preset, _changes(params)))
    return values


def save_preset(path: Path, params: Params) -> None:
    """Writes a preset that the window opens. Keys that are left out get their defaults."""
    _core.save_preset(path, _changes(params))


def checked_seed(seed: int) -> int:
    seed = operator.index(seed)
    if not 0 <= seed < 2**64:
        raise _core.Error(f"a seed is from 0 to 2**64 - 1, and not {seed}")
    return seed


@functools.cache
def _bundled_map(name: str) -> Map:
    return Map(name)


def preset_for(map: Map | Path, given: Path | None) -> Path | None:
    """The preset that is given, or else the one that a map's file names."""
    return given if given is not None or isinstance(map, Map) else _core.Map.preset_of(map)


class Setup(NamedTuple):
    """It names no file, so a pickle of it works on another machine."""

    map: Map
    changes: list[tuple[str, str]]

    @staticmethod
    def of(map: Map | Path, preset: Path | None, params: Params | None) -> "Setup":
        preset = preset_for(map, preset)
        if not isinstance(map, Map):
            map = _bundled_map(map) if map in ("skeld", "long-haul", "outpost", "vision-lab") else Map(map)
        return Setup(map, _changes(params if preset is None else load_preset(preset, params)))
