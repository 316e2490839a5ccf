"""What the benchmarks share: timing a process or a call, and printing a Markdown table."""

import multiprocessing
import os
import resource
import signal
import subprocess
import sys
import tempfile
import threading
import time
from dataclasses import dataclass
from statistics import median

QF = [sys.executable, "-m", "qfcli"]


@dataclass(frozen=True)
class Run:
    seconds: float
    megabytes: float
    output: str
    finished: bool


def run(command, limit=600, gigabytes=12):
    """One whole process: wall time, peak memory and standard output."""

    def cap_memory():
        resource.setrlimit(resource.RLIMIT_AS, (gigabytes << 30, gigabytes << 30))

    # Installed libraries come compiled, so a checkout must be allowed to cache its bytecode too.
    environment = {k: v for k, v in os.environ.items() if k != "PYTHONDONTWRITEBYTECODE"}
    with tempfile.TemporaryFile("w+") as output:
        started = time.perf_counter()
        process = subprocess.Popen(
            list(map(str, command)),
            stdout=output,
            stderr=subprocess.DEVNULL,
            env=environment,
            preexec_fn=cap_memory,
        )
        timer = threading.Timer(limit, process.kill)
        timer.start()
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
        process.returncode = os.waitstatus_to_exitcode(status)
        timer.cancel()
        output.seek(0)
        text = output.read()
    finished = process.returncode == 0 or (process.returncode > 0 and bool(text))
    return Run(seconds, usage.ru_maxrss / 1024, text, finished)


def side_by_side(*commands, rounds=15, limit=600):
    """The median run of each command. They take turns, so that a busy spell slows all alike.

    One that takes over ten seconds is not repeated.
    """
    runs = [[run(command, limit)] for command in commands]
    for _ in range(rounds - 1):
        for command, own in zip(commands, runs, strict=True):
            if own[0].seconds <= 10:
                own.append(run(command, limit))
    return [sorted(own, key=lambda each: each.seconds)[len(own) // 2] for own in runs]


def timed(call, repeats=1):
    """The median wall time of a call, and its last value."""
    times = []
    for _ in range(repeats):
        started = time.perf_counter()
        value = call()
        times.append(time.perf_counter() - started)
    return median(times), value


def within(limit, prepare):
    """The CPU seconds and value of the call that `prepare` gives; None if killed at the limit.

    It runs in a forked process, as no solver can be trusted to keep to a limit of its own.
    """
    answers, sender = multiprocessing.Pipe(duplex=False)

    def child():
        call = prepare()
        started = time.process_time()
        signal.setitimer(signal.ITIMER_PROF, limit)
        value = call()
        sender.send((time.process_time() - started, value))
        os._exit(0)

    process = multiprocessing.get_context("fork").Process(target=child)
    process.start()
    process.join()
    assert process.exitcode in (0, -signal.SIGPROF), f"exit code {process.exitcode}"
    return None if process.exitcode else answers.recv()


def table(*titles):
    print()
    row(*titles)
    row(*["---"] * len(titles))


def row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)
