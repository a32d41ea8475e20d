"""The environment in the shapes that standard trainers expect."""

from typing import Any, ClassVar

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from ._core import Error
from ._env import SIDES, Env
from ._game import Seats, seat_list

Vector = NDArray[np.float32]


class TrainerEnv(AECEnv):  # type: ignore[misc]
    """`Env` with the same agents in every game, a `Box` observation, and the mask in `info["action_mask"]`.

    Seats that are given by side are named `crew_0`, `impostor_0` and so on; `colours` says who they are in this game.
    An action that the mask forbids does nothing: it waits, passes or skips. `options` are those of `env`.
    """

    metadata: ClassVar[dict[str, Any]] = Env.metadata

    def __init__(self, seats: Seats = "all", **options: Any) -> None:
        super().__init__()
        by_side = {seat.strip().lower() in SIDES for seat in seat_list(seats)}
        if len(by_side) > 1:
            raise Error("give all seats by side or all by colour, so that every game has the same agents")
        self._by_side = True in by_side
        self.inner = Env(seats, **options)
        self.render_mode = self.inner.render_mode
        self.action_names = self.inner.action_names
        self.observation_names = self.inner.observation_names
        self._idle_actions = [self.action_names.index(name) for name in ("wait", "pass", "skip")]
        self._name_seats()
        self.possible_agents = list(self.colours)
        self.agents: list[str] = []
        self.action_spaces = {agent: spaces.Discrete(len(self.action_names)) for agent in self.colours}
        shape = (len(self.observation_names),)
        self.observation_spaces = {agent: spaces.Box(-1, 1, shape, np.float32) for agent in self.colours}

    def _name_seats(self) -> None:
        game = self.inner.game
        impostors = [seat for seat in game.seats if game._native.is_impostor(seat)]
        crew = [seat for seat in game.seats if seat not in impostors]
        names = [f"crew_{n}" for n in range(len(crew))] + [f"impostor_{n}" for n in range(len(impostors))]
        pairs = zip(names, crew + impostors, strict=True) if self._by_side else zip(game.seats, game.seats, strict=True)
        self.colours = dict(pairs)

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        self.inner.reset(seed)
        self._name_seats()
        self._follow_inner()

    def observe(self, agent: str) -> Vector:
        return self.inner.observe(self.colours[agent])["observation"]

    def step(self, action: int | None) -> None:
        if action is not None and self.agents and 0 <= action < len(self.action_names):
            mask = self.infos[self.agent_selection]["action_mask"]
            action = next((own for own in (int(action), *self._idle_actions) if mask[own]), action)
        self.inner.step(action)
        self._follow_inner()

    def _follow_inner(self) -> None:
        inner = self.inner
        left = {agent: colour for agent, colour in self.colours.items() if colour in inner.agents}
        self.agents = list(left)
        self.rewards, self._cumulative_rewards, self.terminations, self.truncations = (
            {agent: by_colour[colour] for agent, colour in left.items()}
            for by_colour in (inner.rewards, inner._cumulative_rewards, inner.terminations, inner.truncations)
        )
        self.infos: dict[str, dict[str, Any]] = {}
        for agent, colour in left.items():
            is_asked = colour == inner.game.turn
            mask = inner.observe(colour)["action_mask"] if is_asked else np.zeros(len(self.action_names), np.int8)
            self.infos[agent] = {**inner.infos[colour], "action_mask": mask}
            if colour == inner.agent_selection:
                self.agent_selection: str = agent

    def render(self) -> NDArray[np.uint8] | str | None:
        return self.inner.render()

    def close(self) -> None:
        """There is nothing to free."""


class SeatEnv(gymnasium.Env[Vector, int]):
    """A Gymnasium environment for one seat, with the observations and actions of `TrainerEnv`.

    `seat` is `impostor`, `crewmate`, a colour or a number, and `options` are those of `env`.
    """

    metadata = Env.metadata

    def __init__(self, seat: str | int = "impostor", render_mode: str | None = None, **options: Any) -> None:
        self._env = TrainerEnv(seat, render_mode=render_mode, **options)
        if len(self._env.possible_agents) != 1:
            raise Error(f"{seat!r} is more than one seat; use 'impostor', 'crewmate' or a colour")
        self._agent = self._env.possible_agents[0]
        self.render_mode = render_mode
        self.action_names = self._env.action_names
        self.observation_names = self._env.observation_names
        self.action_space = self._env.action_space(self._agent)
        self.observation_space = self._env.observation_space(self._agent)

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Vector, dict[str, Any]]:
        """Starts the game of a seed. Without one, the seed is drawn, so that copies of the environment differ."""
        super().reset(seed=seed)
        self._env.reset(int(self.np_random.integers(2**63)) if seed is None else seed)
        return self._env.observe(self._agent), self._env.infos[self._agent]

    def step(self, action: int) -> tuple[Vector, float, bool, bool, dict[str, Any]]:
        self._env.step(action)
        observation, reward, terminated, truncated, info = self._env.last()
        return observation, reward, terminated, truncated, info

    def action_masks(self) -> NDArray[np.bool_]:
        """The mask, under the name that sb3-contrib asks for."""
        mask: NDArray[np.bool_] = self._env.infos[self._agent]["action_mask"] == 1
        return mask

    def render(self) -> Any:
        return self._env.render()

    def save(self, path: str) -> None:
        """Writes the episode so far as a recording that the window opens."""
        self._env.inner.save(path)


gymnasium.register("ghostlight/Seat-v0", entry_point="ghostlight:SeatEnv")
