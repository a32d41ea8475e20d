"""The example chat agent against a mock server on loopback."""

import contextlib
import email.utils
import http.server
import importlib.util
import json
import pathlib
import subprocess
import sys
import threading
import time

import ghostlight
import pytest

AGENT = pathlib.Path(__file__).parents[2] / "examples/chat_agent.py"


@contextlib.contextmanager
def server(replies):
    """Each reply is a status with its headers, or the model's text. The last is repeated."""
    requests = []

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_POST(self):
            requests.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            reply = replies[min(len(requests), len(replies)) - 1]
            status, headers = (200, {}) if isinstance(reply, str) else reply
            self.send_response(status)
            for name, value in headers.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(json.dumps({"choices": [{"message": {"content": reply}}]}).encode())

        def log_message(self, *_):
            pass

    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as mock:
        threading.Thread(target=mock.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{mock.server_port}/v1", requests
        mock.shutdown()


@pytest.fixture(autouse=True)
def no_proxy(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")


def ask(url, turns=1):
    question = json.dumps(ghostlight.Game(seats="red").question()) + "\n"
    command = [sys.executable, AGENT, "--url", url, "--model", "mock"]
    return subprocess.run(command, input=question * turns, capture_output=True, text=True, check=False)


def test_it_waits_as_told_or_else_longer_each_time(monkeypatch):
    spec = importlib.util.spec_from_file_location("chat_agent", AGENT)
    agent = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(agent)
    waits = []
    monkeypatch.setattr(agent.time, "sleep", waits.append)
    date = email.utils.formatdate(time.time() + 300, usegmt=True)
    replies = [(500, {}), (503, {}), (429, {"Retry-After": "700"}), (429, {"Retry-After": date}), '{"choice": "wait"}']
    with server(replies) as (url, _):
        player = agent.Player(agent.argparse.Namespace(url=url, model="mock", patience=10_000, backoff=50))
        assert player.ask(ghostlight.Game(seats="red").question())["choice"] == "wait"
    assert waits == pytest.approx([0, 55, 112, 700, 300], abs=20)


def test_a_wait_past_the_turn_falls_back_and_leaves_the_server_alone():
    with server([(429, {"Retry-After": "3600"})]) as (url, requests):
        ran = ask(url, turns=3)
    assert [json.loads(line)["choice"] for line in ran.stdout.splitlines()] == ["built_in"] * 3
    assert len(requests) == 1
    assert "3 of 3 turns fell back" in ran.stderr


def test_a_refused_key_ends_the_game():
    with server([(401, {})]) as (url, requests):
        ran = ask(url)
    assert (ran.returncode, len(requests), ran.stdout) == (1, 1, "")


def test_the_result_says_how_many_turns_fell_back(program):
    with server(["nonsense"] * 6 + ['{"choice": "wait"}']) as (url, _):
        seat = f'red="{sys.executable}" "{AGENT}" --url {url} --model mock'
        assert (
            program.json("run", "--set", "game.time_limit=100", "--set", "kill.first_cooldown=120", "--agent", seat)[
                "built_in_turns"
            ]
            == 2
        )
