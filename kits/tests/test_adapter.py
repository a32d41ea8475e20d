"""The example adapter, on a short stream in its game's shape."""

import gzip
import json
import lzma
import pathlib
import sys

import pytest

ADAPTER = pathlib.Path(__file__).parents[2] / "examples/adapt_stream.py"


def point(x, y):
    return {"x": x, "y": y}


def rectangle(left, top, right, bottom):
    return [point(left, top), point(right, top), point(right, bottom), point(left, bottom)]


def agent(who, name, color, role, x):
    return {
        "id": who,
        "name": name,
        "color": color,
        "role": role,
        "playerState": "ALIVE",
        "visionRadius": 150,
        "movement": {"position": point(x, 400), "path": []},
        "visibleAgentIds": [],
        "currentThought": None,
        "suspicionLevels": {"r" if who == "b" else "b": 50},
    }


def message(kind, milliseconds, *agents, **fields):
    payload = {"gameTimer": {"elapsedMs": milliseconds}, "agents": agents, "taskProgress": 0, "bodies": []}
    return {"type": kind, "payload": payload | {"sabotageState": {"lightsOn": True}} | fields}


def walk(y):
    return {"id": "r", "movement": {"position": point(440, y), "path": [point(440, 420)]}}


# A room away from the origin, with a wall between the two agents.
MAP = {"walkableZones": [{"vertices": rectangle(320, 160, 704, 640), "holes": [rectangle(480, 240, 520, 560)]}]}
SNAPSHOT = message(
    "snapshot", 100, agent("r", "Red", 0xC51111, "IMPOSTOR", 440), agent("b", "Blue", 255, "CREWMATE", 560)
)
STREAM = [
    {"type": "handshake", "payload": {}},
    message("state-update", 50, walk(399)),
    SNAPSHOT,
    message("state-update", 200, walk(405) | {"aiState": {"visibleAgentIds": ["b"], "playerState": "ALIVE"}}),
    {"type": "heartbeat", "payload": {}},
    message("state-update", 700, walk(410), taskProgress=25),
    message(
        "state-update",
        1200,
        {"id": "r", "aiState": {"visibleAgentIds": [], "currentThought": "Run."}},
        {"id": "b", "aiState": {"playerState": "DEAD"}},
        taskProgress=25,
        bodies=[{"victimId": "b", "position": point(560, 400)}],
        sabotageState={"lightsOn": False},
    ),
]
LINES = [json.dumps(each) for each in STREAM]


def assert_adapted(trace):
    hello, first, *rest = trace
    assert hello["scale"] == 32
    assert hello["players"] == [
        {"id": "r", "name": "Red", "color": "#C51111", "role": "impostor"},
        {"id": "b", "name": "Blue", "color": "#0000FF", "role": "crew"},
    ]
    whole = {"at": [440, 400], "path": [], "state": "alive", "radius": 150, "sees": [], "thought": ""}
    assert first["players"][0] == {"id": "r", **whole, "suspicions": {"b": 0.5}}
    assert rest == [
        {"type": "frame", "time": 0.2, "players": [{"id": "r", "at": [440, 405], "path": [[440, 420]], "sees": ["b"]}]},
        {"type": "frame", "time": 0.7, "players": [{"id": "r", "at": [440, 410]}], "task_bar": 0.25},
        {
            "type": "frame",
            "time": 1.2,
            "players": [{"id": "r", "sees": [], "thought": "Run."}, {"id": "b", "state": "gone"}],
            "bodies": [{"id": "b", "at": [560, 400]}],
            "sabotage": "lights",
        },
    ]


@pytest.fixture
def convert(start, tmp_path):
    """Saves the lines, and gives the trace that the adapter makes of them and what it printed."""

    def convert(lines, name="stream.jsonl", opener=open, status=0):
        with opener(tmp_path / name, "wt") as file:
            file.write("\n".join(lines))
        output = start(sys.executable, ADAPTER, name, "-o", "adapted.jsonl", cwd=tmp_path).finish(status)
        return [json.loads(line) for line in (tmp_path / "adapted.jsonl").read_text().splitlines()], output

    return convert


@pytest.mark.parametrize(("name", "opener"), [("s.jsonl", open), ("s.jsonl.xz", lzma.open), ("s.jsonl.gz", gzip.open)])
def test_a_saved_stream_becomes_a_trace_of_what_changed(name, opener, convert):
    assert_adapted(convert(LINES, name, opener)[0])


def test_a_live_stream_reaches_the_program(start, mock, listen):
    listener = listen()
    adapter = start(sys.executable, ADAPTER, f"ws://127.0.0.1:{mock.port}/ws/state", "--port", listener.port)
    with mock.accept() as page:
        for line in LINES:
            page.send(line)
    adapter.finish()
    assert_adapted(listener.trace())


def test_the_audit_finds_the_sighting_through_the_imported_wall(convert, start, program, tmp_path):
    convert(LINES)
    (tmp_path / "traced.json").write_text(json.dumps(MAP))
    start(program, "import", "traced.json", "-o", "map.ron", cwd=tmp_path).finish()
    output = start(program, "audit", "adapted.jsonl", "--map", "map.ron", "--json", cwd=tmp_path).finish(1)
    report, _ = json.JSONDecoder().raw_decode(output, output.index("{"))
    assert [(each["kind"], each["player"], each["target"]) for each in report["findings"]] == [
        ("sight_through_wall", "r", "b")
    ]


def test_a_damaged_message_is_named_and_passed_over(convert):
    trace, output = convert([*LINES[:3], '{"type": "state-update"}', *LINES[3:], LINES[-1][:40]])
    assert_adapted(trace)
    assert "message 4" in output
    assert "message 9" in output


def test_a_clock_that_starts_again_starts_a_new_game(convert):
    trace, _ = convert([*LINES, json.dumps(SNAPSHOT)])
    assert trace[-2:] == trace[:2]


def test_a_stream_without_a_snapshot_is_refused(convert):
    assert "no snapshot" in convert(LINES[:2], status=1)[1]
