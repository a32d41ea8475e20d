import gzip
import json
import pickle
import random

import ghostlight
import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test


def play_out(env, choose, most=10**9):
    returns = dict.fromkeys(env.agents, 0.0)
    for agent in env.agent_iter(most):
        seen, reward, terminated, truncated, _ = env.last()
        returns[agent] += reward
        env.step(None if terminated or truncated else choose(seen))
    return returns


def at_random(seed):
    chooser = random.Random(seed)
    return lambda seen: chooser.choice(np.flatnonzero(seen["action_mask"]))


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize(
    "options",
    [
        {},
        {"seats": ["red", 3]},
        {"seats": "impostors", "shaping": {"kill": 0.1}},
        {"map": "vision-lab", "seats": "crew"},
    ],
)
def test_pettingzoo_accepts_it(options):
    api_test(ghostlight.env(**options), num_cycles=1000)
    seed_test(lambda: ghostlight.env(**options), num_cycles=500)


def test_the_winning_side_gets_1_and_shaping_adds_to_that():
    env = ghostlight.env(shaping={"kill": 0.25})
    env.reset(seed=7)
    roles = {agent: env.observe(agent)["observation"][env.observation_names.index("impostor")] for agent in env.agents}
    returns = play_out(env, lambda _: "built_in")
    result = ghostlight.play(seed=7)
    for_crew = 1 if result.winner == "crew" else -1
    assert env.game.result.hash == result.hash
    assert {returns[agent] for agent in roles if not roles[agent]} == {for_crew}
    assert sum(returns[agent] for agent in roles if roles[agent]) == -2 * for_crew + 0.25 * result.kills


def test_running_out_of_time_truncates():
    env = ghostlight.env("red", params={"game.time_limit": 10})
    env.reset(seed=1)
    while env.game.turn:
        env.step("built_in")
    assert env.last()[1:4] == (0, False, True)


def test_a_dead_player_keeps_its_turns():
    env = ghostlight.env()
    env.reset(seed=7)
    alive = []

    def note_whether_alive(seen):
        alive.append(seen["observation"][env.observation_names.index("alive")])
        return "built_in"

    play_out(env, note_whether_alive)
    assert 0 in alive


def test_a_clone_and_a_pickle_go_on_alike_and_apart():
    env = ghostlight.env(shaping={"task": 0.1})
    env.reset(seed=2)
    play_out(env, at_random(0), most=300)
    twins = [env.clone(), pickle.loads(pickle.dumps(env))]
    tick = env.game.tick
    returns = [play_out(twin, at_random(1)) for twin in twins]
    assert env.game.tick == tick
    assert returns == [play_out(env, at_random(1))] * 2
    assert [twin.game.result for twin in twins] == [env.game.result] * 2


def test_an_illegal_action_changes_nothing():
    env = ghostlight.env("crewmate")
    env.reset(seed=1)
    before = env.text()
    for action in (env.action_names.index("kill:Red"), 10**6, -1, "fly", {"choice": "wait", "score": {}}, None):
        with pytest.raises(ghostlight.Error):
            env.step(action)
    assert env.text() == before
    assert "You are" in before and "task:0" in before


def test_a_recording_holds_the_policys_scores_and_beliefs(program, tmp_path):
    env = ghostlight.env("crewmate")
    env.reset(seed=4)
    choose = at_random(0)
    scores = np.linspace(0, 1, len(env.action_names), dtype=np.float32)
    play_out(env, lambda seen: {"choice": choose(seen), "scores": scores, "suspicions": {"yellow": np.float32(0.625)}})
    env.save(tmp_path / "game.glr")
    replayed = program.json("replay", tmp_path / "game.glr", "--suspicion", tmp_path / "beliefs.jsonl")
    assert (replayed["hash"], replayed["first_difference"]) == (env.game.result.hash, None)
    beliefs = [json.loads(line) for line in (tmp_path / "beliefs.jsonl").read_text().splitlines()]
    own = [row for row in beliefs if row["observer"].lower() == env.game.seats[0] and row["suspicion"]]
    assert {(row["target"], row["suspicion"]) for row in own} == {("Yellow", 0.625)}
    assert b"reported" in gzip.decompress((tmp_path / "game.glr").read_bytes())


def test_pictures_follow_the_game():
    env = ghostlight.env(render_mode="rgb_array")
    env.reset(seed=1)
    first = env.render()
    play_out(env, at_random(0), most=100)
    later = env.render()
    assert (first.shape, first.dtype) == ((540, 960, 3), np.uint8)
    assert (first != later).any()
    assert (later == env.clone().render()).all()
    assert env.game.draw((64, 48), "red").shape == (48, 64, 3)


def test_a_questions_id_tells_nothing_of_other_seats():
    game = ghostlight.Game(3)
    ids = {seat: [] for seat in game.seats}
    while seat := game.turn:
        ids[seat].append(game.question()["id"])
        game.apply("built_in")
    assert all(own == list(range(1, len(own) + 1)) for own in ids.values())
