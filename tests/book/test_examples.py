"""Every Python and `subwords` example in the README and the reference pages runs."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

from subwords import datasets

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", ROOT / "book/index.md", *sorted((ROOT / "book/reference").glob("*.md"))]


def examples(page):
    return re.findall(r"^```(python|sh)\n(.*?)^```", page.read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL)


@pytest.mark.parametrize("page", list(filter(examples, PAGES)), ids=lambda page: page.stem)
def test_examples_run(page, tmp_path, monkeypatch):
    speeches = datasets.load("parliament-en")
    (tmp_path / "corpus.txt").write_text("\n".join(speeches[:60]), encoding="utf-8")
    (tmp_path / "more.txt").write_text("\n".join(speeches[60:100]), encoding="utf-8")
    pd.DataFrame({"text": speeches[:60]}).to_csv(tmp_path / "speeches.csv")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    for language, code in examples(page):
        if language == "python":
            exec(code, {})
        for line in code.splitlines() if language == "sh" else ():
            done = subprocess.run(line, shell=True, capture_output=True, text=True)
            assert done.returncode == 0, f"{line}\n{done.stderr}"


def test_the_data_page_credits_every_data_set():
    page = (ROOT / "book/reference/data.md").read_text(encoding="utf-8")
    for name, dataset in datasets.CATALOG.items():
        assert f"| `{name}` | {dataset.what} | {dataset.credit} | {dataset.licence} |" in page
