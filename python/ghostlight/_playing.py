"""Whole games."""

import json
import warnings
from collections.abc import Callable, Iterable, Mapping
from typing import Any, SupportsIndex

from . import _core
from ._game import Action, Game, Seats
from ._map import Map, Path
from ._result import Result
from ._setup import Params, Setup, Value, as_typed, checked_seed


def play(
    seed: int = 1,
    *,
    map: Map | Path = "skeld",
    preset: Path | None = None,
    params: Params | None = None,
    seats: Seats = "all",
    policy: Callable[[dict[str, Any]], Action] | None = None,
    record: Path | None = None,
) -> Result:
    """Plays one game to its end. `params` changes tunables after the preset, like `{"vision.crew_radius": 6}`.

    A `policy` plays `seats`: it is given each question as `Game.question` has it, and returns what `Game.apply` takes.
    With `record`, a recording is written there, even if the policy fails.
    """
    if policy is None and record is None:
        setup = Setup.of(map, preset, params)
        return Result(json.loads(_core.play(setup.map._native, setup.changes, checked_seed(seed))))
    game = Game(seed, seats if policy else [], map=map, preset=preset, params=params)
    try:
        while (result := game.result) is None:
            assert policy, "a game with no seats of yours plays straight to its end"
            game.apply(policy(game.question()))
        return result
    finally:
        if record is not None:
            game.save(record)


def sweep(
    seeds: range | int,
    vary: Mapping[str, Iterable[Value]] | None = None,
    *,
    map: Map | Path = "skeld",
    preset: Path | None = None,
    params: Params | None = None,
    jobs: int | None = None,
) -> list[Result]:
    """Plays every seed with every combination of the values in `vary`, on `jobs` threads or on all cores.

    The rows are those of `ghostlight sweep`, by setting and then by seed. A setting whose values conflict is
    skipped with a warning.
    """
    seeds = range(seeds) if isinstance(seeds, SupportsIndex) else seeds
    if not isinstance(seeds, range) or seeds.step != 1 or not seeds:
        raise _core.Error(f"the seeds must be a range that is not empty, in steps of 1, and not {seeds}")
    if jobs is not None and not 1 <= jobs < 2**16:
        raise _core.Error(f"jobs is from 1 to 65,535, and not {jobs}")
    setup = Setup.of(map, preset, params)
    axes = [
        f"{key}={values if isinstance(values, str) else ','.join(as_typed(value) for value in values)}"
        for key, values in (vary or {}).items()
    ]
    span = (checked_seed(seeds.start), checked_seed(seeds.stop))
    rows, skipped = _core.sweep(setup.map._native, setup.changes, axes, span, jobs)
    for note in skipped:
        warnings.warn(note, stacklevel=2)
    return [Result(json.loads(row)) for row in rows]
