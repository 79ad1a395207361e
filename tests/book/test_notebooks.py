"""What every chapter owes its reader, as far as a program can tell, and that nbval catches what it should."""

import ast
import re
import shutil
from importlib import resources
from pathlib import Path

import nbformat
import pytest
from tools.execute import execute
from tools.exercises import has_tag, solution_code
from tools.outputs import FIRST_CELL
from tools.prose import fill_slots

ROOT = Path(__file__).parents[2]
NOTEBOOKS = sorted((ROOT / "book").glob("*.ipynb"))
CHAPTERS = [path for path in NOTEBOOKS if path.name[0].isdigit()]


def code_cells(path):
    return [cell for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_stored_run(path):
    cells = code_cells(path)
    assert cells[0].source == FIRST_CELL
    assert [cell.execution_count for cell in cells] == list(range(1, len(cells) + 1))
    assert any("assert " in cell.source for cell in cells[1:])
    for cell in cells:
        assert not has_tag(cell, "nbval-skip")
        if has_tag(cell, "nbval-ignore-output"):
            assert "assert " in cell.source, f"an output that is not compared needs an assert:\n{cell.source}"
        for output in cell.outputs:
            data = output.get("data", {})
            assert output.get("name") != "stderr" and output.output_type != "error", output
            assert not re.search(r"/(home|root|tmp|Users)/", output.get("text", "") + data.get("text/plain", ""))
            if "image/png" in data:
                assert cell.metadata.mystnb.image.alt and cell.metadata.mystnb.figure.caption, cell.source
            if name := re.match(r"<subwords-([a-z-]+)", data.get("text/html", "")):
                assets = resources.files("subwords.book.explorables")
                for asset in "common.js", "explorable.css", f"{name[1].replace('-', '_')}.js":
                    assert (assets / asset).read_text(encoding="utf-8") in data["text/html"], "run `make execute`"


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_the_prose_holds_the_stored_values(path):
    notebook = nbformat.read(path, 4)
    fill_slots(notebook)
    assert notebook == nbformat.read(path, 4), "run `make execute`"


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_the_prose_has_no_markup_that_jupyterlab_would_show_raw(path):
    prose = "\n".join(cell.source for cell in nbformat.read(path, 4).cells if cell.cell_type == "markdown")
    assert re.findall(r"(?<!\S)\{[a-z:]+\}`.*|(?:```|:::)\{.*", prose) == []


def test_executing_writes_values_into_the_prose_as_text(tmp_path):
    cells = [
        nbformat.v4.new_markdown_cell('It is <span data-glue="it">stale</span>.'),
        nbformat.v4.new_code_cell("from subwords.book import glue\nglue('it', '<a*')"),
    ]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), tmp_path / "page.ipynb")
    execute(tmp_path / "page.ipynb")
    assert nbformat.read(tmp_path / "page.ipynb", 4).cells[0].source == 'It is <span data-glue="it">&lt;a&#42;</span>.'


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_every_assert_belongs_to_a_claim(path):
    def bare_asserts(node):
        if isinstance(node, ast.With) and ast.unparse(node.items[0]).startswith("claim("):
            return []
        inner = [found for child in ast.iter_child_nodes(node) for found in bare_asserts(child)]
        return [ast.unparse(node)] if isinstance(node, ast.Assert) else inner

    cells = nbformat.read(path, 4).cells
    sources = [cell.source for cell in code_cells(path)[1:]]
    sources += [code for at, cell in enumerate(cells) if has_tag(cell, "exercise") for code in solution_code(cells, at)]
    assert [found for source in sources for found in bare_asserts(ast.parse(source))] == []


@pytest.mark.parametrize("path", CHAPTERS, ids=lambda path: path.stem)
def test_an_exercise_is_a_task_a_starter_with_one_call_and_a_folded_solution(path):
    cells = nbformat.read(path, 4).cells
    starters = [at for at, cell in enumerate(cells) if has_tag(cell, "exercise")]
    assert 2 <= len(starters) <= 4
    for at in starters:
        task, starter, solution = cells[at - 1 : at + 2]
        number = re.findall(r"^### Exercise (\d+\.\d): ", task.source, re.MULTILINE)[-1]
        assert re.match(r"check_\w+\(", ast.unparse(ast.parse(starter.source).body[-1]))
        assert [output.text for output in starter.outputs] == ["Not solved yet.\n"]
        assert solution.cell_type == "markdown" and has_tag(solution, "solution")
        folded = f'<details class="solution">\n<summary>Show a solution to exercise {number}</summary>\n\n'
        assert solution.source.startswith(folded) and solution.source.endswith("\n\n</details>")
        assert has_tag(starter, "in-page") or not "02" <= path.name[:2] <= "06"


def test_nbval_fails_what_it_should(tmp_path, python):
    def notebook(name, source, stored, tags=(), count=1, after=()):
        outputs = [nbformat.v4.new_output("stream", text=stored)] if stored else []
        cell = nbformat.v4.new_code_cell(source, outputs=outputs, execution_count=count, metadata={"tags": list(tags)})
        nbformat.write(nbformat.v4.new_notebook(cells=[cell, *after]), tmp_path / f"{name}.ipynb")

    notebook("changed", "print(2.1277)", "2.1278\n")
    notebook("broken", "assert 1 > 2", "", ["nbval-ignore-output"])
    claim = "from subwords.book import claim\nwith claim('One is more than two.'):\n    assert 1 > 2"
    notebook("false_claim", claim, "", ["nbval-ignore-output"])
    for name, answer in ("solved", "sum(2 * max(length - at, 0) for at in range(1, window + 1))"), ("unsolved", "0"):
        starter = "from subwords.book.exercises.word2vec import check_pair_count\ncheck_pair_count({})".format
        solution = nbformat.v4.new_markdown_cell(f"```python\n{starter(f'lambda length, window: {answer}')}\n```")
        notebook(name, starter("..."), "Not solved yet.\n", ["exercise"], after=[solution])
    notebook("unrun", "print(1)", "", count=None)
    notebook("reworded", "print('worse by 0.25')", "better by 0.25\n", ["digits-vary"])
    notebook("masked", "print('better by 0.25')", "better by 0.31\n", ["digits-vary"])
    picture = '<img src="data:image/png;base64,{}">{}'.format
    notebook("redrawn", f"print({picture('AA==', 1)!r})", picture("Qk0=", "1\n"))
    notebook("other_data", f"print({picture('AA==', 1)!r})", picture("AA==", "2\n"))
    shutil.copy(ROOT / "conftest.py", tmp_path)
    done = python(
        "-m", "pytest", "--nbval", "--nbval-current-env", "-o", f"pythonpath={ROOT}", "-rp", tmp_path, cwd=tmp_path
    )
    assert "7 failed, 3 passed" in done.stdout
    assert all(f"PASSED {name}.ipynb" in done.stdout for name in ("masked", "redrawn", "solved"))
    assert "The text claims: One is more than two." in done.stdout


def test_executing_again_keeps_large_data(tmp_path):
    source = (
        "import uuid\nfrom IPython.display import HTML\nHTML(f'<img class=\"still\"><script>{uuid.uuid4()}</script>')"
    )
    cells = [
        nbformat.v4.new_markdown_cell("# Title"),
        nbformat.v4.new_code_cell(source, metadata={"tags": ["keep-data"]}),
    ]
    path, stored = tmp_path / "page.ipynb", []
    nbformat.write(nbformat.v4.new_notebook(cells=cells), path)
    for refresh in False, False, True:
        execute(path, refresh)
        stored.append(path.read_text())
    assert stored[0] == stored[1] != stored[2]
