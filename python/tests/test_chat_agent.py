"""The example chat agent against a mock server on loopback."""

import asyncio
import contextlib
import email.utils
import http.server
import importlib.util
import itertools
import json
import os
import pathlib
import socket
import subprocess
import sys
import threading
import time
import types

import pytest

AGENT = pathlib.Path(__file__).parents[2] / "examples/chat_agent.py"
QUESTION = {
    "type": "question",
    "ask": "vote",
    "account": "You saw Blue vent.",
    "perceived": [],
    "choices": [{"id": choice, "text": choice} for choice in ("skip", "eject:Blue", "eject:Green")],
}
# Neither the first choice nor a fallback, so it can only have come from the model.
MOVE = {"reasoning": "Blue {vented}.", "choice": "eject:Blue"}
TEXT = json.dumps(MOVE)
DRAFT = '{"choice": "eject:Green"}'


def send(status, body, headers=()):
    def reply(request):
        request.send_response(status)
        for name, value in {"Content-Type": "application/json", **dict(headers)}.items():
            request.send_header(name, value)
        request.end_headers()
        request.wfile.write(body if isinstance(body, bytes) else json.dumps(body).encode())

    return reply


def completion(content):
    return {"choices": [{"message": {"role": "assistant", "content": content}}]}


def say(content=TEXT):
    return send(200, completion(content))


def refuse(status, headers=(), **error):
    return send(status, {"error": {"message": "Not today.", **error}}, headers)


def drip(seconds, content=TEXT):
    """Sends blank lines for that long, and only then the completion."""

    def reply(request):
        send(200, b"")(request)
        for _ in range(round(seconds / 0.05)):
            request.wfile.write(b"\n")
            time.sleep(0.05)
        request.wfile.write(json.dumps(completion(content)).encode())

    return reply


def hang_up(_):
    pass


def first_choice(request):
    """Plays a real game: the first choice of the prompt, whatever is asked."""
    choice = request.body["messages"][-1]["content"].split("Choices:\n")[1].split(" (")[0]
    say(json.dumps({"choice": choice}))(request)


