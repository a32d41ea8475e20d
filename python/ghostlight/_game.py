"""One game, stepped by its caller."""

import json
import operator
from collections.abc import Iterable, Mapping
from typing import Any, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._map import Map, Path
from ._result import Result
from ._setup import Params, Setup, checked_seed

Action: TypeAlias = SupportsIndex | str | Mapping[str, Any]
Seats: TypeAlias = str | int | Iterable[str | int]
Observation: TypeAlias = dict[str, NDArray[Any]]

# The names of the actions that make a claim start with one of these. The protocol has no id for them.
CLAIM_ACTIONS = ("charge_", "vouch:", "saw:", "was_at:")


def seat_list(seats: Seats) -> list[str]:
    names = [str(seats)] if isinstance(seats, (str, int)) else [str(seat) for seat in seats]
    return ["crew", "impostors"] if "all" in names else names


def _number(action: SupportsIndex) -> int:
    number = operator.index(action)
    if not 0 <= number < 2**31:
        raise _core.Error(f"there is no action {number}")
    return number


class Game:
    """A game in which you answer for `seats`, and built-in agents play the rest.

    A seat is a colour, a number from 1, `crew`, `impostors`, `all`, or `crewmate` or `impostor` for one player of
    that side. The game always stands at a question for one of them, or at its end. It can be copied and pickled.
    """

    def __init__(
        self,
        seed: int = 1,
        seats: Seats = "all",
        *,
        map: Map | Path = "skeld",
        preset: Path | None = None,
        params: Params | None = None,
    ) -> None:
        self._setup = Setup.of(map, preset, params)
        self.seed = checked_seed(seed)
        self._native = _core.Episode(self._setup.map._native, self._setup.changes, self.seed, seat_list(seats))

    @property
    def seats(self) -> list[str]:
        """The colours of the players that you answer for."""
        return self._native.seats()

    @property
    def turn(self) -> str | None:
        """The colour of the player who has to decide, or `None` once the game is over."""
        return self._native.turn()

    @property
    def tick(self) -> int:
        """The game's time, at 60 ticks to a second."""
        return self._native.tick()

    @property
    def result(self) -> Result | None:
        """`None` until the game is over."""
        text = self._native.result()
        return None if text is None else Result(json.loads(text))

    @property
    def action_names(self) -> list[str]:
        """What each action's number stands for."""
        return self._native.action_names()

    @property
    def observation_names(self) -> list[str]:
        """What each number of an observation stands for."""
        return self._native.observation_names()

    def question(self) -> dict[str, Any]:
        """The open question, as the agents' protocol has it: what the player perceived and knows, and its choices."""
        text = self._native.question()
        if text is None:
            raise _core.Error("the game is over")
        question: dict[str, Any] = json.loads(text)
        return question

    def text(self) -> str:
        """The open question and its choices as a prompt. It does not repeat the news of earlier ones."""
        question = self.question()
        choices = (f"{choice['id']} ({choice['text']})" for choice in question["choices"])
        return "\n".join([question["account"], "Choices:", *choices])

    def observe(self, seat: str) -> Observation:
        """What a seat knows, as `observation`, and its legal actions, as `action_mask`."""
        values, mask = self._native.observe(seat)
        return {"observation": np.frombuffer(values, np.float32), "action_mask": np.frombuffer(mask, np.int8)}

    def apply(self, action: Action) -> None:
        """Answers the open question, and plays on to the next. An illegal action raises `Error` and changes nothing.

        An action is its number, a choice's id, `"built_in"` to leave the turn to the built-in agent, or a dict with
        one of those as `choice` and any of `reasoning`, `scores`, `suspicions`, `speech` and `claims`.
        """
        if isinstance(action, (str, Mapping)):
            answer = self._spelt_out({"choice": action} if isinstance(action, str) else action)
            self._native.answer(json.dumps(answer, default=lambda value: value.tolist()))
        else:
            self._native.act(_number(action))

    def _spelt_out(self, action: Mapping[str, Any]) -> dict[str, Any]:
        """With the protocol's ids in place of numbers."""
        answer = dict(action)
        choice = answer.get("choice")
        if isinstance(choice, str) and choice.startswith(CLAIM_ACTIONS) and choice in self.action_names:
            choice = self.action_names.index(choice)
        if isinstance(choice, SupportsIndex):
            meant = json.loads(self._native.spell_out(_number(choice)))
            answer.update(choice=meant["choice"], claims=meant["claims"] + list(answer.get("claims") or []))
        scores = answer.get("scores")
        if scores is not None and not isinstance(scores, Mapping):
            if len(scores) != len(self.action_names):
                raise _core.Error(f"there are {len(scores)} scores for {len(self.action_names)} actions")
            offered = {choice["id"] for choice in self.question()["choices"]}
            named = zip(self.action_names, scores, strict=True)
            answer["scores"] = {name: score for name, score in named if name in offered and np.isfinite(score)}
        return answer

    def save(self, path: Path) -> None:
        """Writes the game so far as a recording, in which the window shows your reasoning, scores and suspicions."""
        self._native.save(path)

    def draw(self, size: tuple[int, int] = (960, 540), seat: str | None = None) -> NDArray[np.uint8]:
        """A picture of the whole map, or of what one seat sees, as an array of height by width by RGB."""
        if min(size) < 1:
            raise _core.Error(f"a picture cannot be {size} pixels")
        return np.frombuffer(self._native.draw(size, seat), np.uint8).reshape(size[1], size[0], 3)

    def clone(self) -> "Game":
        """An independent game, for trying an action out. It holds the true roles, whoever's turn it is."""
        twin = object.__new__(Game)
        twin.__dict__.update(self.__dict__, _native=self._native.copy())
        return twin

    __copy__ = clone

    def __deepcopy__(self, _: object) -> "Game":
        return self.clone()

    def __getstate__(self) -> tuple[Setup, int, str]:
        return (self._setup, self.seed, self._native.log())

    def __setstate__(self, state: tuple[Setup, int, str]) -> None:
        self._setup, self.seed, log = state
        self._native = _core.Episode.from_log(self._setup.map._native, self._setup.changes, self.seed, log)
