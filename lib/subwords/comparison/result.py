"""What a comparison returns."""

from dataclasses import dataclass

import pandas as pd

from subwords.comparison import report
from subwords.comparison.runs import Run
from subwords.formats.atomic import replacing
from subwords.settings import ModelName, Settings
from subwords.text.files import PathLike


@dataclass(repr=False)
class Comparison:
    """The outcome of `compare`. A notebook shows it as the report.

    Attributes:
        verdict: What the held-out text says, in plain words.
        recommended: The model to use, or None if the text is too small to tell.
        command: The command that trains that model on the whole corpus.
        scores: A row for each `task`, `section`, `subset` and `model`: the `score` with its 95% interval
            (`low`, `high`), the `metric`, the number of `items` and the `coverage`.
        differences: The same for each `model` minus a `baseline`, with a paired interval.
        runs: Each trained model's `seed`, `seconds`, `megabytes`, `neighbors` and per-item `scores`.
        settings: The settings that all the models share.
        name: What was read.
        tokens: The number of tokens in the `corpus`, in `training` and `held out`.
        unscored: Why any test set was left out.
    """

    verdict: str
    recommended: ModelName | None
    command: str | None
    scores: pd.DataFrame
    differences: pd.DataFrame
    runs: list[Run]
    settings: Settings
    name: str
    tokens: dict[str, int]
    unscored: list[str]

    def __repr__(self) -> str:
        return f"<Comparison of {len(self.runs)} runs on {self.tokens['training']:,} tokens>"

    def _repr_html_(self) -> str:
        return report.render(vars(self), whole_page=False)

    def save(self, path: PathLike) -> None:
        """Write the report as one self-contained HTML page."""
        page = report.render(vars(self), whole_page=True)
        with replacing(path) as draft:
            draft.write_text(page, encoding="utf-8", errors="replace")
