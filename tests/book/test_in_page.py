"""The cells that run in the page: here with NumPy alone, and then in Chromium."""

import json
import re
import threading
from pathlib import Path

import nbformat
import numpy as np
import pytest
from playwright.sync_api import expect
from tools import in_page
from tools.browser import chromium
from tools.exercises import has_tag, solution_code

from subwords import datasets
from subwords.book.in_page.session import run_cell
from subwords.reference import ReferenceModel

ROOT = Path(__file__).parents[2]
CHAPTERS = {path.stem: nbformat.read(path, 4).cells for path in sorted((ROOT / "book").glob("[0-9]*.ipynb"))}
FASTTEXT, WORD2VEC = "05-training-fasttext", "02-word2vec"
SLOW = {"timeout": 120_000}


def in_page_cells(chapter):
    return [at for at, cell in enumerate(CHAPTERS[chapter]) if has_tag(cell, "in-page")]


def whole_model(chapter):
    return CHAPTERS[chapter][in_page_cells(chapter)[0]].source


@pytest.mark.parametrize(
    ("chapter", "model", "training"),
    [(FASTTEXT, {}, {}), (WORD2VEC, {"dim": 10, "lengths": None}, {"count": 60, "rate": 0.05, "negatives": None})],
)
def test_a_whole_model_cell_equals_the_reference(chapter, model, training):
    source, names = whole_model(chapter), {}
    assert re.findall(r"^(?:import|from) .*", source, re.MULTILINE) == ["import numpy as np"]
    exec(source, names)
    reference = ReferenceModel([line.split() for line in datasets.load("morphological")], **model)
    np.testing.assert_allclose(names["losses"], list(reference.epochs(**training)), rtol=1e-6)
    np.testing.assert_allclose(names["input_table"], reference.inputs, atol=1e-6)
    np.testing.assert_allclose(names["output_table"], reference.outputs, atol=1e-6)


@pytest.mark.parametrize("chapter", [FASTTEXT, WORD2VEC])
@pytest.mark.parametrize("text", ["Hello world", "Кот спит\\nкот ест. Run!", ""])
def test_a_whole_model_cell_takes_a_readers_text(chapter, text):
    source = re.sub(r'(?s)text = """.*?"""', lambda _: f'text = "{text}"', whole_model(chapter))
    result = json.loads(run_cell(source))
    assert "two words" in result["error"] if not text else np.isfinite(result["losses"]).all()


def test_solutions_need_numpy_alone(python):
    program = """
import sys
class OnlyNumPy:
    def find_spec(self, name, *_):
        if name.partition(".")[0] not in {"numpy", "subwords", *sys.stdlib_module_names}:
            raise ModuleNotFoundError(name, name=name)
sys.meta_path.insert(0, OnlyNumPy())
import json
from subwords.book.in_page.session import run_cell
for code in json.load(sys.stdin):
    print(run_cell(code))
"""
    codes = [
        solution_code(cells, at)[0]
        for chapter, cells in CHAPTERS.items()
        for at in in_page_cells(chapter)
        if has_tag(cells[at], "exercise")
    ]
    assert len(codes) >= 15
    assert python("-c", program, input=json.dumps(codes)).stdout == "Correct.\n{}\n" * len(codes)


@pytest.mark.parametrize(
    ("code", "result"),
    [
        ("a = 1\nb = a / 0", {"error": "ZeroDivisionError: division by zero (line 2: b = a / 0)"}),
        ("a = (", {"error": "SyntaxError: '(' was never closed (line 1)"}),
        ("losses = [2, float('nan')]", {"losses": [2, None], "epochs": 2}),
        ("losses, shown, cosines = 'many', ['a'], [[1, 2]]", {}),
        ("", {}),
    ],
)
def test_what_a_cell_reports(code, result):
    assert json.loads(run_cell(code)) == result


def test_a_download_with_another_hash_is_not_used(tmp_path, monkeypatch):
    monkeypatch.setenv("SUBWORDS_CACHE", str(tmp_path))
    with pytest.raises(SystemExit, match="pinned hash"):
        in_page.fetch(in_page.NUMPY._replace(command=[in_page.NUMPY.command[0], "-c", "open('a.whl', 'w')"]))
    assert not list(tmp_path.rglob("*.whl"))


