"""A player that asks a language model at any OpenAI-compatible chat endpoint.

    ghostlight --agent "red=python3 examples/chat_agent.py --url BASE_URL --model NAME"

BASE_URL is the part before /chat/completions. CHAT_API_KEY, if set, is sent as a bearer token.
"""

import argparse
import collections
import json
import os
import sys
import urllib.error
import urllib.request

RULES = (
    "You play Among Us. The crew wins by finishing its tasks or ejecting every impostor. "
    "Impostors win by killing unseen until they match the crew in number. Reply with one JSON object: "
    '"reasoning" (one private sentence), "choice" (one id from the list) and, on a turn to speak, "speech".'
)
MEMORABLE = ("saw_kill", "saw_vent", "saw_body", "meeting_began", "heard", "heard_speech", "verdict")

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--url", required=True)
parser.add_argument("--model", required=True)
args = parser.parse_args()
memories = collections.deque(maxlen=30)


def ask(question):
    ids = [choice["id"] for choice in question["choices"]]
    fields = {"reasoning": {"type": "string", "maxLength": 200}, "choice": {"type": "string", "enum": ids}}
    if question["ask"] == "speak":
        fields["speech"] = {"type": "string", "maxLength": 200}
    schema = {"type": "object", "properties": fields, "required": list(fields), "additionalProperties": False}
    choices = [f"{choice['id']} ({choice['text']})" for choice in question["choices"]]
    prompt = "\n".join(["Earlier:", *memories, "Now:", question["account"], "Choices:", *choices])
    body = {
        "model": args.model,
        "messages": [{"role": "system", "content": RULES}, {"role": "user", "content": prompt}],
        "response_format": {"type": "json_schema", "json_schema": {"name": "move", "strict": True, "schema": schema}},
    }
    request = urllib.request.Request(args.url.rstrip("/") + "/chat/completions", json.dumps(body).encode())
    request.add_header("Content-Type", "application/json")
    if os.environ.get("CHAT_API_KEY"):
        request.add_unredirected_header("Authorization", "Bearer " + os.environ["CHAT_API_KEY"])
    for _ in range(3):
        try:
            with urllib.request.urlopen(request) as response:
                text = json.load(response)["choices"][0]["message"]["content"] or ""
        except urllib.error.HTTPError as error:
            sys.exit(f"{args.url} answered {error.code}: {error.read(300).decode(errors='replace')}")
        except urllib.error.URLError as error:
            sys.exit(f"{args.url} cannot be reached: {error.reason}")
        try:
            reply = json.loads(text[text.index("{") : text.rindex("}") + 1], strict=False)
        except ValueError:
            continue
        if reply.get("choice") in ids:
            # A model can end a string in half of a surrogate pair, which is not valid JSON text.
            return {name: str(reply.get(name, "")).encode(errors="replace").decode() for name in fields}
    sys.exit(f"the model gave no legal choice in three tries; its last reply: {text}")


for line in sys.stdin.buffer:
    message = json.loads(line)
    if message["type"] == "question":
        print(json.dumps(ask(message)), flush=True)
    memories.extend(item["text"] for item in message.get("perceived", []) if item["kind"] in MEMORABLE)
