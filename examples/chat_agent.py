"""A player that asks a language model at any OpenAI-compatible chat endpoint.

    pip install openai
    ghostlight --agent "red=python3 examples/chat_agent.py --url BASE_URL --model NAME"

BASE_URL is the part before /chat/completions. CHAT_API_KEY, if set, is sent there as a bearer token.

A busy or failing server is asked again, after the wait that it names or else a growing one. A turn that gets no legal
choice in time is left to the built-in agent. Ghostlight counts those turns, in a game's result and in a sweep's warning.
What waiting cannot mend, such as a refused key or a spent quota, stops the game.
"""

import argparse
import asyncio
import collections
import email.utils
import json
import os
import random
import re
import sys
import time
from typing import Any

try:
    from openai import APIConnectionError, APIStatusError, AsyncOpenAI, DefaultAsyncHttpxClient, Omit, Timeout
except ImportError:
    sys.exit(f"chat_agent.py needs the openai package: {sys.executable} -m pip install --upgrade openai")

RULES = (
    "You play Among Us. The crew wins by finishing its tasks or ejecting every impostor. "
    "Impostors win by killing unseen until they match the crew in number. Reply with one JSON object: "
    '"reasoning" (one private sentence), "choice" (one id from the list) and, on a turn to speak, "speech".'
)
MEMORABLE = ("saw_kill", "saw_vent", "saw_body", "meeting_began", "heard", "heard_speech", "verdict")
TRIES_FOR_A_LEGAL_CHOICE = 3


class NoAnswer(Exception):
    """Why a turn is left to the built-in agent."""


class Fatal(Exception):
    """Why the game cannot go on."""


def retry_after(header: str | None) -> float | None:
    """The seconds that a server asks for, as a number or as a date."""
    if header is None:
        return None
    if header.strip().replace(".", "", 1).isdecimal():
        return float(header)
    date = email.utils.parsedate_tz(header)
    return None if date is None else max(0.0, email.utils.mktime_tz(date) - time.time())


def move_in(text: str) -> Any:
    """The JSON object in a reply, or an empty one. Thoughts may hold drafts, and may lack either of their tags."""
    text = re.sub(r"(?s)<think>.*?(</think>|$)", "", text).rpartition("</think>")[2]
    try:
        return json.loads(text[text.index("{") : text.rindex("}") + 1], strict=False)
    except ValueError:
        return {}


