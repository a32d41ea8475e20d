"""Decisions a second through the PettingZoo loop on one core, each with its observation and mask."""

import random
import time

import ghostlight


def decisions_per_second(seats: str, seconds: float = 10.0) -> float:
    environment = ghostlight.env(seats)
    chooser = random.Random(0)
    decisions = 0
    seed = 0
    start = time.process_time()
    while time.process_time() - start < seconds:
        environment.reset(seed=seed)
        seed += 1
        for _ in environment.agent_iter():
            observation, _, terminated, truncated, _ = environment.last()
            if terminated or truncated:
                environment.step(None)
            else:
                environment.step(chooser.choice(observation["action_mask"].nonzero()[0]))
                decisions += 1
    return decisions / (time.process_time() - start)


if __name__ == "__main__":
    for seats in ("all", "crew", "impostors", "crewmate"):
        print(f"{seats}: {decisions_per_second(seats):,.0f} decisions a second")
