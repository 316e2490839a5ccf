"""Problems, the reductions between them and Quantum Fingers, and a harness for your own."""

from reductions.core.chain import Chain
from reductions.core.problem import InvalidSolution, Problem, TooLarge
from reductions.core.reduction import Reduction
from reductions.core.registry import REDUCTIONS, find, graph, plot_graph
from reductions.core.solving import Answer, decode, solve
from reductions.gadgets.builder import GameBuilder
from reductions.harness.report import Failure, HarnessFailure, Report
from reductions.harness.run import check_reduction, try_reduction
from reductions.problems import PROBLEMS
from reductions.problems.coloring import Coloring
from reductions.problems.exact_cover import ExactCover
from reductions.problems.matching import BipartiteGraph
from reductions.problems.rainbow_matching import RainbowGraph
from reductions.problems.sat import Formula
from reductions.problems.three_dm import Triples
from reductions.problems.three_partition import ThreePartition

__all__ = [
    "PROBLEMS",
    "REDUCTIONS",
    "Answer",
    "BipartiteGraph",
    "Chain",
    "Coloring",
    "ExactCover",
    "Failure",
    "Formula",
    "GameBuilder",
    "HarnessFailure",
    "InvalidSolution",
    "Problem",
    "RainbowGraph",
    "Reduction",
    "Report",
    "ThreePartition",
    "TooLarge",
    "Triples",
    "check_reduction",
    "decode",
    "find",
    "graph",
    "plot_graph",
    "solve",
    "try_reduction",
]
