import gzip
import itertools
import math
import pickle
import signal
import subprocess
import sys
import threading

import ghostlight
import pandas
import pytest


def test_a_game_is_that_of_the_command_line(program):
    result = ghostlight.play(seed=7, preset="real-lobby", params={"vision.crew_radius": 6, "tasks.visual": False})
    flags = ["--seed", 7, "--preset", "real-lobby", "--set", "vision.crew_radius=6", "--set", "tasks.visual=false"]
    assert result == program.json("run", *flags)
    assert result.hash == result["hash"] == pickle.loads(pickle.dumps(result)).hash


def test_a_sweep_is_the_table_of_the_command_line(program, tmp_path):
    table = tmp_path / "sweep.csv"
    program(
        "sweep",
        "--vary",
        "kill.cooldown=15.5,25",
        "--vary",
        "agents.crew=bayes,witness",
        "--seeds",
        "3..6",
        "-o",
        table,
    )
    rows = ghostlight.sweep(range(3, 6), {"kill.cooldown": [15.5, 25], "agents.crew": ["bayes", "witness"]})
    pandas.testing.assert_frame_equal(pandas.DataFrame(rows), pandas.read_csv(table))


def test_a_setting_that_conflicts_is_skipped_with_a_warning():
    with pytest.warns(UserWarning, match="must be fewer"):
        assert len(ghostlight.sweep(1, {"game.players": [4, 5]})) == 1


def test_a_policy_plays_its_seats_and_is_recorded(program, tmp_path):
    def idle(question):
        return {"choice": question["choices"][0]["id"], "reasoning": "no hurry"}

    result = ghostlight.play(seats="impostors", policy=idle, record=tmp_path / "game.glr")
    assert (result.winner, result.kills) == ("crew", 0)
    assert program.json("replay", tmp_path / "game.glr")["hash"] == result.hash
    assert b"no hurry" in gzip.decompress((tmp_path / "game.glr").read_bytes())


def test_turns_left_to_the_built_in_agent_are_counted():
    result = ghostlight.play(seed=3, seats=["red"], policy=lambda _: "built_in")
    assert result.hash == ghostlight.play(seed=3).hash
    assert result.built_in_turns > 10
    assert result.outside_turns >= result.built_in_turns
    assert ghostlight.play(seed=3)["built_in_turns"] == ghostlight.sweep(1)[0]["built_in_turns"] == 0


def test_maps_and_presets_go_to_the_program_and_back(program, tmp_path):
    document = ghostlight.Map("vision-lab").to_dict()
    document["walls"].pop()
    edited = ghostlight.Map(document)
    edited.save(tmp_path / "map.ron")
    ghostlight.save_preset(tmp_path / "preset.ron", {"game.players": 6})
    assert ghostlight.load_preset(tmp_path / "preset.ron")["game.players"] == 6
    expected = program.json("run", "--map", tmp_path / "map.ron", "--preset", tmp_path / "preset.ron")
    assert ghostlight.play(map=pickle.loads(pickle.dumps(edited)), params={"game.players": 6}) == expected


def test_sight_vision_and_paths():
    skeld = ghostlight.Map()
    assert skeld.sees((34, 8), [34, 22])
    assert not skeld.sees((34, 8), (34, 22), closed=["cafeteria-south"])
    assert skeld.vision((34, 8), 1).area == pytest.approx(math.pi)
    way = skeld.path((34, 8), (70, 11))
    assert (way[0], way[-1]) == ((34, 8), (70, 11))
    assert all(skeld.sees(a, b) for a, b in itertools.pairwise(way))


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: ghostlight.play(params={"vision.crew_radios": 3}), "vision.crew_radius"),
        (lambda: ghostlight.play(params={"game.players": 99}), "4 to 15"),
        (lambda: ghostlight.play(params={"game.players": 4}), "must be fewer"),
        (lambda: ghostlight.play(map="nowhere"), "no bundled map"),
        (lambda: ghostlight.play(seed=-1), "a seed is from 0"),
        (lambda: ghostlight.sweep(range(0, 10, 2)), "steps of 1"),
        (lambda: ghostlight.Map().sees((math.nan, 0), (1, 1)), "."),
        (lambda: ghostlight.Map().path((34, 8), (900, 900)), "."),
        (lambda: ghostlight.Map({"kind": "map", "version": 1, "romes": []}), "rooms"),
        (lambda: ghostlight.env(15), "not in a game of 8"),
        (lambda: ghostlight.env(shaping={"tasks": 1}), "no shaping"),
        (lambda: ghostlight.Game(seats="red").observe("blue"), "not one of your seats"),
    ],
)
def test_bad_input_raises_our_message(call, cause):
    with pytest.raises(ghostlight.Error, match=cause):
        call()


@pytest.mark.skipif(sys.platform == "win32", reason="it sends a POSIX signal")
def test_an_endless_sweep_lets_other_threads_run_and_answers_ctrl_c():
    script = (
        "import ghostlight, threading, signal\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "threading.Timer(0.5, print, ['alive'], {'flush': True}).start()\n"
        "ghostlight.sweep(10**12)"
    )
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as child:
        # It only keeps a broken test from hanging.
        watchdog = threading.Timer(120, child.kill)
        watchdog.start()
        assert child.stdout.readline() == b"alive\n"
        child.send_signal(signal.SIGINT)
        assert b"KeyboardInterrupt" in child.stderr.read()
        watchdog.cancel()
