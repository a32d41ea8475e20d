import pathlib
import re


def test_the_manuals_examples_run(tmp_path, monkeypatch):
    manual = (pathlib.Path(__file__).parents[2] / "docs/python.md").read_text(encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    names = {}
    for example in re.findall(r"```python\n(.*?)```", manual, re.DOTALL):
        exec(example, names)  # noqa: S102
    assert (tmp_path / "worst.glr").is_file()
