import pytest


@pytest.fixture
def verdict(capsys):
    """What a check says. It is never more than two lines."""

    def said(check, *answers):
        check(*answers)
        lines = capsys.readouterr().out.splitlines()
        assert 1 <= len(lines) <= 2
        return "\n".join(lines)

    return said
