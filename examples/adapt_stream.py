"""Adapts a game that already streams its state, in a shape of its own, to Ghostlight.

The game is darkmatter2222/Agentic-Among-Us-, whose server streams to its page. It needs no change:

    ghostlight import skeld-traced.json -o skeld.ron
    ghostlight --listen --map skeld.ron &
    python3 examples/adapt_stream.py ws://127.0.0.1:4000/ws/state

A saved stream has one message a line, and may be compressed:

    python3 examples/adapt_stream.py stream.jsonl.xz -o trace.jsonl.gz
    ghostlight audit trace.jsonl.gz --map skeld.ron

For another game, rewrite `player_of`, `world_of` and the types of message in `Adapter`.
"""

import argparse
import gzip
import json
import lzma
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from ghostlight import Client
from websockets.exceptions import WebSocketException
from websockets.sync.client import connect

# The same as `ghostlight import` takes for this game's maps. Both keep the origin, and y grows downward.
PIXELS_PER_UNIT = 32
ROLES = {"CREWMATE": "crew", "IMPOSTOR": "impostor"}
# A dead agent lies still, and is among the bodies.
STATES = {"ALIVE": "alive", "DEAD": "gone", "GHOST": "ghost"}

Json = dict[str, Any]


def place(point: Json) -> list[float]:
    # Not rounded: agents stand right against walls, and rounding would put some inside.
    return [point["x"], point["y"]]


def introduction_of(agent: Json) -> Json:
    """A snapshot's agent as a player of `hello`."""
    return {"id": agent["id"], "name": agent["name"], "color": f"#{agent['color']:06X}", "role": ROLES[agent["role"]]}


def player_of(agent: Json) -> Json:
    """Those fields of a frame's player that the agent holds."""
    # An update nests what a snapshot has at the top.
    agent = {**agent, **agent.get("movement", {}), **agent.get("aiState", {})}
    fields: dict[str, tuple[str, Callable[[Any], object]]] = {
        "at": ("position", place),
        "path": ("path", lambda path: [place(point) for point in path]),
        "state": ("playerState", STATES.get),
        "radius": ("visionRadius", float),
        "sees": ("visibleAgentIds", sorted),
        "thought": ("currentThought", lambda thought: thought or ""),
        "suspicions": ("suspicionLevels", lambda levels: {other: level / 100 for other, level in levels.items()}),
    }
    return {ours: convert(agent[theirs]) for ours, (theirs, convert) in fields.items() if theirs in agent}


def world_of(payload: Json) -> Json:
    """Those fields of a frame, besides its players, that the payload holds."""
    world: Json = {}
    if "taskProgress" in payload:
        world["task_bar"] = payload["taskProgress"] / 100
    if "bodies" in payload:
        world["bodies"] = [{"id": body["victimId"], "at": place(body["position"])} for body in payload["bodies"]]
    if "sabotageState" in payload:
        world["sabotage"] = None if payload["sabotageState"]["lightsOn"] else "lights"
    return world


def changes(known: Json, fields: Json) -> Json:
    """The fields that differ from `known`, which learns them. The game sends each path again with every step."""
    changed = {name: value for name, value in fields.items() if name not in known or known[name] != value}
    known.update(changed)
    return changed


class Adapter:
    """Turns the game's messages into calls of the client."""

    def __init__(self, debug: Client) -> None:
        self.debug = debug
        # None until the first snapshot, without which an update means nothing.
        self.seconds: float | None = None
        self.players: dict[str, Json] = {}
        self.world: Json = {}

    def take(self, message: Json) -> None:
        kind, payload = message["type"], message.get("payload", {})
        if kind != "snapshot" and (kind != "state-update" or self.seconds is None):
            return
        seconds = payload["gameTimer"]["elapsedMs"] / 1000
        if self.seconds is None or seconds < self.seconds:
            # After a restart that only an update tells of, the same agents play on.
            cast = {"players": [introduction_of(agent) for agent in payload["agents"]]} if kind == "snapshot" else {}
            self.debug.new_game(**cast)
            self.players, self.world = {}, {}
        self.seconds = seconds

        # All is read before any is remembered, so that a damaged message leaves no change unsent.
        world = world_of(payload)
        players = {agent["id"]: player_of(agent) for agent in payload["agents"]}
        players |= {gone: {"state": "gone"} for gone in payload.get("removedAgents", ())}
        changed = {who: changes(self.players.setdefault(who, {}), fields) for who, fields in players.items()}
        moved = [{"id": who, **fields} for who, fields in changed.items() if fields]
        self.debug.frame(seconds, moved, changes(self.world, world))


def lines_of(source: str) -> Iterator[str | bytes]:
    if source.startswith(("ws://", "wss://")):
        with connect(source, max_size=None) as stream:
            yield from stream
    else:
        openers: dict[str, Any] = {".xz": lzma.open, ".gz": gzip.open}
        with openers.get(Path(source).suffix, open)(source, "rb") as file:
            yield from file


def adapt(source: str, debug: Client, *, paced: bool) -> int:
    """Passes the stream on until it ends, and says whether it held a game, as an exit status."""
    adapter = Adapter(debug)
    for number, line in enumerate(lines_of(source), 1):
        before = adapter.seconds
        try:
            if line.strip():
                adapter.take(json.loads(line))
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            print(f"passed over message {number}: {error!r}", file=sys.stderr)
        if paced and before is not None and adapter.seconds is not None:
            time.sleep(min(max(adapter.seconds - before, 0), 1))
    if adapter.seconds is None:
        print(f"{source} has no snapshot", file=sys.stderr)
        return 1
    return 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("source", help="the game's ws:// address, or a saved stream: .jsonl, .xz or .gz")
    parser.add_argument("-o", "--output", help="write this trace, .jsonl or .jsonl.gz")
    parser.add_argument("--port", type=int, help="where Ghostlight listens; 7373 unless there is an output")
    options = parser.parse_args()
    # A saved stream is shown at the game's own pace, and converted at once.
    watched = options.output is None or options.port is not None
    paced = watched and Path(options.source).is_file()
    try:
        with Client(name="Agentic Among Us", scale=PIXELS_PER_UNIT, file=options.output, port=options.port) as debug:
            return adapt(options.source, debug, paced=paced)
    except KeyboardInterrupt:
        return 0
    except (OSError, EOFError, lzma.LZMAError, WebSocketException) as error:
        print(f"{options.source}: {error}", file=sys.stderr)
        return 1


if __name__ == "__main__":
    sys.exit(main())
