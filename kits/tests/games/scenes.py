"""The scenes that test_clients.py describes: scenes.py SCENE PORT"""

import itertools
import math
import sys
import time
import types

import ghostlight

settings = types.SimpleNamespace(sight=160.0, lives=3)


def short(debug):
    debug.frame(0, [{"id": "a", "at": (1088, 256)}], task_bar=0.5)
    lost = {"id": "a", "at": (math.nan, 0), "values": {"speed": math.inf, "fuel": 2}}
    debug.frame(0.5, [lost, {"id": "b", "at": [1120, 256], "sees": {"a"}}])
    debug.frame(math.nan)
    debug.frame(0.5, [{"id": "a", "thought": "x" * (17 << 20)}])
    debug.event(0.5, "kill", killer="a", victim="b")


def rematch(debug):
    debug.frame(9, [{"id": "a", "at": (1088, 256)}])
    debug.new_game(name="Second")
    debug.frame(0, [{"id": "b", "at": (1120, 256)}])


def tuned(debug):
    debug.frame(0, [{"id": "b", "at": (1120, 256), "values": {"fuel": 2}}], {"task_bar": 0.5})
    debug.frame(0, [{"id": "b", "values": {"ammo": 5}}])
    sight = 160
    for count in itertools.takewhile(lambda _: settings.lives > 0, itertools.count(1)):
        if debug.should_run():
            debug.frame(count / 100, [{"id": "a", "at": (1088, 256), "radius": settings.sight}])
        if sight != settings.sight:
            sight = settings.sight
            print(f"sight {sight:g}")
        time.sleep(0.01)


def flood(debug):
    for count in range(600):
        debug.frame(count, [{"id": "a", "thought": "x" * 100_000}], {"task_bar": 0.5} if count == 300 else {})
    print("flooded")
    while settings.lives > 0:
        debug.poll()
        time.sleep(0.01)


def on_map(message):
    print("segments", len(message["sight_segments"]))


with ghostlight.Client(name="Test", scale=32, steps=True, port=int(sys.argv[2]), on_map=on_map) as client:
    client.bind("vision.crew_radius", settings, "sight")
    client.bind("my.lives", settings, "lives", range=(0, 9), help="The game ends at 0.")
    globals()[sys.argv[1]](client)
print("done")
