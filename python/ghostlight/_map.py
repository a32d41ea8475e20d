"""Maps, and questions about their geometry."""

import json
import math
from collections.abc import Iterable, Sequence
from os import PathLike
from typing import Any, NamedTuple, TypeAlias

from . import _core

Path: TypeAlias = str | PathLike[str]
Point: TypeAlias = tuple[float, float]


class Vision(NamedTuple):
    """What an eye sees: the area in square units, and the outline with a vertex for each degree of an arc."""

    area: float
    polygon: list[Point]


def _point(pair: Sequence[float]) -> Point:
    x, y = pair
    return (x, y)


def _doors(closed: Iterable[str]) -> list[str]:
    return [closed] if isinstance(closed, str) else list(closed)


class Map:
    """A bundled map by name (such as `skeld`), a map file, or a map as `to_dict` gives it.

    In each query, `closed` lists the ids of the doors that are closed.
    """

    def __init__(self, source: Path | dict[str, Any] = "skeld") -> None:
        self._native = _core.Map.from_json(json.dumps(source)) if isinstance(source, dict) else _core.Map.load(source)

    def to_dict(self) -> dict[str, Any]:
        """The rooms, walls, doors, consoles and all else, as a map's file has them."""
        document: dict[str, Any] = json.loads(self._native.json())
        return document

    def save(self, path: Path) -> None:
        """Writes a file that the window opens: JSON if the name ends that way, and otherwise RON."""
        self._native.save(path)

    def sees(self, eye: Sequence[float], target: Sequence[float], closed: Iterable[str] = ()) -> bool:
        """Whether nothing blocks the line from an eye to a point."""
        return self._native.sees(_point(eye), _point(target), _doors(closed))

    def vision(self, eye: Sequence[float], radius: float = math.inf, closed: Iterable[str] = ()) -> Vision:
        """All that an eye sees within a radius."""
        return Vision(*self._native.vision(_point(eye), radius, _doors(closed)))

    def path(
        self, start: Sequence[float], end: Sequence[float], radius: float = 0.4, closed: Iterable[str] = ()
    ) -> list[Point]:
        """The shortest way that keeps `radius` from every wall, with both ends. Raises `Error` if there is none."""
        return self._native.path(_point(start), _point(end), radius, _doors(closed))

    def __reduce__(self) -> tuple[Any, ...]:
        return (Map, (self.to_dict(),))

    def __deepcopy__(self, _: object) -> "Map":
        return self

    def __repr__(self) -> str:
        return f"<ghostlight.Map {self.to_dict().get('name', '')!r}>"
