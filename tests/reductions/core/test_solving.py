import pytest

import qfcore
import reductions
from reductions import Answer, Formula, InvalidSolution, Problem, Reduction

FORMULA = Formula(2, [[1, 2], [-1]])


def test_an_answer_is_true_only_if_it_is_yes():
    assert reductions.solve("sat", FORMULA)
    assert not reductions.solve("sat", Formula(1, [[1], [-1]]))
    with pytest.raises(qfcore.Undecided):
        bool(Answer(answer="undecided"))


@pytest.mark.parametrize("target", ["face-down-game", "lying-game"])
def test_solution_maps_refuse_what_is_no_solution(target):
    chain = reductions.find("sat", target)
    with pytest.raises(InvalidSolution, match="clause 2"):
        chain.forward(FORMULA, [1, 2])
    of_another = chain.forward(Formula(2, [[1, 2], [1]]), [1, -2])
    certificate = qfcore.check(chain.image(FORMULA)).certificate
    for wrong in (of_another, certificate, None):
        with pytest.raises(InvalidSolution):
            chain.backward(FORMULA, wrong)
    with pytest.raises(qfcore.InputError, match="reads text"):
        reductions.decode("sat", FORMULA, target, certificate)


def test_an_own_solver_gets_a_timeout_only_if_it_takes_one():
    plain = Problem(generate=lambda random: 1, solve=lambda n: [n])
    timed = Problem(generate=lambda random: 1, solve=lambda n, timeout=None: [timeout])
    assert reductions.solve(plain, 7, timeout=1000).solution == [7]
    assert 0 < reductions.solve(timed, 7, timeout=1000).solution[0] <= 1000


def test_a_problem_with_no_solver_is_solved_through_a_single_reduction():
    own = Problem(generate=lambda random: 1, decide=bool)
    with pytest.raises(qfcore.InputError, match="`solve=`"):
        reductions.solve(own, 1)
    step = Reduction(source=own, target="sat", image=lambda n: FORMULA, backward=lambda n, s: s)
    assert reductions.solve(own, 1, chain=step).solution == [-1, 2]