@pytest.mark.site
class TestInChromium:
    @pytest.fixture(scope="class")
    def served(self):
        in_page.add_runtime(ROOT / in_page.SITE)
        with in_page.server(ROOT / in_page.SITE, 0) as server, chromium() as browser:
            threading.Thread(target=server.serve_forever, daemon=True).start()
            yield browser, f"http://127.0.0.1:{server.server_port}"
            server.shutdown()

    @pytest.fixture
    def visit(self, served):
        browser, address = served
        context, errors = browser.new_context(viewport={"width": 390, "height": 800}), []

        def open_page(chapter, site=address):
            page = context.new_page()
            page.on("pageerror", lambda error: errors.append(str(error)))
            page.goto(f"{site}/book/{chapter}.html")
            return page, page.locator(".runnable")

        open_page.requests = []
        context.on("request", lambda request: open_page.requests.append(request.url))
        yield open_page
        context.close()
        assert errors == []
        assert [url for url in open_page.requests if not url.startswith((address, "file:", "data:"))] == []

    def run(self, editor, code=None):
        if code is not None:
            editor.get_by_role("textbox").fill(code)
        editor.get_by_role("button", name="Run").click()
        expect(editor.get_by_role("button", name="Stop")).to_be_disabled(**SLOW)
        return editor.get_by_role("log").text_content()

    def test_training_draws_the_readers_own_run(self, visit):
        page, editors = visit(FASTTEXT)
        assert not any("/python/" in url for url in visit.requests)
        expect(editors.first.get_by_role("log")).to_contain_text("2.1277")
        assert re.search(r"4\.0795.*2\.1277", self.run(editors.first), re.DOTALL)
        curve, heatmap = editors.first.locator("polyline"), editors.first.get_by_label("Cosines")
        assert len(curve.get_attribute("points").split()) == 100
        edited = whole_model(FASTTEXT).replace("epochs = 100", "epochs = 7").replace("fast slow", "<b>x</b>")
        assert "2.1277" not in self.run(editors.first, edited)
        assert len(curve.get_attribute("points").split()) == 7
        expect(heatmap).to_contain_text("<b>x</b>")
        assert page.evaluate("document.documentElement.scrollWidth") <= 390
        assert any(url.endswith(".wasm") for url in visit.requests)

    @pytest.mark.parametrize("chapter", list(filter(in_page_cells, CHAPTERS)))
    def test_every_exercise_is_unsolved_and_then_solved(self, visit, chapter):
        _, editors = visit(chapter)
        for at, editor in zip(in_page_cells(chapter), editors.all(), strict=True):
            expect(editor.get_by_role("textbox")).to_have_value(CHAPTERS[chapter][at].source)
            if has_tag(CHAPTERS[chapter][at], "exercise"):
                assert self.run(editor) == "Not solved yet.\n"
                assert self.run(editor, solution_code(CHAPTERS[chapter], at)[0]) == "Correct.\n"

    def test_a_wrong_answer_by_keyboard_survives_a_reload_and_can_be_reset(self, visit):
        page, editors = visit(WORD2VEC)
        editor, area = editors.nth(1), editors.nth(1).get_by_role("textbox")
        starter = area.input_value()
        expect(page.locator("details.solution pre").first).to_be_hidden()
        area.fill(starter.replace("raise NotImplementedError", "return 2 * length * window"))
        area.press("Shift+Enter")
        expect(editor.get_by_role("log")).to_contain_text("pair_count(7, 2) should give 22, but yours is 28.", **SLOW)
        area.press("Control+End")
        page.keyboard.type("\nif 1:\npass")
        for key in "Tab", "Escape", "Tab":
            page.keyboard.press(key)
        expect(editor.get_by_role("button", name="Run")).to_be_focused()
        page.reload()
        expect(area).to_have_value(re.compile(r"return 2 \* length[\s\S]*if 1:\n    pass    $"))
        editor.get_by_role("button", name="Reset").click()
        expect(area).to_have_value(starter)
        editor.get_by_role("button", name="Undo reset").click()
        expect(area).not_to_have_value(starter)

    def test_an_endless_loop_can_be_stopped_and_output_stays_text(self, visit):
        _, editors = visit(WORD2VEC)
        editor = editors.first
        editor.get_by_role("textbox").fill("while True: print('<img src=x>')")
        editor.get_by_role("button", name="Run").click()
        expect(editor.get_by_role("log")).to_contain_text("The rest is not shown", **SLOW)
        editor.get_by_role("button", name="Stop").click()
        expect(editor.get_by_role("status")).to_have_text("Stopped.")
        assert editor.locator("img").count() == 0
        assert self.run(editor, "6 * 7") == "42\n"
        assert "only NumPy" in self.run(editor, "import pandas")

    def test_without_the_runtime_the_page_says_how_to_get_it(self, visit):
        runtime = ROOT / in_page.SITE / "python/pyodide.mjs"
        hidden = runtime.rename(runtime.with_suffix(".hidden"))
        try:
            for _, editors in visit(WORD2VEC), visit(WORD2VEC, (ROOT / in_page.SITE).as_uri()):
                self.run(editors.first)
                expect(editors.first.get_by_role("status")).to_contain_text("make serve")
        finally:
            hidden.rename(runtime)
