"""Tells Ghostlight what your game does, and lets its sliders tune the game.

This file needs only the `websockets` package, so it also works alone, copied beside a game as `ghostlight.py`.
"""

from __future__ import annotations

import atexit
import contextlib
import enum
import gzip
import json
import logging
import math
import os
import socket
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, MutableMapping, Sequence
from typing import IO, Any

from websockets.client import ClientProtocol
from websockets.exceptions import WebSocketException
from websockets.frames import Frame, Opcode
from websockets.protocol import State
from websockets.uri import parse_uri

DEFAULT_PORT = 7373
RETRY_SECONDS = 1.0
POLL_SECONDS = 0.005
# The bytes that may wait for Ghostlight. Past that, only the newest state does.
MAX_BACKLOG = 8 << 20
# Ghostlight hangs up on a longer message.
MAX_MESSAGE = 16 << 20
# A player's fields of which a frame may change single entries.
TABLES = ("values", "suspicions")

Message = dict[str, Any]


class Client:
    """Reports a game to Ghostlight, to a trace file, or to both.

        debug = ghostlight.Client(name="My game", scale=32)
        debug.bind("vision.crew_radius", settings, "sight")
        debug.frame(seconds, [{"id": "a", "at": (x, y)}])

    `port` or `url` says where Ghostlight listens. With a `file` (`.jsonl` or `.jsonl.gz`) and neither of them,
    no socket is opened. `on_map` gets each edit of the map. Other arguments are fields of `hello`.

    Once it is made, no call but `close` waits and none raises, whether or not Ghostlight listens.
    Call it from one thread; bound variables and `on_map` are touched only there.
    """

    def __init__(
        self,
        *,
        port: int | None = None,
        url: str | None = None,
        file: str | os.PathLike[str] | None = None,
        on_map: Callable[[Message], object] | None = None,
        **hello: Any,
    ) -> None:
        self._hello: Message = {"type": "hello", "version": 1, **({"takes_maps": True} if on_map else {}), **hello}
        self._on_map = on_map
        self._bindings: dict[str, tuple[Any, str, Message]] = {}
        self._warned: set[str] = set()
        self._started = False
        self._link: _Link | None = None
        if file is None or port is not None or url is not None:
            self._link = _Link(url or f"ws://127.0.0.1:{DEFAULT_PORT if port is None else port}", self._warn)
        self._file = None if file is None else _create(file)
        atexit.register(self.close)

    def __enter__(self) -> Client:  # noqa: PYI034, since Python 3.10 has no Self
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def connected(self) -> bool:
        """Whether Ghostlight is attached."""
        return self._link is not None and self._link.connected

    def bind(
        self,
        key: str,
        target: object,
        name: str,
        *,
        range: Sequence[float] | None = None,
        choices: Sequence[str] | None = None,
        unit: str | None = None,
        help: str | None = None,
    ) -> None:
        """Lets the slider `key` change an attribute, or an item of a dict. Call it before the first frame.

        A key of your own needs `range=(min, max)` or `choices`.
        """
        details = {"key": key, "range": range, "choices": choices, "unit": unit, "help": help}
        self._bindings[key] = (target, name, self._plain({k: v for k, v in details.items() if v is not None}))

    def frame(
        self, time: float, players: Iterable[Mapping[str, Any]] = (), world: Mapping[str, Any] = {}, **fields: Any
    ) -> None:
        """Reports the players, and any of `closed`, `bodies`, `sabotage` and `task_bar`, and then polls.

        What is left out stays as it was.
        """
        with self._guard():
            self._report({"type": "frame", "time": time, "players": players, **world, **fields})
        self.poll()

    def event(self, time: float, kind: str, details: Mapping[str, Any] = {}, **fields: Any) -> None:
        """Reports that something happened, such as a "kill" with its `killer` and `victim`."""
        with self._guard():
            self._report({"type": "event", "time": time, "kind": kind, **details, **fields})

    def poll(self) -> None:
        """Applies the values and the map that Ghostlight has sent."""
        with self._guard():
            self._start()
        if self._link is None:
            return
        values, edit = self._link.take_changes()
        for key in values.keys() & self._bindings.keys():
            with self._guard():
                target, name, _ = self._bindings[key]
                _assign(target, name, values[key])
        # The link greets a new listener from its own thread, where it must not read the game's variables.
        self._link.tunables = self._tunables()
        with self._guard():
            if values:
                self._write(_encode({"type": "set", "values": values}))
            if edit is not None:
                self._hello["map"] = edit["map"]
                self._write(_encode({"type": "map", "map": edit["map"]}))
        if edit is not None and self._on_map is not None:
            with self._guard():
                self._on_map(edit)

    def should_run(self) -> bool:
        """Polls, and says whether to advance the game: not while it is paused, but for once after each step."""
        self.poll()
        return self._link is None or self._link.take_turn()

    def new_game(self, **hello: Any) -> None:
        """Starts another game, whose clock may start again. Give the fields of `hello` that change."""
        self._hello.update(hello)
        self._started = False

    def close(self, timeout: float = 2.0) -> None:
        """Sends what still waits, for at most that many seconds, hangs up and finishes the file."""
        atexit.unregister(self.close)
        link, file, self._link, self._file = self._link, self._file, None, None
        if file is not None:
            with self._guard():
                file.close()
        if link is not None:
            link.close(timeout)

    def _start(self) -> None:
        if self._started:
            return
        hello, tunables = self._plain(self._hello), self._tunables()
        self._started = True
        if self._link is not None:
            self._link.start_game(hello, tunables)
        self._write(_encode_hello(hello, tunables))

    def _report(self, raw: Message) -> None:
        self._start()
        message = self._plain(raw)
        if not isinstance(message.get("time"), int | float):
            raise TypeError(f"the {raw['type']}'s time is not a finite number")
        line = _encode(message)
        if len(line) > MAX_MESSAGE:
            raise ValueError(f"left out a {raw['type']} of more than 16 MiB")
        if self._link is not None:
            self._link.send(message, line)
        self._write(line)

    def _write(self, line: bytes) -> None:
        if self._file is not None:
            self._file.write(line + b"\n")
            # The frames just before a crash are the ones most wanted.
            self._file.flush()

    def _tunables(self) -> list[Message]:
        tunables = []
        for key, (target, name, details) in self._bindings.items():
            with self._guard():
                tunables.append({**details, "value": self._plain(_read(target, name), key)})
        return tunables

    def _plain(self, value: Any, key: str = "") -> Any:
        """Copies a value as JSON's types. A field that holds NaN is left out, so that the rest of its message counts."""
        if isinstance(value, enum.Enum):
            return self._plain(value.value, key)
        if value is None or isinstance(value, str | int) or (isinstance(value, float) and math.isfinite(value)):
            return value
        if isinstance(value, Mapping):
            fields = {}
            for name, field in value.items():
                try:
                    fields[str(name)] = self._plain(field, str(name))
                except _NotJson as error:
                    self._warn(str(error))
            return fields
        if not isinstance(value, float) and hasattr(value, "tolist"):  # NumPy's and PyTorch's arrays and numbers
            return self._plain(value.tolist(), key)
        try:
            items = iter(value)
        except TypeError:
            raise _NotJson(f'left out "{key}", which JSON cannot hold') from None
        return [self._plain(item, key) for item in items]

    @contextlib.contextmanager
    def _guard(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # noqa: BLE001, since a debugger must not end the game
            self._warn(f"{type(error).__name__}: {error}")

    def _warn(self, text: str) -> None:
        """Says each thing once, since most would come again with every frame."""
        if text not in self._warned:
            self._warned.add(text)
            logging.getLogger("ghostlight").warning("Ghostlight: %s", text)


class _NotJson(ValueError):
    """A value such as NaN."""


class _Backlog:
    """What Ghostlight has yet to get, and the sum of the game's frames for a listener that missed some."""

    def __init__(self) -> None:
        # A hello stays a dict, to get the tunables' values when it is sent.
        self.messages: list[bytes | Message] = []
        self._size = 0
        self._hello: Message = {}
        self._world: Message = {}
        self._players: dict[object, Message] = {}

    def start_game(self, hello: Message) -> None:
        self._hello, self._world, self._players = hello, {}, {}
        self.messages.append(hello)

    def change_map(self, edit: Message) -> None:
        """Makes the next listener judge the game by the map that it has now."""
        self._hello["map"] = edit.get("map")

    def add(self, message: Message, line: bytes) -> None:
        if message["type"] == "frame":
            self._world.update(message)
            for player in message.get("players", ()):
                known = self._players.setdefault(player.get("id"), {})
                tables = {name: known.get(name, {}) | (player[name] or {}) for name in TABLES if name in player}
                known.update(player, **tables)
        self.messages.append(line)
        self._size += len(line)
        if self._size > MAX_BACKLOG:
            self.skip_to_now(needs_hello=self._hello in self.messages)

    def take(self) -> list[bytes | Message]:
        messages, self.messages, self._size = self.messages, [], 0
        return messages

    def skip_to_now(self, *, needs_hello: bool) -> None:
        """Replaces the messages with one frame that holds everything, since later frames may only hold changes."""
        self.take()
        if needs_hello:
            self.messages.append(self._hello)
        if self._world:
            self.messages.append(_encode({**self._world, "players": list(self._players.values())}))


class _Link:
    """Keeps a connection to Ghostlight, on a thread of its own."""

    def __init__(self, url: str, warn: Callable[[str], None]) -> None:
        self.connected = False
        self.tunables: list[Message] = []
        self._address = parse_uri(url)
        if self._address.secure:
            raise ValueError(f"Ghostlight listens on ws://, not on {url}")
        self._warn = warn
        self._thread = threading.Thread(target=self._run, name="ghostlight", daemon=True)
        self._closing = threading.Event()
        self._deadline = math.inf

        # Guards the fields below. Only the newest value and map are kept, so a game that never polls does not grow.
        self._lock = threading.Lock()
        self._backlog = _Backlog()
        self._values: Message = {}
        self._edit: Message | None = None
        self._paused, self._steps = False, 0

    def start_game(self, hello: Message, tunables: list[Message]) -> None:
        with self._lock:
            self.tunables = tunables
            self._backlog.start_game(hello)
            self._paused, self._steps = False, 0
        if self._thread.ident is None:
            self._thread.start()

    def send(self, message: Message, line: bytes) -> None:
        with self._lock:
            self._backlog.add(message, line)

    def take_changes(self) -> tuple[Message, Message | None]:
        with self._lock:
            changes = self._values, self._edit
            if self._edit is not None:
                self._backlog.change_map(self._edit)
            self._values, self._edit = {}, None
        return changes

    def take_turn(self) -> bool:
        with self._lock:
            may_run = not self._paused or self._steps > 0
            self._steps = max(self._steps - 1, 0)
        return may_run

    def close(self, timeout: float) -> None:
        self._deadline = time.monotonic() + timeout
        self._closing.set()
        if self._thread.is_alive():
            self._thread.join(timeout)

    def _run(self) -> None:
        while True:
            with (
                contextlib.suppress(OSError, WebSocketException),
                socket.create_connection((self._address.host, self._address.port), RETRY_SECONDS) as peer,
            ):
                self._converse(peer)
            with self._lock:
                if self.connected:
                    self._backlog.skip_to_now(needs_hello=True)
                self.connected, self._paused, self._steps = False, False, 0
            if self._closing.is_set():
                return
            # Closing cuts this short, for one last try.
            self._closing.wait(RETRY_SECONDS)

    def _converse(self, peer: socket.socket) -> None:
        """Sends and receives until either side hangs up.

        The ready-made clients of `websockets` write each message by itself. Each write gives up the GIL, which a busy
        game returns only after 5 ms, so they would fall behind. With the bare protocol, one write sends all that waits.
        """
        peer.settimeout(POLL_SECONDS)
        peer.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        protocol = ClientProtocol(self._address, max_size=MAX_MESSAGE)
        protocol.send_request(protocol.connect())
        unsent, incoming = bytearray(), bytearray()
        while time.monotonic() < self._deadline:
            if protocol.state is State.OPEN and not unsent:
                self._hand_over(protocol)
            unsent += b"".join(protocol.data_to_send())
            with contextlib.suppress(TimeoutError):
                if unsent:
                    del unsent[: peer.send(unsent)]
            if protocol.close_rcvd or protocol.handshake_exc or protocol.parser_exc:
                if reason := protocol.close_rcvd.reason if protocol.close_rcvd else protocol.handshake_exc:
                    self._warn(f"hung up: {reason}")
                return
            with contextlib.suppress(TimeoutError):
                if not (data := peer.recv(1 << 20)):
                    return
                protocol.receive_data(data)
            for part in protocol.events_received():
                if isinstance(part, Frame) and part.opcode in (Opcode.TEXT, Opcode.BINARY, Opcode.CONT):
                    incoming += part.data
                    if part.fin:
                        self._receive(bytes(incoming))
                        incoming.clear()

    def _hand_over(self, protocol: ClientProtocol) -> None:
        # Read first: nothing is added once it is set, so the messages taken below are then the last.
        closing = self._closing.is_set()
        with self._lock:
            self.connected = True
            messages = self._backlog.take()
        for message in messages:
            protocol.send_text(message if isinstance(message, bytes) else _encode_hello(message, self.tunables))
        if closing:
            protocol.send_close(1000)

    def _receive(self, text: bytes) -> None:
        try:
            message = json.loads(text)
        except ValueError:
            return
        with self._lock:
            match message:
                case {"type": "set", "values": dict(values)}:
                    self._values.update(values)
                case {"type": "pause" | "resume" as order}:
                    self._paused, self._steps = order == "pause", 0
                case {"type": "step"}:
                    self._paused, self._steps = True, self._steps + 1
                case {"type": "map"}:
                    self._edit = message


def _create(path: str | os.PathLike[str]) -> IO[bytes] | gzip.GzipFile:
    return gzip.open(path, "wb") if os.fspath(path).endswith(".gz") else open(path, "wb")


def _encode(message: Message) -> bytes:
    return json.dumps(message, separators=(",", ":")).encode()


def _encode_hello(hello: Message, tunables: list[Message]) -> bytes:
    return _encode({**hello, "tunables": [*(hello.get("tunables") or ()), *tunables]})


def _read(target: Any, name: str) -> Any:
    return target[name] if isinstance(target, Mapping) else getattr(target, name)


def _assign(target: Any, name: str, value: Any) -> None:
    # JSON has neither enums nor integers, and `range(3.0)` is an error.
    old = _read(target, name)
    if isinstance(old, enum.Enum) or (type(old) is int and isinstance(value, float) and value.is_integer()):
        value = type(old)(value)
    if isinstance(target, MutableMapping):
        target[name] = value
    else:
        setattr(target, name, value)