@contextlib.contextmanager
def server(*replies):
    """Each reply is a function that answers one request. The last is repeated."""
    requests = []

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_POST(self):
            self.body = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))) or "{}")
            self.time = time.monotonic()
            requests.append(self)
            with contextlib.suppress(ConnectionError):
                replies[min(len(requests), len(replies)) - 1](self)

        do_GET = do_POST

        def log_message(self, *_):
            pass

    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler) as mock:
        threading.Thread(target=mock.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{mock.server_port}/v1", requests
        finally:
            mock.shutdown()


@pytest.fixture(autouse=True)
def no_keys_or_proxies(monkeypatch):
    for name in list(os.environ):
        if name.startswith(("OPENAI_", "CHAT_")) or name.lower().endswith("_proxy"):
            monkeypatch.delenv(name)
    monkeypatch.setenv("no_proxy", "127.0.0.1")


def ask(url, *flags, turns=1, question=QUESTION, python_flags=()):
    command = [sys.executable, *python_flags, AGENT, "--url", url, "--model", "mock", "--backoff", "0.01"]
    command += ["--patience", "10", *flags]
    lines = (json.dumps(question) + "\n") * turns
    return subprocess.run(command, input=lines, capture_output=True, text=True, check=False, timeout=60)


def answers(ran):
    assert ran.returncode == 0, ran.stderr
    return [json.loads(line) for line in ran.stdout.splitlines()]


def last_words(ran):
    """The one line of an agent that stopped without an answer."""
    assert (ran.returncode, ran.stdout) == (1, "")
    [line] = ran.stderr.splitlines()
    return line


def play(program, url, *flags, agent_flags=""):
    seat = f'red="{sys.executable}" "{AGENT}" --url {url} --model mock {agent_flags}'
    rules = ["--set", "game.time_limit=100", "--set", "kill.first_cooldown=120"]
    return program.json("run", *rules, "--agent", seat, *flags)


def test_a_server_that_refuses_pythons_user_agent():
    def reply(request):
        (refuse(403) if request.headers.get("User-Agent", "python").lower().startswith("python") else say())(request)

    with server(reply) as (url, requests):
        assert answers(ask(url)) == [MOVE]
    assert [(request.path, request.body["model"]) for request in requests] == [("/v1/chat/completions", "mock")]


def test_the_schema_lists_the_legal_choices():
    with server(say()) as (url, requests):
        assert answers(ask(url)) == [MOVE]
    schema = requests[0].body["response_format"]["json_schema"]["schema"]
    assert schema["properties"]["choice"]["enum"] == ["skip", "eject:Blue", "eject:Green"]


@pytest.mark.parametrize("status", [400, 422])
def test_a_refused_schema_is_not_sent_again(status):
    def reply(request):
        (refuse(status) if "response_format" in request.body else say(f"```json\n{TEXT}\n```"))(request)

    with server(reply) as (url, requests):
        assert answers(ask(url, turns=2)) == [MOVE, MOVE]
    assert ["response_format" in request.body for request in requests] == [True, False, False]


def test_a_400_that_is_not_about_the_schema_ends_the_game():
    with server(refuse(400, message="No such model.")) as (url, requests):
        assert "No such model." in last_words(ask(url))
    assert len(requests) == 2


def test_an_answer_after_blank_lines_is_used():
    with server(drip(0.5)) as (url, requests):
        assert answers(ask(url)) == [MOVE]
    assert len(requests) == 1


def test_endless_blank_lines_cost_one_turn_and_no_more_than_its_patience():
    with server(drip(30), say()) as (url, requests):
        late, timely = answers(ask(url, "--patience", "2", turns=2))
    assert (late["choice"], timely) == ("built_in", MOVE)
    assert "within 2 s" in late["reasoning"]
    assert requests[1].time - requests[0].time < 3


def test_all_tries_of_a_turn_share_one_deadline():
    with server(drip(2, "nonsense"), drip(2), say()) as (url, _):
        late, timely = answers(ask(url, "--patience", "3.5", turns=2))
    assert (late["choice"], timely) == ("built_in", MOVE)


def test_endless_blank_lines_do_not_trip_the_games_timeout(program):
    with server(drip(30), first_choice) as (url, requests):
        result = play(program, url, "--agent-timeout", 12, agent_flags="--patience 2")
    assert result["built_in_turns"] == 1
    assert len(requests) > 1


@pytest.mark.parametrize("status", [408, 409, 429, 500, 503])
def test_a_passing_refusal_is_retried(status):
    with server(refuse(status), refuse(status), say()) as (url, requests):
        assert answers(ask(url)) == [MOVE]
    assert len(requests) == 3


def test_a_broken_reply_is_retried():
    broken = [hang_up, send(200, b"\n\n"), send(200, b"<p>", {"Content-Type": "text/html"}), send(200, {}), say(None)]
    with server(*broken, say()) as (url, _):
        assert answers(ask(url)) == [MOVE]


def test_backoff_sets_the_first_wait():
    with server(refuse(503), refuse(503), say()) as (url, requests):
        assert answers(ask(url, "--backoff", "0.7")) == [MOVE]
    first, second = (later.time - earlier.time for earlier, later in itertools.pairwise(requests))
    assert first >= 0.7
    assert second >= 1.4


def test_it_waits_as_told_or_else_longer_each_time(monkeypatch):
    spec = importlib.util.spec_from_file_location("chat_agent", AGENT)
    agent = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(agent)
    waits = []

    async def sleep(seconds):
        waits.append(seconds)

    monkeypatch.setattr(agent, "asyncio", types.SimpleNamespace(**{**vars(asyncio), "sleep": sleep}))
    date = email.utils.formatdate(time.time() + 300, usegmt=True)
    refusals = [refuse(500), refuse(503), refuse(429, {"Retry-After": "700"}), refuse(429, {"Retry-After": date})]
    with server(*refusals, say()) as (url, _):
        player = agent.Player(types.SimpleNamespace(url=url, model="mock", patience=10_000, backoff=50), key="")
        assert asyncio.run(player.ask(QUESTION)) == MOVE
    assert waits == pytest.approx([0, 55, 112, 700, 300], abs=20)


def test_a_wait_past_the_turn_falls_back_and_leaves_the_server_alone():
    with server(refuse(429, {"Retry-After": "3600"})) as (url, requests):
        ran = ask(url, turns=3)
    assert [answer["choice"] for answer in answers(ran)] == ["built_in"] * 3
    assert len(requests) == 1
    assert "3 of 3 turns fell back" in ran.stderr


@pytest.mark.parametrize("field", ["code", "type"])
def test_a_spent_quota_is_final(field):
    with server(say(), refuse(429, **{field: "insufficient_quota"}), say()) as (url, requests):
        ran = ask(url, turns=3)
    assert (ran.returncode, json.loads(ran.stdout), len(requests)) == (1, MOVE, 2)
    [line] = ran.stderr.splitlines()
    assert "the quota is used up" in line


def test_the_game_says_that_the_quota_is_spent(program):
    spent = refuse(429, code="insufficient_quota")
    with server(spent) as (url, _), pytest.raises(subprocess.CalledProcessError) as failed:
        play(program, url)
    assert failed.value.returncode == 1
    assert "the quota is used up" in failed.value.stderr


def test_content_as_a_list_of_parts():
    parts = [
        {"type": "thinking", "thinking": [{"type": "text", "text": DRAFT}]},
        {"type": "reasoning", "text": DRAFT},
        {"type": "text", "text": TEXT[:20]},
        {"type": "text", "text": TEXT[20:]},
    ]
    with server(say(parts)) as (url, requests):
        assert answers(ask(url)) == [MOVE]
    assert len(requests) == 1


@pytest.mark.parametrize(
    "content",
    [
        f"<think>Of {{Blue, Green}},\nperhaps {DRAFT}? {{</think>\n{TEXT}",
        f"Perhaps {DRAFT}?</think>{TEXT}",
        f"<think>{{</think>{TEXT}<think>Or {DRAFT}?</think>",
        [{"type": "text", "text": f"<think>{DRAFT}</think>"}, {"type": "text", "text": TEXT}],
    ],
    ids=["before", "unopened", "around", "in a part"],
)
def test_braces_in_thoughts_are_passed_over(content):
    with server(say(content)) as (url, requests):
        assert answers(ask(url)) == [MOVE]
    assert len(requests) == 1


def test_a_draft_in_an_unfinished_thought_is_no_answer():
    with server(say(f"<think>Perhaps {DRAFT}, but"), say()) as (url, _):
        assert answers(ask(url)) == [MOVE]


@pytest.mark.parametrize(("speech", "said"), [("It was Blue!", "It was Blue!"), (None, ""), ("Blue \ud83d", "Blue ?")])
def test_speech_is_passed_on_as_valid_text(speech, said):
    with server(say(json.dumps({**MOVE, "speech": speech}))) as (url, _):
        assert answers(ask(url, question={**QUESTION, "ask": "speak"})) == [{**MOVE, "speech": said}]


def test_a_refused_key_ends_the_game():
    with server(refuse(401)) as (url, requests):
        assert "answered 401" in last_words(ask(url))
    assert len(requests) == 1


def test_a_server_that_is_not_there_ends_the_game():
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        ran = ask(f"http://127.0.0.1:{deaf.getsockname()[1]}/v1", "--patience", "30")
    assert "cannot be reached" in last_words(ran)


@pytest.mark.parametrize(("key", "sent"), [(None, None), ("", None), ("mine\n", "Bearer mine")])
def test_only_chat_api_key_is_sent_and_only_to_the_url(monkeypatch, key, sent):
    if key is not None:
        monkeypatch.setenv("CHAT_API_KEY", key)
    for name in ("API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"):
        monkeypatch.setenv(f"OPENAI_{name}", "foreign")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Api-Key: foreign")
    with server(say()) as (url, requests), server(say()) as (elsewhere, strays):
        monkeypatch.setenv("OPENAI_BASE_URL", elsewhere)
        assert answers(ask(url)) == [MOVE]
        assert "--url must" in ask("").stderr
    assert requests[0].headers["Authorization"] == sent
    assert "foreign" not in str(requests[0].headers)
    assert not strays


@pytest.mark.parametrize("status", [302, 307])
def test_a_redirect_is_named_and_not_followed(monkeypatch, status):
    monkeypatch.setenv("CHAT_API_KEY", "mine")
    with server(say()) as (elsewhere, strays), server(refuse(status, {"Location": elsewhere})) as (url, _):
        assert f"answered {status}: {elsewhere}" in last_words(ask(url))
    assert not strays


def test_a_key_that_fits_no_header_is_refused_and_not_shown(monkeypatch):
    monkeypatch.setenv("CHAT_API_KEY", "secret\nsecret")
    with server(say()) as (url, requests):
        ran = ask(url)
    assert (ran.returncode, ran.stdout, requests) == (2, "", [])
    assert "CHAT_API_KEY must" in ran.stderr
    assert "secret" not in ran.stderr


def test_a_missing_package_takes_one_line():
    with server(say()) as (url, _):
        # These flags hide every installed package.
        assert "pip install --upgrade openai" in last_words(ask(url, python_flags=["-I", "-S"]))


def test_the_result_says_how_many_turns_fell_back(program):
    with server(*[say("nonsense")] * 6, first_choice) as (url, _):
        assert play(program, url)["built_in_turns"] == 2
