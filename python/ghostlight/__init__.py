"""An Among Us simulation with exact sight, for research on social deduction.

`play` and `sweep` play whole games, `Game` steps one, and `env` is a PettingZoo environment.
`TrainerEnv` and `SeatEnv` are the same in the shapes that standard trainers expect.
A seed gives the same game here as in the `ghostlight` program, whose window opens the recordings.
`Client` reports a game of your own to that program.
"""

from ._client import Client
from ._core import Error
from ._env import Env, env
from ._game import Game
from ._map import Map, Vision
from ._playing import play, sweep
from ._result import Result
from ._setup import load_preset, save_preset
from ._training import SeatEnv, TrainerEnv

__all__ = [
    "Client",
    "Env",
    "Error",
    "Game",
    "Map",
    "Result",
    "SeatEnv",
    "TrainerEnv",
    "Vision",
    "env",
    "load_preset",
    "play",
    "save_preset",
    "sweep",
]
