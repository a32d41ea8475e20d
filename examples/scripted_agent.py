"""A scripted player for either side.

ghostlight --agent "red=python3 examples/scripted_agent.py"
"""

import json
import sys
from typing import Any

WORTH = {"report": 5, "repair": 4, "leave_vent": 4, "task": 2, "fake_task": 2, "patrol": 1}
culprits: set[str] = set()


def score(choice: str, state: dict[str, Any]) -> float:
    kind, _, target = choice.partition(":")
    prey = [player for player in state["in_view"] if player not in state["partners"]]
    if kind in ("accuse", "eject"):
        return 1 if target in culprits and target not in state["partners"] else -1
    if state["role"] == "impostor" and kind in ("report", "repair"):
        return -1
    if kind == "kill":
        return 6 if len(prey) == 1 else -1
    worth: float = WORTH.get(kind, 0)
    if kind in ("task", "fake_task") and state["tasks"]:
        distance = state["tasks"][int(target)]["distance"] or 0
        # An impostor's list never ends, so it walks to the furthest task and meets people on the way.
        worth += (distance if kind == "fake_task" else -distance) / 200
    return worth + 0.5 * (worth > 0 and choice == state["goal"])


for line in sys.stdin.buffer:
    message = json.loads(line)
    for item in message.get("perceived", []):
        if item["kind"] in ("saw_kill", "saw_vent"):
            culprits.add(item.get("killer") or item["player"])
    if message["type"] != "question":
        continue
    scores = {choice["id"]: score(choice["id"], message["state"]) for choice in message["choices"]}
    best = max(scores, key=lambda choice: scores[choice])
    answer = {"choice": best, "scores": scores, "reasoning": f"{best} scores highest"}
    answer["suspicions"] = {player: 1.0 for player in culprits}
    if message["ask"] == "speak":
        answer["speech"] = "I saw nothing." if best == "pass" else "I saw it with my own eyes."
    print(json.dumps(answer), flush=True)
