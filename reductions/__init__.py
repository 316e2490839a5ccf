"""Problems, the reductions between them and Quantum Fingers, and a harness for your own."""

from reductions.core.chain import Chain
from reductions.core.parameters import Parameter
from reductions.core.problem import PROBLEMS, InvalidSolution, Problem, TooLarge
from reductions.core.reduction import REDUCTIONS, Reduction
from reductions.core.registry import discover, register
from reductions.core.routing import find, graph, plot_graph
from reductions.core.solving import Answer, decode, solve
from reductions.gadgets.builder import GameBuilder
from reductions.harness.report import Failure, HarnessFailure, Report
from reductions.harness.run import check_reduction, try_reduction
from reductions.problems.clique import Clique
from reductions.problems.coloring import Coloring
from reductions.problems.exact_cover import ExactCover
from reductions.problems.hamiltonian_cycle import HamiltonianCycle
from reductions.problems.independent_set import IndependentSet
from reductions.problems.matching import BipartiteGraph
from reductions.problems.rainbow_matching import RainbowGraph
from reductions.problems.sat import Formula
from reductions.problems.subset_sum import SubsetSum
from reductions.problems.three_dm import Triples
from reductions.problems.three_partition import ThreePartition
from reductions.problems.vertex_cover import VertexCover

discover("reductions.problems", "PROBLEM")
discover("reductions.maps", "REDUCTION")

__all__ = [
    "PROBLEMS",
    "REDUCTIONS",
    "Answer",
    "BipartiteGraph",
    "Chain",
    "Clique",
    "Coloring",
    "ExactCover",
    "Failure",
    "Formula",
    "GameBuilder",
    "HamiltonianCycle",
    "HarnessFailure",
    "IndependentSet",
    "InvalidSolution",
    "Parameter",
    "Problem",
    "RainbowGraph",
    "Reduction",
    "Report",
    "SubsetSum",
    "ThreePartition",
    "TooLarge",
    "Triples",
    "VertexCover",
    "check_reduction",
    "decode",
    "find",
    "graph",
    "plot_graph",
    "register",
    "solve",
    "try_reduction",
]
