"""What only Python's client does."""

import enum
import gzip
import json
import sys
import time
import zlib

import numpy
import pytest
from ghostlight import Client


def messages(text):
    return [json.loads(line) for line in text.splitlines()]


@pytest.mark.parametrize("name", ["game.jsonl", "game.jsonl.gz"])
def test_the_program_reads_its_file(name, tmp_path, start, program):
    with Client(file=tmp_path / name, scale=32) as debug:
        debug.frame(0, [{"id": "a", "at": numpy.array([1088, 256])}])
        debug.frame(numpy.float32(0.5), [{"id": "a", "at": (numpy.float64(1120), numpy.int64(256))}])
    with (gzip.open if name.endswith(".gz") else open)(tmp_path / name, "rt") as file:
        assert messages(file.read())[2] == {"type": "frame", "time": 0.5, "players": [{"id": "a", "at": [1120, 256]}]}
    start(program, "audit", tmp_path / name, "--map", "skeld").finish()


def test_the_file_and_the_socket_get_the_same(tmp_path, listen):
    listener = listen()
    with Client(file=tmp_path / "own.jsonl", port=listener.port) as debug:
        debug.bind("kill.range", {"reach": 2}, "reach")
        for count in range(2000):
            debug.frame(count / 60, [{"id": "a", "at": (count / 100, 8)}])
    assert listener.trace() == messages((tmp_path / "own.jsonl").read_text())


def test_a_crash_loses_no_frame_of_the_file(tmp_path, start):
    game = "import ghostlight, os; ghostlight.Client(file='game.jsonl.gz').frame(7); os._exit(3)"
    start(sys.executable, "-c", game, cwd=tmp_path).finish(3)
    text = zlib.decompressobj(wbits=31).decompress((tmp_path / "game.jsonl.gz").read_bytes())
    assert messages(text)[-1]["time"] == 7


def test_a_game_that_never_closes_is_still_heard(start, listen):
    listener = listen()
    start(sys.executable, "-c", f"import ghostlight; ghostlight.Client(port={listener.port}).frame(7)").finish()
    assert listener.trace()[-1]["time"] == 7


def test_values_change_only_in_a_poll_and_keep_their_types(mock):
    mood = enum.Enum("Mood", {"CALM": "calm", "WILD": "wild"})
    settings = {"lives": 3, "mood": mood.CALM}
    with Client(port=mock.port) as debug:
        debug.bind("my.lives", settings, "lives", range=(0, 9))
        debug.bind("my.mood", settings, "mood", choices=["calm", "wild"])
        debug.poll()
        window = mock.accept()
        assert [tunable["value"] for tunable in window.next()["tunables"]] == [3, "calm"]
        window.tell("set", values={"my.lives": 5.0, "my.mood": "wild"})
        # The answer to a ping comes after what was sent before it has been read.
        assert window.ping().wait(60)
        assert settings["lives"] == 3
        debug.poll()
    assert settings == {"lives": 5, "mood": mood.WILD}
    assert type(settings["lives"]) is int


def test_mistakes_are_logged_once_and_never_raised(vacant_port, caplog):
    loop = {"id": "a"}
    loop["values"] = loop
    with Client(port=vacant_port) as debug:
        debug.bind("kill.range", object(), "missing")
        for _ in range(2):
            debug.frame(0, [loop])
            debug.frame(0, [{"id": "a", "at": object()}])
            debug.frame(0, [{"id": "a"}], world=None)
    debug.frame(1)
    assert caplog.text.count("missing") == 1
    assert caplog.text.count('left out "at"') == 1


def test_closing_gives_up_on_a_peer_that_never_reads(mock):
    debug = Client(port=mock.port)
    for count in range(600):
        debug.frame(count, [{"id": "a", "thought": "x" * 100_000}])
    began = time.monotonic()
    debug.close(timeout=0.2)
    assert time.monotonic() - began < 2


def test_the_file_has_the_values_and_the_map_that_the_game_took(mock, tmp_path):
    with Client(file=tmp_path / "own.jsonl", port=mock.port, on_map=lambda _: None) as debug:
        debug.bind("kill.range", {"reach": 2}, "reach")
        debug.frame(0)
        window = mock.accept()
        window.tell("set", values={"kill.range": 3})
        window.tell("map", map={"name": "Edited"})
        assert window.ping().wait(60)
        debug.poll()
        debug.frame(1)
    _, _, values, edit, last = messages((tmp_path / "own.jsonl").read_text())
    assert values == {"type": "set", "values": {"kill.range": 3}}
    assert edit == {"type": "map", "map": {"name": "Edited"}} and last["time"] == 1
