"""A player that asks a language model at any OpenAI-compatible chat endpoint.

    ghostlight --agent "red=python3 examples/chat_agent.py --url BASE_URL --model NAME"

BASE_URL is the part before /chat/completions. CHAT_API_KEY, if set, is sent as a bearer token.

A busy or failing server is asked again, after the wait that it names or else a growing one. A turn that gets no legal
choice in time is left to the built-in agent. Ghostlight counts those turns, in a game's result and in a sweep's warning.
"""

import argparse
import collections
import email.utils
import http.client
import json
import os
import random
import sys
import time
import urllib.error
import urllib.request
from typing import Any

RULES = (
    "You play Among Us. The crew wins by finishing its tasks or ejecting every impostor. "
    "Impostors win by killing unseen until they match the crew in number. Reply with one JSON object: "
    '"reasoning" (one private sentence), "choice" (one id from the list) and, on a turn to speak, "speech".'
)
MEMORABLE = ("saw_kill", "saw_vent", "saw_body", "meeting_began", "heard", "heard_speech", "verdict")
TRIES_FOR_A_LEGAL_CHOICE = 3


class NoAnswer(Exception):
    """Why a turn is left to the built-in agent."""


def retry_after(header: str | None) -> float | None:
    """The seconds that a server asks for, as a number or as a date."""
    if header is None:
        return None
    if header.strip().replace(".", "", 1).isdecimal():
        return float(header)
    date = email.utils.parsedate_tz(header)
    return None if date is None else max(0.0, email.utils.mktime_tz(date) - time.time())


class Player:
    def __init__(self, args: argparse.Namespace) -> None:
        self.args = args
        self.memories: collections.deque[str] = collections.deque(maxlen=30)
        self.has_reached_server = False
        # The server is left alone until then, even if that is some turns away.
        self.quiet_until = 0.0

    def post(self, body: dict[str, Any], deadline: float) -> str:
        """Gives the model's reply."""
        url = self.args.url
        request = urllib.request.Request(url.rstrip("/") + "/chat/completions", json.dumps(body).encode())
        request.add_header("Content-Type", "application/json")
        if os.environ.get("CHAT_API_KEY"):
            request.add_unredirected_header("Authorization", "Bearer " + os.environ["CHAT_API_KEY"])
        backoff = self.args.backoff
        cause = "the server asked for a longer wait than this turn has"
        while max(self.quiet_until, time.monotonic()) < deadline:
            time.sleep(max(0.0, self.quiet_until - time.monotonic()))
            wait = None
            try:
                with urllib.request.urlopen(request, timeout=max(0.1, deadline - time.monotonic())) as response:
                    self.has_reached_server = True
                    return str(json.load(response)["choices"][0]["message"]["content"] or "")
            except urllib.error.HTTPError as error:
                self.has_reached_server = True
                if error.code != 429 and error.code < 500:
                    sys.exit(f"{url} answered {error.code}: {error.read(300).decode(errors='replace')}")
                cause = f"the server answered {error.code}"
                wait = retry_after(error.headers.get("Retry-After"))
            except (OSError, http.client.HTTPException) as error:
                if isinstance(error, urllib.error.URLError) and not self.has_reached_server:
                    sys.exit(f"{url} cannot be reached: {error.reason}")
                cause = f"the connection failed: {error}"
            except (ValueError, LookupError, TypeError):
                cause = "the server's reply was no chat completion"
            self.quiet_until = time.monotonic() + (backoff * random.uniform(1, 1.25) if wait is None else wait)
            backoff *= 2
        raise NoAnswer(cause)

    def ask(self, question: dict[str, Any]) -> dict[str, str]:
        ids = [choice["id"] for choice in question["choices"]]
        fields = {"reasoning": {"type": "string", "maxLength": 200}, "choice": {"type": "string", "enum": ids}}
        if question["ask"] == "speak":
            fields["speech"] = {"type": "string", "maxLength": 200}
        schema = {"type": "object", "properties": fields, "required": list(fields), "additionalProperties": False}
        choices = [f"{choice['id']} ({choice['text']})" for choice in question["choices"]]
        prompt = "\n".join(["Earlier:", *self.memories, "Now:", question["account"], "Choices:", *choices])
        body = {
            "model": self.args.model,
            "messages": [{"role": "system", "content": RULES}, {"role": "user", "content": prompt}],
            "response_format": {
                "type": "json_schema",
                "json_schema": {"name": "move", "strict": True, "schema": schema},
            },
        }
        deadline = time.monotonic() + self.args.patience
        for _ in range(TRIES_FOR_A_LEGAL_CHOICE):
            text = self.post(body, deadline)
            try:
                reply = json.loads(text[text.index("{") : text.rindex("}") + 1], strict=False)
            except ValueError:
                continue
            if reply.get("choice") in ids:
                # A model can end a string in half of a surrogate pair, which is not valid JSON text.
                return {name: str(reply.get(name, "")).encode(errors="replace").decode() for name in fields}
        raise NoAnswer(f"the model gave no legal choice in three tries; its last reply: {text[:200]!a}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--url", required=True)
    parser.add_argument("--model", required=True)
    parser.add_argument("--patience", type=float, default=50, help="seconds for a turn; keep it below --agent-timeout")
    parser.add_argument("--backoff", type=float, default=1, help="seconds before the first retry; each doubles it")
    player = Player(parser.parse_args())
    turns = 0
    fallbacks = 0
    for line in sys.stdin.buffer:
        message = json.loads(line)
        if message["type"] == "question":
            turns += 1
            try:
                answer = player.ask(message)
            except NoAnswer as cause:
                fallbacks += 1
                answer = {"choice": "built_in", "reasoning": f"Left to the built-in agent: {cause}"}
            print(json.dumps(answer), flush=True)
        player.memories.extend(item["text"] for item in message.get("perceived", []) if item["kind"] in MEMORABLE)
    print(f"{fallbacks} of {turns} turns fell back to the built-in agent", file=sys.stderr)


if __name__ == "__main__":
    main()
