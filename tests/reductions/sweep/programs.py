"""Small programs that stand in for a user's solver."""

import shlex
import sys


def shell(script):
    """The input file arrives as $1."""
    return shlex.join(["sh", "-c", script, "solver"])


def python(code):
    return shlex.join([sys.executable, "-c", code])


YES = shell("exit 10")
TINY = {"players": 3, "moves": 4}
