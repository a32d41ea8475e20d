"""Trains one impostor with MaskablePPO, and tests it against a random one on unseen seeds.

pip install sb3-contrib
python examples/train_impostor.py [STEPS]
"""

import sys
from collections.abc import Callable
from typing import Any

import ghostlight
import numpy as np
import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.env_util import make_vec_env

TEST_SEEDS = range(1000)

Policy = Callable[[Any, Any], int]


def wins(policy: Policy) -> Any:
    """For each test seed, whether the impostors win with that policy in one of their seats."""
    env = ghostlight.SeatEnv("impostor")
    won = []
    for seed in TEST_SEEDS:
        observation, info = env.reset(seed=seed)
        while "result" not in info:
            observation, _, _, _, info = env.step(policy(observation, env.action_masks()))
        won.append(info["result"].winner == "impostors")
    return np.array(won, dtype=float)


def main() -> None:
    torch.set_num_threads(1)
    # These seeds are far from the test's. A kill earns a little, since wins are rare at first.
    envs = make_vec_env(lambda: ghostlight.SeatEnv("impostor", shaping={"kill": 0.3}), n_envs=16, seed=1_000_000)
    model = MaskablePPO("MlpPolicy", envs, n_steps=256, batch_size=512, n_epochs=4, learning_rate=1e-3, seed=1_000_000)
    model.learn(int(sys.argv[1]) if len(sys.argv) > 1 else 300_000)

    chance = np.random.default_rng(0)
    trained = wins(lambda observation, mask: int(model.predict(observation, action_masks=mask)[0]))
    at_random = wins(lambda _, mask: int(chance.choice(np.flatnonzero(mask))))
    gain = trained - at_random
    margin = 1.96 * gain.std() / np.sqrt(len(gain))
    print(f"The impostors win {trained.mean():.1%} of {len(gain)} games, against {at_random.mean():.1%} at random.")
    print(f"That is a gain of {100 * gain.mean():.1f} points, give or take {100 * margin:.1f}.")


if __name__ == "__main__":
    main()
