"""Problems, the reductions between them and Quantum Fingers, and a harness for your own."""

from reductions.builder import GameBuilder
from reductions.chain import Chain
from reductions.harness.report import Failure, HarnessFailure, Report
from reductions.harness.run import check_reduction, try_reduction
from reductions.problem import InvalidSolution, Problem, TooLarge
from reductions.problems import PROBLEMS
from reductions.problems.coloring import Coloring
from reductions.problems.exact_cover import ExactCover
from reductions.problems.matching import BipartiteGraph
from reductions.problems.rainbow_matching import RainbowGraph
from reductions.problems.sat import Formula
from reductions.problems.three_dm import Triples
from reductions.problems.three_partition import ThreePartition
from reductions.reduction import Reduction
from reductions.registry import REDUCTIONS, find, graph, plot_graph
from reductions.solving import Answer, decode, solve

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
