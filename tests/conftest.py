from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, settings

from qfcli.main import main

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture
def qf(capsys):
    """Runs the command in this process; gives `code`, `out` and `err`."""

    def run(*words):
        capsys.readouterr()
        code = main([str(word) for word in words])
        out, err = capsys.readouterr()
        return SimpleNamespace(code=code, out=out, err=err)

    return run


@pytest.fixture
def outside_files():
    """Other people's games and instances, where a copy sits beside the checkout."""
    folder = Path(__file__).parents[2] / "shared"
    if not (folder / "games").is_dir():
        pytest.skip("the outside files are not here")
    return folder
