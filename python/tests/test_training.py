import ghostlight
import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, seed_test


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("seats", ["all", "impostors", ["red", 3]])
def test_pettingzoo_accepts_the_trainers_shape(seats):
    api_test(ghostlight.TrainerEnv(seats), num_cycles=1000)
    seed_test(lambda: ghostlight.TrainerEnv(seats), num_cycles=300)


def test_seats_by_side_have_the_same_names_in_every_game():
    env = ghostlight.TrainerEnv(["crewmate", "impostors"])
    colours = set()
    for seed in range(5):
        env.reset(seed)
        assert env.agents == env.possible_agents == ["crew_0", "impostor_0", "impostor_1"]
        assert [env.observe(agent)[env.observation_names.index("impostor")] for agent in env.agents] == [0, 1, 1]
        colours.add(env.colours["impostor_0"])
    assert len(colours) > 1
    with pytest.raises(ghostlight.Error, match="by side"):
        ghostlight.TrainerEnv(["red", "impostors"])


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_gymnasium_accepts_one_seat_and_a_forbidden_action_does_nothing():
    check_env(ghostlight.SeatEnv("crewmate"), skip_render_check=True)
    ends = []
    for names in (["leave_vent"], ["wait", "pass", "skip"]):
        env = gymnasium.make("ghostlight/Seat-v0", seat="crewmate")
        actions = [env.unwrapped.action_names.index(name) for name in names]
        _, info = env.reset(seed=4)
        while "result" not in info:
            _, reward, _, _, info = env.step(max(actions, key=lambda action: info["action_mask"][action]))
        ends.append((info["result"].hash, reward))
    assert ends[0] == ends[1] and abs(reward) == 1


def test_an_action_says_where_a_player_was_and_the_others_vectors_carry_it():
    game = ghostlight.Game(1, "all")
    while game.question()["ask"] != "speak":
        game.apply("built_in")
    speaker = game.turn
    game.apply("was_at:cafeteria")
    listener = game.turn
    claim = [item["claim"] for item in game.question()["perceived"] if item["kind"] == "heard"][-1]
    assert claim["claim"] == "was_at"
    game.apply(game.action_names.index(f"saw:{speaker.title()}"))
    seen = dict(zip(game.observation_names, game.observe(listener)["observation"], strict=True))
    assert seen[f"{speaker.title()}.was_at.ago"] > 0 and seen[f"{speaker.title()}.seen_at.ago"] >= 0
    assert seen[f"{listener.title()}.was_at.ago"] == -1 and np.isfinite(list(seen.values())).all()