class Player:
    def __init__(self, args: argparse.Namespace, key: str) -> None:
        self.args = args
        self.client = AsyncOpenAI(
            base_url=args.url,
            api_key=key or "unused",
            timeout=Timeout(None, connect=10),
            # The client's own retries know nothing of --backoff, and would retry a spent quota.
            max_retries=0,
            http_client=DefaultAsyncHttpxClient(follow_redirects=False),
        )
        self.headers = {} if key else {"Authorization": Omit()}
        self.memories: collections.deque[str] = collections.deque(maxlen=30)
        self.has_reached_server = False
        self.server_takes_schema = True
        # The server is left alone until then, even if that is some turns away.
        self.quiet_until = 0.0

    async def post(self, prompt: str, schema: dict[str, Any]) -> str:
        """Asks once, and gives the model's text."""
        form = {"type": "json_schema", "json_schema": {"name": "move", "strict": True, "schema": schema}}
        completion = await self.client.chat.completions.create(
            model=self.args.model,
            messages=[{"role": "system", "content": RULES}, {"role": "user", "content": prompt}],
            extra_body={"response_format": form} if self.server_takes_schema else {},
            extra_headers=self.headers,
        )
        self.has_reached_server = True
        content: Any = completion.choices[0].message.content or ""
        if isinstance(content, list):
            return "".join(part["text"] for part in content if part.get("type") == "text")
        return str(content)

    async def post_until(self, deadline: float, prompt: str, schema: dict[str, Any]) -> str:
        backoff = self.args.backoff
        cause = "the server asked for a longer wait than this turn has"
        while max(self.quiet_until, time.monotonic()) < deadline:
            await asyncio.sleep(max(0.0, self.quiet_until - time.monotonic()))
            wait = None
            try:
                # The client's timeout starts afresh with each byte, so a trickle would never trip it.
                return await asyncio.wait_for(self.post(prompt, schema), deadline - time.monotonic())
            except asyncio.TimeoutError:  # noqa: UP041 (not the built-in one on Python 3.10)
                raise NoAnswer(f"the server did not finish a reply within {self.args.patience:g} s") from None
            except APIStatusError as error:
                self.has_reached_server = True
                status = error.status_code
                if "insufficient_quota" in (error.code, error.type):
                    raise Fatal(f"says that the quota is used up, so the game stops: {error.body!s:.300}") from None
                if status in (400, 422) and self.server_takes_schema:
                    self.server_takes_schema = False
                    continue
                if status < 500 and status not in (408, 409, 429):
                    detail = error.response.headers.get("Location", error.body)
                    raise Fatal(f"answered {status}: {detail!s:.300}") from None
                cause = f"the server answered {status}"
                wait = retry_after(error.response.headers.get("Retry-After"))
            except APIConnectionError as error:
                cause = f"the connection failed: {error.__cause__!r}"
                if not self.has_reached_server and type(error.__cause__).__name__.startswith(("Connect", "Proxy")):
                    raise Fatal(f"cannot be reached: {error.__cause__!r}") from None
            except (ValueError, LookupError, TypeError, AttributeError):
                self.has_reached_server = True
                cause = "the server's reply was no chat completion"
            self.quiet_until = time.monotonic() + (backoff * random.uniform(1, 1.25) if wait is None else wait)
            backoff *= 2
        raise NoAnswer(cause)

    async def ask(self, question: dict[str, Any]) -> dict[str, str]:
        ids = [choice["id"] for choice in question["choices"]]
        fields = {"reasoning": {"type": "string", "maxLength": 200}, "choice": {"type": "string", "enum": ids}}
        if question["ask"] == "speak":
            fields["speech"] = {"type": "string", "maxLength": 200}
        schema = {"type": "object", "properties": fields, "required": list(fields), "additionalProperties": False}
        choices = [f"{choice['id']} ({choice['text']})" for choice in question["choices"]]
        prompt = "\n".join(["Earlier:", *self.memories, "Now:", question["account"], "Choices:", *choices])
        deadline = time.monotonic() + self.args.patience
        for _ in range(TRIES_FOR_A_LEGAL_CHOICE):
            text = await self.post_until(deadline, prompt, schema)
            move = move_in(text)
            if move.get("choice") in ids:
                # A model can end a string in half of a surrogate pair, which is not valid JSON text.
                return {name: str(move.get(name) or "").encode(errors="replace").decode() for name in fields}
        raise NoAnswer(f"the model gave no legal choice in three tries; its last reply: {text[:200]!a}")


async def play(player: Player) -> None:
    turns = 0
    fallbacks = 0
    for line in sys.stdin.buffer:
        message = json.loads(line)
        if message["type"] == "question":
            turns += 1
            try:
                answer = await player.ask(message)
            except NoAnswer as cause:
                fallbacks += 1
                answer = {"choice": "built_in", "reasoning": f"Left to the built-in agent: {cause}"}
            print(json.dumps(answer), flush=True)
        player.memories.extend(item["text"] for item in message.get("perceived", []) if item["kind"] in MEMORABLE)
    print(f"{fallbacks} of {turns} turns fell back to the built-in agent", file=sys.stderr)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--url", required=True)
    parser.add_argument("--model", required=True)
    parser.add_argument("--patience", type=float, default=50, help="seconds for a turn; keep it below --agent-timeout")
    parser.add_argument("--backoff", type=float, default=1, help="seconds before the first retry; each doubles it")
    args = parser.parse_args()
    if not re.match(r"(?i)https?://[^/]", args.url):
        parser.error("--url must start with http:// or https://, and name a host")
    key = os.environ.get("CHAT_API_KEY", "").strip()
    if not (key.isascii() and key.isprintable()):
        parser.error("CHAT_API_KEY must be one line of ASCII")
    # The client would send these keys and headers to --url, though they were set for another service.
    for name in [name for name in os.environ if name.startswith("OPENAI_")]:
        del os.environ[name]
    try:
        asyncio.run(play(Player(args, key)))
    except Fatal as cause:
        sys.exit(f"{args.url} {cause}")


if __name__ == "__main__":
    main()
