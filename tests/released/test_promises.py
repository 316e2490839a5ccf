"""Whatever a release offered is still there, and still gives the same bytes."""

import json
from pathlib import Path

import pytest

from tests.released import surface


@pytest.fixture(params=sorted(Path(__file__).parent.glob("*.json")), ids=lambda path: path.stem)
def release(request):
    return json.loads(request.param.read_text("utf-8"))


@pytest.mark.parametrize(
    ("part", "today"),
    [("python", surface.python_names), ("flags", surface.flags), ("json", surface.json_keys)],
)
def test_names_only_grow(release, part, today):
    assert sorted(set(release[part]) - set(today())) == []


def test_default_routes_stay(release):
    for ends, routes in release["routes"].items():
        source, target = ends.split()
        texts = [None, *release["instances"][source][-2:]]
        if routes[0] is not None:
            assert [surface.route(source, target, text) for text in texts] == routes


def test_images_keep_their_bytes(release):
    for name, digests in release["images"].items():
        texts = release["instances"][name.partition("-to-")[0]]
        assert [surface.image(name, text) for text in texts] == digests, name


def test_generated_games_keep_their_bytes(release):
    for family, parameters, seed, digest in release["generated"]:
        assert surface.generated(family, parameters, seed) == digest, (family, parameters, seed)
