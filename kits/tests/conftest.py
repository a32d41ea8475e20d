"""Starts the games, the real program and a mock of it. Each listens on a free port of its own."""

import json
import os
import pathlib
import queue
import re
import shutil
import socket
import subprocess
import sys
import threading

import pytest
from websockets.sync.server import serve

ROOT = pathlib.Path(__file__).parents[2]
GAMES = ROOT / "kits/tests/games"
PATIENCE = 60


class Process:
    """A running program, whose output can be waited for."""

    def __init__(self, command, **options):
        self.child = subprocess.Popen(
            list(map(str, command)), stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, **options
        )
        self.output = ""
        self._lines = queue.Queue()
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def _read(self):
        for line in self.child.stdout:
            self.output += line
            self._lines.put(line)
        self._lines.put(None)

    def expect(self, pattern):
        while (line := self._lines.get(timeout=PATIENCE)) is not None:
            if found := re.search(pattern, line):
                return found
        pytest.fail(f"ended without {pattern!r}:\n{self.output}")

    def finish(self, status=0):
        ended_with = self.child.wait(PATIENCE)
        self._reader.join(PATIENCE)
        assert ended_with == status, self.output
        # Godot carries on after an error in a script.
        assert "ERROR" not in self.output, self.output
        return self.output


@pytest.fixture
def start():
    processes = []

    def start(*command, **options):
        processes.append(Process(command, **options))
        return processes[-1]

    yield start
    for process in processes:
        # Not a kill, so that the browser's driver can end the browser.
        process.child.terminate()
        process.child.wait(PATIENCE)


def godot_program():
    return os.environ.get("GODOT") or shutil.which("godot") or ROOT / "target/godot/godot"


@pytest.fixture(scope="session")
def godot(tmp_path_factory):
    """The command that plays a scene, in a project that holds only the script."""
    project = tmp_path_factory.mktemp("godot")
    shutil.copy(ROOT / "kits/godot/addons/ghostlight/ghostlight.gd", project)
    shutil.copy(GAMES / "scenes.gd", project)
    settings = ["[debug]", "gdscript/warnings/untyped_declaration=2", "file_logging/enable_file_logging.pc=false"]
    (project / "project.godot").write_text("\n".join(["config_version=5", *settings]))
    command = [godot_program(), "--headless", "--path", project]
    # This registers the class's name.
    subprocess.run([*command, "--import"], check=True, capture_output=True, timeout=3 * PATIENCE)
    return [*command, "-s", "scenes.gd", "--"]


@pytest.fixture(params=["node", "browser", "godot", "python"])
def play(request, start, tmp_path):
    """Starts a scene with each client in turn."""
    environment = dict(os.environ)
    if request.param == "godot":
        command = request.getfixturevalue("godot")
    elif request.param == "python":
        # The file alone, as in a game that lacks the package.
        shutil.copy(ROOT / "python/ghostlight/_client.py", tmp_path / "ghostlight.py")
        environment["PYTHONPATH"] = str(tmp_path)
        command = [sys.executable, "-u", GAMES / "scenes.py"]
    else:
        has_socket = subprocess.check_output(["node", "-p", "typeof WebSocket"], text=True).strip() == "function"
        command = ["node", *([] if has_socket else ["--experimental-websocket"]), GAMES / f"{request.param}.mjs"]
    return lambda scene, port: start(*command, scene, port, env=environment)


@pytest.fixture
def program():
    return os.environ.get("GHOSTLIGHT", ROOT / "target/debug/ghostlight")


@pytest.fixture
def listen(start, program, tmp_path):
    """Starts `ghostlight listen`. Its `trace` waits for it to end, and gives the messages that it wrote."""

    def listen(*arguments, port=0, name="trace.jsonl"):
        listener = start(program, "listen", "--port", port, "-o", tmp_path / name, *arguments)
        listener.port = int(listener.expect(r"listening on ws://127\.0\.0\.1:(\d+)")[1])

        def trace():
            listener.finish()
            return [json.loads(line) for line in (tmp_path / name).read_text().splitlines()]

        listener.trace = trace
        return listener

    return listen


@pytest.fixture
def vacant_port():
    """A port where nothing listens, and nothing else can begin to."""
    with socket.socket() as holder:
        holder.bind(("127.0.0.1", 0))
        yield holder.getsockname()[1]


class Mock:
    """A server that hands its connections to the test, for what only the window sends."""

    def __init__(self):
        self._connections = queue.Queue()
        self.ended = threading.Event()
        self.server = serve(self._hold, "127.0.0.1", 0, max_size=None, close_timeout=1)
        self.port = self.server.socket.getsockname()[1]
        threading.Thread(target=self.server.serve_forever, daemon=True).start()

    def _hold(self, connection):
        self._connections.put(connection)
        self.ended.wait()

    def accept(self):
        connection = self._connections.get(timeout=PATIENCE)
        connection.tell = lambda kind, **fields: connection.send(json.dumps({"type": kind, **fields}))
        connection.next = lambda timeout=PATIENCE: json.loads(connection.recv(timeout))
        return connection


@pytest.fixture
def mock():
    mock = Mock()
    yield mock
    mock.ended.set()
    mock.server.shutdown()
