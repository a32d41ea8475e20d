"""The PettingZoo environment."""

import copy
import secrets
from collections.abc import Mapping
from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from ._core import Error
from ._game import Action, Game, Observation, Seats, seat_list
from ._map import Map, Path
from ._setup import Params, Setup, load_preset, preset_for

# In the order in which the engine counts them.
SHAPING_KEYS = ("task", "kill", "death", "ejection")

# These seats go to other colours with each seed.
SIDES = {"crew", "impostors", "crewmate", "impostor"}


class Env(AECEnv):  # type: ignore[misc]
    """What `env` makes. Its agents are named for their colours, and `game` is the episode that is under way."""

    metadata: ClassVar[dict[str, Any]] = {
        "name": "ghostlight_v0",
        "render_modes": ["rgb_array", "ansi"],
        "is_parallelizable": False,
        "render_fps": 4,
    }

    def __init__(
        self,
        seats: Seats = "all",
        *,
        map: Map | Path = "skeld",
        preset: Path | None = None,
        params: Params | None = None,
        shaping: Mapping[str, float] | None = None,
        render_mode: str | None = None,
    ) -> None:
        super().__init__()
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise Error(f"there is no render_mode {render_mode!r}; use 'rgb_array' or 'ansi'")
        for key in shaping or {}:
            if key not in SHAPING_KEYS:
                raise Error(f"there is no shaping {key!r}; use {', '.join(SHAPING_KEYS)}")
        self.render_mode = render_mode
        self._weights = [shaping.get(key, 0.0) for key in SHAPING_KEYS] if shaping else []
        self._seats = seat_list(seats)
        if not self._seats:
            raise Error("an environment needs at least one seat")
        preset = preset_for(map, preset)
        self._map = Setup.of(map, preset, None).map
        self._params = dict(params or {}) if preset is None else load_preset(preset, params)
        self._next_seed = secrets.randbits(63)
        self.game = Game(0, self._seats, map=self._map, params=self._params)
        by_side = any(seat.strip().lower() in SIDES for seat in self._seats)
        self.possible_agents = self.game._native.players() if by_side else self.game.seats
        self.action_names = self.game.action_names
        self.observation_names = self.game.observation_names
        self.action_spaces: dict[str, spaces.Space[Any]] = {}
        self.observation_spaces: dict[str, spaces.Space[Any]] = {}
        for agent in self.possible_agents:
            self.action_spaces[agent] = spaces.Discrete(len(self.action_names))
            self.observation_spaces[agent] = spaces.Dict(
                observation=spaces.Box(-1, 1, (len(self.observation_names),), np.float32),
                action_mask=spaces.Box(0, 1, (len(self.action_names),), np.int8),
            )
        self.agents: list[str] = []

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: Mapping[str, Any] | None = None) -> None:
        """Starts the game of a seed. Without one, it is the seed after the last, or at first a random one."""
        self.game = Game(self._next_seed if seed is None else seed, self._seats, map=self._map, params=self._params)
        self._next_seed = (self.game.seed + 1) % 2**64
        self.agents = self.game.seats
        self.agent_selection = self.game.turn or self.agents[0]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self._shaped = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}

    def observe(self, agent: str) -> Observation:
        return self.game.observe(agent)

    def step(self, action: Action | None) -> None:
        """Takes what `Game.apply` takes. A dead player goes on as a ghost, so all agents end with the game."""
        if not self.agents:
            raise Error("no episode is under way; call reset")
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        if action is None:
            raise Error(f"{agent} has to act; None is only for an agent whose game is over")
        self.game.apply(action)
        self._cumulative_rewards[agent] = 0.0
        if self._weights:
            self._reward_progress()
        turn = self.game.turn
        if turn is None:
            self._reward_result()
        else:
            self.agent_selection = turn
        if self._weights or turn is None:
            self._accumulate_rewards()

    def _reward_progress(self) -> None:
        for agent in self.agents:
            total = sum(weight * count for weight, count in zip(self._weights, self.game._native.progress(agent)))
            self.rewards[agent] = total - self._shaped[agent]
            self._shaped[agent] = total

    def _reward_result(self) -> None:
        result = self.game.result
        assert result is not None
        for agent in self.agents:
            self.infos[agent] = {"result": result}
            if result.winner == "none":
                self.truncations[agent] = True
            else:
                self.terminations[agent] = True
                has_won = (result.winner == "impostors") == self.game._native.is_impostor(agent)
                self.rewards[agent] += 1.0 if has_won else -1.0

    def text(self) -> str:
        """The selected agent's question and choices, as a prompt for a language model."""
        return self.game.text()

    def render(self) -> NDArray[np.uint8] | str | None:
        if self.render_mode == "ansi":
            return self.text() if self.game.turn else str(self.game.result)
        return self.game.draw() if self.render_mode == "rgb_array" else None

    def save(self, path: Path) -> None:
        """Writes the episode so far as a recording that the window opens."""
        self.game.save(path)

    def clone(self) -> "Env":
        """An independent environment at the same moment, for search. It shares only the spaces and the names."""
        shared = (self.action_spaces, self.observation_spaces, self.action_names, self.observation_names)
        return copy.deepcopy(self, {id(part): part for part in shared})

    def close(self) -> None:
        """There is nothing to free."""


def env(
    seats: Seats = "all",
    *,
    map: Map | Path = "skeld",
    preset: Path | None = None,
    params: Params | None = None,
    shaping: Mapping[str, float] | None = None,
    render_mode: str | None = None,
) -> Env:
    """A PettingZoo AEC environment in which `seats` learn, and built-in agents play the rest.

    Seats are named as for `Game`. `params` also chooses the built-in agents, as in `{"agents.impostors": "framer"}`.
    The reward is 1 for a win and -1 for a loss. `shaping` adds its weight for each `task` stage and `kill` of the
    agent's own, for its `death`, and for each `ejection` of an opponent.
    """
    return Env(seats, map=map, preset=preset, params=params, shaping=shaping, render_mode=render_mode)
