"""The chapters in the hands of a reader, who changes the settings and runs cells again."""

import ast
import copy
import os
import re
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient
from tools.exercises import has_tag
from tools.outputs import without_progress

from subwords.book import claim
from subwords.book.claims import STRICT

BOOK = Path(__file__).parents[2] / "book"
NOTEBOOKS = sorted(BOOK.glob("*.ipynb"))
SUGGESTION = re.compile(r"^# (?=[A-Z_]+ \+?= )", re.MULTILINE)


def settings_cell(notebook):
    (cell,) = (cell for cell in notebook.cells if has_tag(cell, "settings"))
    return cell


def run(notebook):
    environment = {name: value for name, value in os.environ.items() if name != STRICT}
    NotebookClient(notebook, timeout=900, kernel_name="python3", coalesce_streams=True).execute(
        cwd=BOOK, env=environment
    )


def printed(cell):
    return [each.get("text") or each.data.get("text/plain") for each in without_progress(cell.outputs)]


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_the_settings_are_one_plain_cell_with_things_to_try(path):
    notebook = nbformat.read(path, 4)
    source = settings_cell(notebook).source
    assert 2 <= len(SUGGESTION.findall(source)) <= 3
    others = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "code" and cell.source != source)
    for statement in ast.parse(source).body:
        (name,) = statement.targets
        assert name.id.isupper() and re.search(rf"\b{name.id}\b", others), f"{name.id} changes nothing"
        assert not any(isinstance(node, ast.Call) for node in ast.walk(statement))


@pytest.mark.reader
@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_with_every_suggestion_taken_each_cell_runs_twice_alike(path):
    notebook = nbformat.read(path, 4)
    stored = [printed(cell) for cell in notebook.cells if cell.cell_type == "code"]
    settings_cell(notebook).source = SUGGESTION.sub("", settings_cell(notebook).source)
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    notebook.cells = [copy.deepcopy(cell) for cell in cells for _ in range(2)]
    for number, cell in enumerate(notebook.cells):
        cell.id = str(number)
    run(notebook)
    for first, second in zip(notebook.cells[::2], notebook.cells[1::2], strict=True):
        assert printed(first) == printed(second), first.source
        assert not any(each.get("name") == "stderr" for each in without_progress(first.outputs)), first.outputs
        if has_tag(first, "exercise"):
            assert printed(first) == ["Not solved yet.\n"]
    assert list(map(printed, notebook.cells[::2])) != stored


@pytest.mark.reader
def test_a_readers_answer_stays_theirs_and_the_command_is_found():
    notebook = nbformat.read(BOOK / "04-ngrams.ipynb", 4)
    starter = next(cell for cell in notebook.cells if "def correct(" in cell.source and cell.cell_type == "code")
    starter.source = starter.source.replace("raise NotImplementedError", "return 'mine'")
    notebook.cells += map(nbformat.v4.new_code_cell, ["print(correct('x', []))", "!subwords --help"])
    run(notebook)
    assert re.fullmatch(r"Not yet: correct\(.*'mine'.*\n(.*\n)?", printed(starter)[0])
    assert printed(notebook.cells[-2]) == ["mine\n"]
    assert "Train, compare" in printed(notebook.cells[-1])[0]


def test_a_broken_claim_is_a_sentence_for_a_reader_and_an_error_for_us(monkeypatch, capsys):
    monkeypatch.delenv(STRICT, raising=False)
    with claim("It holds."):
        assert 2 > 1
    with claim("It is more."):
        assert 1 > 2
    with claim("It is there."):
        assert {}["row"]
    assert capsys.readouterr().out.splitlines() == [
        "With your settings, this statement of the text no longer holds: “It is more.”",
        "With your settings, this statement of the text cannot be checked: “It is there.”",
    ]
    monkeypatch.setenv(STRICT, "1")
    with pytest.raises(AssertionError, match="It is more"), claim("It is more."):
        assert 1 > 2
