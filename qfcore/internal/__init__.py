"""What our other packages may use of `qfcore`, beyond its public API, `base` and `game`.

The stub beside this file is the list. Users get no promise about these names. Each is imported on
first use, so that a command pays only for what it needs.
"""

import os
import re
from importlib import import_module

with open(os.path.join(os.path.dirname(__file__), "__init__.pyi"), encoding="utf-8") as _stub:
    _HOMES = {name: home for home, name in re.findall(r"from (\S+) import \W*(\w+)", _stub.read())}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"{name!r} is not in the internal interface of qfcore")
    return getattr(import_module(_HOMES[name]), name)
