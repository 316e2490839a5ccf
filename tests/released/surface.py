"""What a release promises, as plain data. It uses only the public API, so any release can run it.

`python -m tests.released.surface > tests/released/COMMIT.json` pins a new release.
"""

import contextlib
import hashlib
import inspect
import io
import json
import re
import shlex
import shutil
import sys
import tempfile
from importlib import import_module
from itertools import islice, permutations
from pathlib import Path
from random import Random

import qfcore
import reductions
from qfcli.main import main
from reductions import families

EXAMPLES = Path(__file__).parents[2] / "examples"
PACKAGES = ["qfcore", "qfcore.strategy", "qfcore.variants", "proofs"]
PACKAGES += ["reductions", "reductions.families", "reductions.sweep"]
JSON_COMMANDS = [
    "check examples/sample.qf --fewest-lies --certificate c.json",
    "check missing.qf",
    "verify examples/sample.qf c.json",
    "state examples/sample.qf --at 3 --count",
    "state examples/sample.qf --at 3 --why Alice primes",
    "reduce sat examples/formula.cnf --to face-down-game -o g.qf",
    "check g.qf --certificate g.json",
    "decode sat examples/formula.cnf --to face-down-game g.json",
    "solve sat examples/formula.cnf --via lying-game",
    "solve named-game examples/open-question.qf",
    "reductions list",
    "reductions test x3c-to-exact-cover",
    "proofs list",
    "proofs check 3",
    "generate --list",
    "generate natural -o n.qf",
    "generate planted-x3c --seeds 2 --out-dir set",
    "sweep natural --vary players=3 --seeds 1 -o t.csv",
    "strategy --players 3 --rules berkeley",
    "advise examples/open-question.qf",
]
VARIED = {
    "natural": [{"rules": "berkeley"}, {"lies": 2, "face_down": True, "moves": 80}],
    "near-miss": [{"rules": "berkeley", "players": 12}],
    "random-sat": [{"to": "lying-game", "variables": 5}, {"shuffle": False, "variables": 5}],
    "planted-sat": [{"to": "lying-game", "variables": 5}],
    "3-partition": [{"planted": False}],
    "pigeonhole": [{"to": "lying-game", "holes": 2}],
    "tseitin": [{"to": "lying-game"}],
}


def run(words):
    out = io.TextIOWrapper(io.BytesIO(), encoding="utf-8")
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(io.StringIO()):
        main(shlex.split(words))
    out.seek(0)
    return out.read()


def digest(text):
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def arguments(name, function):
    """Each way to pass an argument, and whether it may be left out."""
    with contextlib.suppress(TypeError, ValueError):
        for place, each in enumerate(inspect.signature(function).parameters.values()):
            if not each.name.startswith("_"):
                yield f"{name}({each.name})"
                if each.kind == each.POSITIONAL_OR_KEYWORD:
                    yield f"{name}({each.name} at {place})"
                if each.default is not each.empty:
                    yield f"{name}({each.name} optional)"


def python_names():
    manual = "".join(page.read_text("utf-8") for page in EXAMPLES.parent.glob("[dp]*/*.md"))
    for package in map(import_module, PACKAGES):
        for name in package.__all__:
            value, full = getattr(package, name), f"{package.__name__}.{name}"
            yield full
            yield from arguments(full, value)
            if inspect.isclass(value):
                for part in {*dir(value), *getattr(value, "__dataclass_fields__", ())}:
                    if part.startswith(("_repr_", "__init__")) or re.search(
                        rf"[.`]{part}\b", manual
                    ):
                        yield f"{full}.{part}"
                        yield from arguments(f"{full}.{part}", getattr(value, part, None))


def flags():
    for command in re.findall(r"(?m)^    (\w+)", run("--help")):
        page = run(f"{command} --help")
        for action in re.findall(r"(?m)^    (list|test|show|check) ", page):
            page += run(f"{command} {action} --help")
        listed = "\n".join(re.findall(r"(?m)^  (-.*?)(?:  |$)", page))
        for flag in re.findall(r"(?<![\w-])--?[a-z][\w-]*", listed):
            yield f"qf {command} {flag}"
    for family in families.FAMILIES.values():
        for each in family.parameters:
            yield f"qf generate {family.name} --{each.name} = {each.default}"


def json_keys():
    def keys(value, path):
        if isinstance(value, dict):
            for key, inner in value.items():
                yield f"{path}.{key}"
                if key not in ("deal", "face_down"):
                    yield from keys(inner, f"{path}.{key}")
        elif isinstance(value, list):
            for inner in value:
                yield from keys(inner, f"{path}[]")

    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        shutil.copytree(EXAMPLES, "examples")
        for command in JSON_COMMANDS:
            for line in run(f"{command} --json").splitlines():
                yield from keys(json.loads(line), f"qf {command}: ")


def instances(problem):
    random = Random(problem.name)
    return [*islice(problem.corner_cases(), 6), *(problem.generate(random) for _ in range(12))]


def route(source, target, text=None):
    instance = text and reductions.PROBLEMS[source].parse(text)
    try:
        return str(reductions.find(source, target, instance=instance))
    except qfcore.InputError:
        return None


def image(name, text):
    step = reductions.Chain(reductions.REDUCTIONS[name])
    return digest(step.target.text(step.image(step.source.parse(text))))


def generated(family, parameters, seed):
    return digest(str(families.generate(family, seed=seed, **parameters).game))


def surface():
    problems = reductions.PROBLEMS
    texts = {name: list(map(each.text, instances(each))) for name, each in problems.items()}
    for name, each in problems.items():
        for text in list(texts[name]):
            try:
                each.parse(text)
            except qfcore.InputError:
                texts[name].remove(text)
    return {
        "python": sorted(set(python_names())),
        "flags": sorted(set(flags())),
        "json": sorted(set(json_keys())),
        "instances": texts,
        "routes": {
            f"{source} {target}": [
                route(source, target, text) for text in (None, *texts[source][-2:])
            ]
            for source, target in permutations(problems, 2)
        },
        "images": {
            name: [image(name, text) for text in texts[reductions.Chain(each).source.name]]
            for name, each in reductions.REDUCTIONS.items()
        },
        "generated": [
            [name, given, seed, generated(name, given, seed)]
            for name in families.FAMILIES
            if name != "hardest"  # It stands for whichever family measures hardest.
            for given in [{}, *VARIED.get(name, ())]
            for seed in (0, 1)
        ],
    }


if __name__ == "__main__":
    json.dump(surface(), sys.stdout, indent=0)
