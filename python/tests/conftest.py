import json
import os
import pathlib
import subprocess

import pytest

ROOT = pathlib.Path(__file__).parents[2]


@pytest.fixture(scope="session")
def program():
    """Runs the `ghostlight` that `cargo build` made, and gives what it printed."""
    path = os.environ.get("GHOSTLIGHT", ROOT / "target/debug/ghostlight")

    def run(*arguments):
        return subprocess.run([path, *map(str, arguments)], capture_output=True, text=True, check=True, cwd=ROOT).stdout

    run.json = lambda *arguments: json.loads(run(*arguments, "--json"))
    return run
