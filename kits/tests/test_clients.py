"""Each client plays the same scenes, from `games`. All bind `vision.crew_radius` and `my.lives`.

short    Sends four frames and an event at once, two with NaN and one too long, and ends.
rematch  Plays two games of one frame.
tuned    Reports b and the task bar at first, then only a, until it has no lives. Prints each new sight.
flood    Sends 60 MB at once, with the task bar only in the middle, and waits until it has no lives.
"""

import contextlib
import json

import pytest


def tunables(hello):
    return {tunable["key"]: tunable["value"] for tunable in hello["tunables"]}


def players(frame):
    return {player["id"]: player for player in frame["players"]}


def test_a_short_game_arrives_whole_but_for_what_cannot_be_sent(play, listen):
    listener = listen()
    output = play("short", listener.port).finish()
    assert listener.trace() == [
        {
            "type": "hello",
            "version": 1,
            "name": "Test",
            "scale": 32,
            "steps": True,
            "takes_maps": True,
            "tunables": [
                {"key": "vision.crew_radius", "value": 160},
                {"key": "my.lives", "value": 3, "range": [0, 9], "help": "The game ends at 0."},
            ],
        },
        {"type": "frame", "time": 0, "players": [{"id": "a", "at": [1088, 256]}], "task_bar": 0.5},
        {
            "type": "frame",
            "time": 0.5,
            "players": [{"id": "a", "values": {"fuel": 2}}, {"id": "b", "at": [1120, 256], "sees": ["a"]}],
        },
        {"type": "event", "time": 0.5, "kind": "kill", "killer": "a", "victim": "b"},
    ]
    assert "done" in output
    assert "passed over" not in listener.output


def test_a_game_ends_well_when_nobody_listens(play, vacant_port):
    assert "done" in play("short", vacant_port).finish()


def test_a_second_listener_gets_the_tuned_values_and_the_whole_state(play, listen):
    first = listen("--set", "vision.crew_radius=6", name="first.jsonl")
    game = play("tuned", first.port)
    game.expect("sight 192")
    first.child.kill()
    first.child.wait()

    second = listen("--set", "my.lives=0", port=first.port)
    game.finish()
    hello, frame, *_ = (message for message in second.trace() if message["type"] != "set")
    assert tunables(hello) == {"vision.crew_radius": 192, "my.lives": 3}
    assert players(frame)["b"] == {"id": "b", "at": [1120, 256], "values": {"fuel": 2, "ammo": 5}}
    assert frame["task_bar"] == 0.5


def test_a_new_game_says_hello_again(play, mock):
    game = play("rematch", mock.port)
    messages = [json.loads(text) for text in mock.accept()]
    game.finish()
    assert [message.get("name", message.get("time")) for message in messages] == ["Test", 9, "Second", 0]
    assert tunables(messages[2]) == tunables(messages[0])


def test_a_game_pauses_steps_and_takes_a_large_map(play, mock):
    game = play("tuned", mock.port)
    window = mock.accept()

    def frames_until_quiet():
        frames = []
        with contextlib.suppress(TimeoutError):
            while len(frames) < 1000:
                frames.append(window.next(timeout=0.5))
        return frames

    window.tell("pause")
    window.send("not JSON, and then a key that is not bound")
    window.tell("set", values={"kill.range": 1, "vision.crew_radius": 96})
    game.expect("sight 96")
    assert len(frames_until_quiet()) < 1000

    window.tell("step")
    assert players(window.next())["a"]["radius"] == 96
    assert frames_until_quiet() == []

    window.tell("map", map={"name": "Edited"}, sight_segments=[[[0.125, 0.25], [0.5, 0.75]]] * 100_000, walk_segments=[])
    game.expect("segments 100000")

    window.tell("resume")
    assert window.next()["time"] < window.next()["time"]

    # A window that closes must not leave the game paused.
    window.tell("pause")
    window.close()
    window = mock.accept()
    hello, *frames = (window.next() for _ in range(5))
    assert (hello["type"], hello["map"]) == ("hello", {"name": "Edited"})
    assert [frame["type"] for frame in frames] == ["frame"] * 4


def test_a_peer_that_stops_reading_holds_nothing_up_and_then_catches_up(play, mock):
    game = play("flood", mock.port)
    window = mock.accept()
    game.expect("flooded")
    assert window.next()["type"] == "hello"
    frames = [window.next()]
    while frames[-1]["time"] < 599:
        frames.append(window.next())
    window.tell("set", values={"my.lives": 0})
    game.finish()
    assert len(frames) < 400, "the backlog has no bound"
    assert any(frame.get("task_bar") == 0.5 for frame in frames)


@pytest.mark.parametrize("play", ["godot"], indirect=True)
def test_godot_converts_colors_both_ways(play, mock):
    game = play("colors", mock.port)
    window = mock.accept()
    hello = window.next()
    assert hello["players"] == [{"id": "a", "color": "#ff0000"}]
    assert tunables(hello)["ghost.tint"] == "#ffffff"
    assert players(window.next())["a"]["path"] == [[1, 2]]
    window.tell("set", values={"ghost.tint": "#336699"})
    assert "336699" in game.finish()
