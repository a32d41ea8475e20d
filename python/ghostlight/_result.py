"""How a game ended."""

from typing import Any


class Result(dict[str, Any]):
    """The fields of `ghostlight run --json`, as keys and as attributes.

    A list of them is a table that `pandas.DataFrame` takes. A sweep's also have the keys that it varied.
    """

    seed: int
    ticks: int
    winner: str
    cause: str
    kills: int
    meetings: int
    ejected_impostors: int
    ejected_crew: int
    tasks_done: int
    tasks_total: int
    hash: str
    built_in_turns: int
    outside_turns: int

    def __getattr__(self, name: str) -> Any:
        try:
            return self[name]
        except KeyError:
            raise AttributeError(f"a result has no {name!r}; it has {', '.join(self)}") from None
