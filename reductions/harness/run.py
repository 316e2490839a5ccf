"""Running the checks over many instances, and reporting on them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from random import Random
from typing import Any

from qfcore import InputError, Undecided
from qfcore.base.errors import Deadline
from qfcore.base.stopping import stoppable
from reductions.core.chain import Chain, size_claims
from reductions.core.problem import AnyProblem, TooLarge
from reductions.core.reduction import Reduction
from reductions.core.sizes import require_known_names
from reductions.harness.checks import (
    VARIANT_MOVES,
    Examined,
    Fault,
    TooLong,
    examine,
    maps_backward,
    maps_forward,
)
from reductions.harness.report import Failure, HarnessFailure, Report
from reductions.harness.shrinking import Tape, shrink

TRIALS = 100
_TOO_LARGE = "was too large, or too slow to solve"
_TOO_LONG = f"has over {VARIANT_MOVES:,} moves (give one in `instances=` to test it)"


def check_reduction(
    reduction: Reduction | Chain,
    *,
    trials: int = TRIALS,
    seed: int = 0,
    instances: Iterable[Any] = (),
    timeout: float | None = None,
) -> Report:
    """As `try_reduction`, but a failure raises `HarnessFailure`: one call makes a pytest test."""
    __tracebackhide__ = True
    report = try_reduction(
        reduction, trials=trials, seed=seed, instances=instances, timeout=timeout
    )
    if not report.passed:
        raise HarnessFailure(report)
    return report


def try_reduction(
    reduction: Reduction | Chain,
    *,
    trials: int = TRIALS,
    seed: int = 0,
    instances: Iterable[Any] = (),
    timeout: float | None = None,
) -> Report:
    """Test on `instances`, then on `trials` generated ones, then on the source's corner cases.

    After `timeout` seconds it stops, even within a function of yours, and reports what it has.
    """
    chain, deadline = Chain(reduction), Deadline(timeout)
    if trials < 0:
        raise InputError(f"the number of trials is 0 or more, not {trials}")
    passed: list[Examined] = []
    faults: list[tuple[Any, Fault]] = []
    skipped, timed_out = Counter[str](), False

    def attempt(instance: Any, routine: bool) -> Examined | Fault | str:
        """For an instance that is beyond a test, what is the matter with its image."""
        deadline.check()
        try:
            return examine(chain, instance, seed, routine=routine)
        except Fault as fault:
            return fault
        except TooLong:
            return _TOO_LONG
        except (TooLarge, Undecided):
            deadline.check()
            return _TOO_LARGE

    def fails_alike(candidate: Any) -> bool:
        found = attempt(candidate, routine)
        if isinstance(found, Fault) and found.check == faults[0][1].check:
            faults.append((candidate, found))
            return True
        return False

    try:
        with stoppable(timeout):
            for step in chain.steps:
                require_known_names(step)
            for instance, draws, routine in _instances(chain.source, instances, trials, seed):
                chain.source.validate(instance)
                if isinstance(found := attempt(instance, routine), Fault):
                    faults.append((instance, found))
                    shrink(chain.source, instance, draws, fails_alike)
                    break
                if isinstance(found, str):
                    skipped[found] += 1
                else:
                    passed.append(found)
    except Undecided:
        timed_out = not faults
    failure = _failure(chain.source, *faults[-1], seed) if faults else None
    yes = sum(each.is_yes for each in passed)
    no = len(passed) - yes
    skips = [f"{count} instances whose image {why}" for why, count in skipped.items()]
    if failure is None and not timed_out and not (yes and no):
        reason = f"no {'NO' if yes else 'YES'} instance came up among {len(passed)}"
        reason += ", so half of the claim went untested"
        failure = Failure(check="coverage", reason="; skipped ".join([reason, *skips]))
    unchecked = [*_unchecked(chain), *skips]
    checked = () if failure or timed_out else tuple(_checked(chain, passed))
    return Report(
        name=str(chain),
        yes=yes,
        no=no,
        checked=checked,
        unchecked=tuple(unchecked),
        failure=failure,
        timed_out=timed_out,
    )


def _instances(
    problem: AnyProblem, given: Iterable[Any], trials: int, seed: int
) -> Iterator[tuple[Any, list[int] | None, bool]]:
    """Corner cases come last: an ordinary counterexample says more about a wrong idea.

    Each comes with the draws that made it, and whether it is routine.
    """
    yield from ((instance, None, False) for instance in given)
    for trial in range(trials):
        tape = Tape(f"{seed}/{trial}")
        yield problem.generate(tape), tape.draws, True
    yield from ((instance, None, True) for instance in problem.corner_cases())


def _failure(source: AnyProblem, instance: Any, fault: Fault, seed: int) -> Failure:
    article = "an" if source.name.startswith(tuple("aeiox")) else "a"
    title = f"{article} {source.name} counterexample, shrunk from seed {seed}"
    text = source.text(instance, [title])
    return Failure(
        check=fault.check, reason=fault.reason, instance=instance, text=text, **fault.evidence
    )


def _checked(chain: Chain, passed: Sequence[Examined]) -> Iterator[str]:
    yield "the answer is preserved"
    if chain.target.has("parse"):
        legal = "is a legal game and " if chain.target.rules else ""
        yield f"each image {legal}survives a trip through text"
    if maps_forward(chain) and chain.target.has("check"):
        yield f"the forward map, on {sum(each.forward for each in passed)} solutions"
    if maps_backward(chain) and chain.source.has("check"):
        total, novel = sum(each.backward for each in passed), sum(each.novel for each in passed)
        yield f"the backward map, on {total} solutions ({novel} not made by the forward map)"
    if sized := size_claims(chain)[0]:
        yield f"the size formulas for {', '.join(sized)}"


def _unchecked(chain: Chain) -> Iterator[str]:
    source, target = chain.source, chain.target
    for direction, giver, judge in (("forward", source, target), ("backward", target, source)):
        if not all(getattr(step, direction) for step in chain.steps):
            yield f"the {direction} map (none was given)"
        elif not giver.has("solve"):
            yield f"the {direction} map ({giver.name} has no `solve`)"
        elif not judge.has("check"):
            yield f"what the {direction} map returns ({judge.name} has no `check`)"
    sized = size_claims(chain)[0]
    if not sized:
        yield "the size of the image (no formula was given)"
    elif missing := [n for n in target.measure(target.generate(Random(0))) if n not in sized]:
        yield f"the size of the image in {', '.join(missing)} (no formula was given)"
    if not target.has("parse"):
        yield f"a trip through text ({target.name} has no `parse`)"
    if not any(True for _ in source.corner_cases()):
        yield f"degenerate instances ({source.name} has no `corner_cases`)"
    if (source.complexity, target.complexity) == ("NP-complete", "P"):
        yield "polynomial time, which for a correct map between these problems would prove P = NP"
