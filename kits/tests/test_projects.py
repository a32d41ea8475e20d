"""Exported projects in real Godot and a real browser: they load, collide, find paths, obey the sliders, and look like ours."""

import json
import math
import shutil
import subprocess

import numpy as np
import pytest
from conftest import GAMES, PATIENCE, ROOT, godot_program
from PIL import Image, ImageDraw

AWKWARD = GAMES / "awkward.json"
TINTED = ["--set", "ghost.tint=#80C0FF", "--set", "ghost.tint_strength=0.6", "--set", "ghost.saturation=0.3"]


def run(*command, **options):
    words = list(map(str, command))
    done = subprocess.run(words, check=False, capture_output=True, text=True, timeout=3 * PATIENCE, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout + done.stderr


@pytest.fixture(scope="session")
def phaser(tmp_path_factory):
    """Phaser's file, from the command that a page's README gives."""
    folder = tmp_path_factory.mktemp("phaser")
    shutil.copy(ROOT / "kits/web/package.json", folder)
    run("npm", "install", "--no-audit", "--no-fund", cwd=folder)
    return folder / "phaser.js"


@pytest.fixture(params=["godot", "web"])
def project(request, program, start, tmp_path, vacant_port):
    """Exports a project, and gives a function that starts some steps in it. Its `results` waits for theirs."""
    folder = tmp_path / "project"

    def play(*steps, port=vacant_port, draws=False):
        plan = tmp_path / "plan.json"
        plan.write_text(json.dumps({"port": port, "steps": steps}, default=str))
        if request.param == "web":
            game = start("node", GAMES / "project.mjs", folder, plan)
        else:
            engine = ["xvfb-run", "-a", godot_program(), "--audio-driver", "Dummy"] if draws else [godot_program(), "--headless"]
            script = ["-s", GAMES / "project.gd", "--", plan, f"--port={port}"]
            game = start(*engine, "--fixed-fps", 60, "--disable-vsync", "--path", folder, *script)

        def results():
            output = game.finish()
            assert "WARNING" not in output.replace("WARNING: Could not set V-Sync", ""), output
            return json.loads(output.split("RESULT ")[1].splitlines()[0])

        game.results = results
        return game

    def export(*setup):
        run(program, "export", "--for", request.param, "-o", folder, *setup)
        if request.param == "web":
            shutil.copy(request.getfixturevalue("phaser"), folder)
        else:
            opening = run(godot_program(), "--headless", "--path", folder, "--import")
            assert "ERROR" not in opening and "WARNING" not in opening, opening
        return play

    return export


def test_a_body_stops_at_walls_glass_and_a_closed_door_and_a_ghost_does_not(project):
    play = project("--map", AWKWARD)
    # The door comes first, before those who wander can be in its way.
    *places, rooms = play(
        *[("place", 12.5, 5.5), ("hold", "E", 0), ("hold", "D", 1), ("hold", "E", 0), ("hold", "D", 1)],
        *[("place", 6, 1.5), ("hold", "D", 1)],
        *[("place", 20, 6.5), ("hold", "S", 1.5)],
        *[("place", 2, 2), ("hold", "G", 0), ("hold", "W", 1), ("hold", "G", 0)],
        ("rooms",),
    ).results()
    _, _, at_door, _, past_door, _, at_glass, _, at_wall, _, _, outside, landed = places
    assert at_door[0] == pytest.approx(13.6, abs=0.03) and past_door[0] > 16
    assert at_glass[0] == pytest.approx(7.5, abs=0.03) and 9.1 < at_wall[1] < 9.6
    assert outside[1] < -1 and landed[1] == pytest.approx(0.43, abs=0.03)
    assert [name for name, _ in rooms] == [room["name"] for room in json.loads(AWKWARD.read_text())["rooms"]]


def test_others_are_hidden_by_distance_by_a_curtain_and_by_the_dark_but_not_by_glass(project):
    _, past_glass, far, _, past_curtain, _, near, _, near_in_dark, close_in_dark = project("--map", AWKWARD)(
        *[("place", 6, 1.5), ("shows", 10, 1.5), ("shows", 1, 8)],
        *[("place", 8.5, 7), ("shows", 6.5, 9.3)],
        *[("place", 2, 2), ("shows", 6, 2), ("hold", "L", 0), ("shows", 6, 2), ("shows", 3, 2)],
    ).results()
    assert [past_glass, near, close_in_dark] == [True] * 3
    assert [far, past_curtain, near_in_dark] == [False] * 3


@pytest.mark.parametrize("source", ["skeld", "long-haul", "outpost", "vision-lab", "tests/formats/traced.json", "tests/formats/tiles.tmx"])
def test_a_path_joins_the_start_and_a_far_place_of_each_map(project, program, tmp_path, source):
    if "/" in source:
        run(program, "import", ROOT / source, "--make-playable", "-o", tmp_path / "map.ron")
        source = tmp_path / "map.ron"
    run(program, "run", "--map", source, "--set", "game.time_limit=30", "--trace", tmp_path / "game.jsonl")
    frames = [json.loads(line) for line in (tmp_path / "game.jsonl").read_text().splitlines()]
    living = [frame for frame in frames if frame["type"] == "frame" and frame["time"] < 10]
    places = [player["at"] for frame in living for player in frame["players"] if "at" in player]
    ends = places[0], max(places, key=lambda place: math.dist(place, places[0]))
    [path] = project("--map", source)(("path", *ends)).results()
    assert math.dist(*ends) > 3 and math.dist(path[0], ends[0]) < 0.2 and math.dist(path[-1], ends[1]) < 0.2


def test_values_from_listen_arrive_and_the_game_audits_clean(project, listen, program, tmp_path):
    play = project("--map", AWKWARD)
    listener = listen("--set", "vision.crew_radius=8", "--set", "ghost.base_alpha=0.25", "--set", "game.walk_speed=9")
    keys = [("hold", key, seconds) for key, seconds in zip("SDDEDLAIGWGS", [0.3, 1, 0.1, 0, 1, 1, 2, 1, 0, 1, 0, 2])]
    play(("expect", "vision.crew_radius", 8), ("expect", "ghost.base_alpha", 0.25), *keys, port=listener.port).results()
    hello, *messages = listener.trace()
    assert hello["map"]["doors"][0]["id"] == 'door "1"'
    sightings = [len(message["players"][1]["sees"]) for message in messages if message["type"] == "frame"]
    assert max(sightings) == 3 and min(sightings) < 3
    audit = json.loads(run(program, "audit", tmp_path / "trace.jsonl", "--json"))
    assert audit["findings"] == [] and not any("sight" in str(kind) for kind in audit["unjudged"])


def test_a_wall_that_is_moved_here_moves_there(project, mock, program, tmp_path):
    edited = json.loads(AWKWARD.read_text())
    edited["walls"][0]["points"] = [[10, 0], [10, 3]]
    (tmp_path / "edited.json").write_text(json.dumps(edited))
    run(program, "export", "--map", tmp_path / "edited.json", "--for", "web", "-o", tmp_path / "edited")
    steps = ("expect", "vision.crew_radius", 9), ("hold", "W", 0.2), ("place", 6, 1.5), ("hold", "D", 1.5)
    game = project("--map", AWKWARD)(*steps, port=mock.port)
    connection = mock.accept()
    assert connection.next()["takes_maps"]
    connection.tell("map", map=edited, shapes=json.loads((tmp_path / "edited/ship/shapes.json").read_text()))
    connection.tell("set", values={"vision.crew_radius": 9})
    assert game.results()[-1][0] == pytest.approx(9.5, abs=0.03)


def pixels(path):
    return np.asarray(Image.open(path).convert("RGB"), dtype=float)


def ghost_steps(program, folder, setup):
    """Our own ghost at two times over two grounds, and the steps that draw the same."""
    run(program, "sprites", *setup, "--seconds", 10, "--fps", 3, "-o", folder / "atlas.png")
    atlas = json.loads((folder / "atlas.json").read_text())
    cases = []
    for index, ground in [(1, "#1A1A1A"), (5, "#B0B0B0")]:
        x, y, width, height = atlas["frames"][index]["frame"].values()
        ours = Image.new("RGBA", (width, height), ground)
        ours.alpha_composite(Image.open(folder / "atlas.png").crop((x, y, x + width, y + height)))
        ours.save(folder / f"our-ghost-{index}.png")
        frame = dict(zip("xy", atlas["origin"]), width=width, height=height, scale=atlas["pixels_per_size"])
        cases.append(("ghost", folder / f"ghost-{index}.png", frame, index / 3, ground))
    return cases


def assert_ghosts_agree(steps):
    for _, file, *_ in steps:
        ours, theirs = pixels(file.with_name(f"our-{file.name}")), pixels(file)
        drawn = np.abs(ours - ours[0, 0]).max(axis=2) + np.abs(theirs - ours[0, 0]).max(axis=2) > 4
        error = np.abs(ours - theirs).max(axis=2)[drawn]
        print(f"ghost: mean {error.mean():.2f}, 95% within {np.percentile(error, 95):.0f} of 255")
        assert drawn.sum() > 3000 and error.mean() < 4 and np.percentile(error, 95) <= 16


@pytest.mark.parametrize(
    ("preset", "tick"), [(["default"], 330), (["poltergeist", *TINTED, "--set", "vision.fade_start=0.2"], 420), (["real-lobby"], 500)]
)
def test_the_lit_floor_and_the_ghost_are_like_ours(project, program, tmp_path, preset, tick):
    setup = ["--preset", *preset, "--set", "sabotage.first_cooldown=300", "--set", "kill.first_cooldown=120"]
    run(program, "run", *setup, "--set", "game.time_limit=10", "--trace", tmp_path / "game.jsonl")
    hello, *messages = map(json.loads, (tmp_path / "game.jsonl").read_text().splitlines())
    red = hello["players"][0]
    frames = [message for message in messages if message["type"] == "frame" and message["time"] <= tick / 60 + 1e-6]
    eye = [player["at"] for frame in frames for player in frame["players"] if player["id"] == red["id"] and "at" in player][-1]
    for fog in (0, 1):
        view = ["--tick", tick, "--view", "red", "--zoom", 3, "--size", "1752x1120", "--set", "vision.shadow_alpha=0"]
        run(program, "render", *setup, *view, "--set", f"vision.player_fog={fog}", "-o", tmp_path / f"our-{fog}.png")

    pictures = [("picture", tmp_path / f"{fog}.png", fog, red["role"] == "impostor") for fog in (0, 1)]
    ghosts = ghost_steps(program, tmp_path, setup)
    project(*setup)(("place", *eye), *pictures, *ghosts, draws=True).results()
    assert_ghosts_agree(ghosts)

    # A pixel is lit if the fog leaves a quarter of its brightness. Ours is cut to the middle, which has no panel on it.
    ours = [pixels(tmp_path / f"our-{fog}.png")[200:-200, 300:-300].sum(axis=2) for fog in (0, 1)]
    theirs = [pixels(tmp_path / f"{fog}.png").sum(axis=2) for fog in (0, 1)]
    lit = [foggy > 0.25 * clear for clear, foggy in (ours, theirs)]
    floor = (theirs[0] > 0) & (np.abs(pixels(tmp_path / "0.png") - 0x3D).max(axis=2) > 2)
    agreement = (lit[0] == lit[1])[floor].mean()
    print(f"lit floor: {agreement:.2%} of {floor.sum()} pixels, of which {lit[0][floor].mean():.0%} are lit")
    assert agreement >= 0.97 and 0.1 < lit[0][floor].mean() < 0.95


@pytest.mark.parametrize("side", [16, 160])
def test_the_ghost_of_the_users_art_is_like_ours(project, program, tmp_path, side):
    art = Image.new("RGBA", (640, 640))
    pen = ImageDraw.Draw(art)
    pen.rounded_rectangle((160, 280, 479, 639), 80, fill="#2870C8", outline="#141428", width=40)
    pen.ellipse((120, 0, 519, 359), fill="#FACDA0", outline="#141428", width=40)
    art.resize((side, side), Image.NEAREST if side == 16 else Image.LANCZOS).save(tmp_path / "art.png")
    setup = ["--art", tmp_path / "art.png"]
    ghosts = ghost_steps(program, tmp_path, setup)
    project(*setup)(("hold", "G", 0), ("hold", "D", 0.1), *ghosts, draws=True).results()
    assert_ghosts_agree(ghosts)
