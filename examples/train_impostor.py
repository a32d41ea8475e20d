"""Trains one impostor with CMA-ES, and compares it with a random one on seeds that it has never played.

    pip install ./python cma
    python examples/train_impostor.py

The policy is linear. Each kind of action, such as `kill` or `patrol`, has a weight for each of a few features.
"""

import argparse
import math
import multiprocessing

import cma
import ghostlight
import numpy as np
from numpy.typing import NDArray

GAMES_FOR_A_CANDIDATE = 30
UNSEEN_SEEDS = range(10**9, 10**9 + 1000)

ENV = ghostlight.env("impostor", shaping={"kill": 0.3})
KINDS, KIND_OF_ACTION = np.unique([name.split(":")[0] for name in ENV.action_names], return_inverse=True)
POSITION = {name: position for position, name in enumerate(ENV.observation_names)}
IN_VIEW = [position for name, position in POSITION.items() if name.endswith(".in_view")]
FEATURES = 4


def feature_of_actions(name: str) -> tuple[NDArray[np.int_], NDArray[np.bool_]]:
    """Where in an observation each action has a feature, and whether it has it at all."""
    names = [name.format(action=action, target=action.split(":")[-1]) for action in ENV.action_names]
    return np.array([POSITION.get(own, 0) for own in names]), np.array([own in POSITION for own in names])


DISTANCE, HAS_DISTANCE = feature_of_actions("{action}.distance")
PARTNER, HAS_TARGET = feature_of_actions("{target}.partner")


def play(weights: NDArray[np.float64], seed: int) -> tuple[float, bool]:
    """Gives the sum of the rewards, and whether the impostors won. With all weights 0, it plays at random."""
    bias, for_distance, for_crowd, for_partner = weights.reshape(FEATURES, -1)[:, KIND_OF_ACTION]
    noise = np.random.default_rng(seed)
    ENV.reset(seed=seed)
    total = 0.0
    while True:
        seen, reward, terminated, truncated, info = ENV.last()
        total += reward
        if terminated or truncated:
            return total, info["result"].winner == "impostors"
        values = seen["observation"]
        scores = bias + for_crowd * (values[IN_VIEW].sum() > 1) + noise.gumbel(size=len(bias))
        scores += 4 * for_distance * values[DISTANCE] * HAS_DISTANCE + for_partner * values[PARTNER] * HAS_TARGET
        ENV.step(np.where(seen["action_mask"], scores, -np.inf).argmax())


def loss(weights: NDArray[np.float64], seeds: range) -> float:
    return -sum(play(weights, seed)[0] for seed in seeds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--generations", type=int, default=30)
    generations = parser.parse_args().generations
    at_random = np.zeros(FEATURES * len(KINDS))
    search = cma.CMAEvolutionStrategy(at_random, 2.0, {"seed": 1, "verbose": -9})
    with multiprocessing.Pool() as pool:
        for generation in range(generations):
            seeds = range(generation * GAMES_FOR_A_CANDIDATE, (generation + 1) * GAMES_FOR_A_CANDIDATE)
            candidates = search.ask()
            search.tell(candidates, pool.starmap(loss, [(weights, seeds) for weights in candidates]))
        ours, theirs = (
            np.array([has_won for _, has_won in pool.starmap(play, [(weights, seed) for seed in UNSEEN_SEEDS])], float)
            for weights in (search.result.xfavorite, at_random)
        )
    interval = 1.96 * (ours - theirs).std(ddof=1) / math.sqrt(len(UNSEEN_SEEDS))
    print(f"The impostors win {ours.mean():.1%} with the trained policy, and {theirs.mean():.1%} with a random one.")
    print(f"The gain is {(ours - theirs).mean():.1%}, give or take {interval:.1%} (95%, paired, {len(ours)} seeds).")


if __name__ == "__main__":
    main()
