"""Spreads a sweep over a Ray cluster, and writes the table that one `ghostlight sweep` would.

    pip install ./python ray        # on every machine
    python examples/ray_sweep.py --games 2000 -o cooldown.csv

It joins the cluster at RAY_ADDRESS, or else starts one on this machine. Ray plays the batch of a lost worker again.
"""

import argparse
import csv

import ghostlight
import ray

KEY = "kill.cooldown"
VALUES = [15, 25]
BATCH = 50


def play_batch(game_map: ghostlight.Map, value: int, seeds: range) -> list[ghostlight.Result]:
    return ghostlight.sweep(seeds, {KEY: [value]}, map=game_map, jobs=1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--map", default="skeld")
    parser.add_argument("--games", type=int, default=1000, help="for each value")
    parser.add_argument("-o", "--output", required=True)
    args = parser.parse_args()

    ray.init()
    # The map travels with the tasks, so the other machines need no copy of its file.
    game_map = ray.put(ghostlight.Map(args.map))
    remote_batch = ray.remote(max_retries=5)(play_batch)
    seeds = range(args.games)
    batches = [
        remote_batch.remote(game_map, value, seeds[at : at + BATCH]) for value in VALUES for at in seeds[::BATCH]
    ]
    rows = [row for batch in ray.get(batches) for row in batch]
    with open(args.output, "w", newline="", encoding="utf-8") as file:
        table = csv.DictWriter(file, list(rows[0]), lineterminator="\n")
        table.writeheader()
        for row in rows:
            # The command writes 15.0 as 15.
            table.writerow({**row, KEY: f"{row[KEY]:g}"})


if __name__ == "__main__":
    main()
