"""PageRank and HITS, by power iteration."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from crawldb.errors import UsageError
from crawldb.graph.graph import Floats, Graph
from crawldb.messages import Message
from crawldb.options import JUMP, MAX_ITERATIONS, TOLERANCE
from crawldb.options.arguments import checked
from crawldb.options.declaring import ONE_OR_MORE


@dataclass(frozen=True)
class Scores:
    """A score for each node. They sum to 1 whether or not they `settled`."""

    values: Floats
    steps: int
    settled: bool


@checked
def pagerank(
    graph: Any,
    jump: float = JUMP,
    tolerance: float = TOLERANCE,
    max_iterations: int = MAX_ITERATIONS,
    jump_to: Sequence[int] | Mapping[int, float] = (),
) -> Scores:
    """PageRank of a square array, dense or sparse, whose entry [i, j] weighs the link i to j.

    A visitor jumps with probability `jump`, and always from a node with no links: to any node,
    or to one of `jump_to` if that is given. A dict gives each of those a weight.
    """
    if not 0 <= jump <= 1:
        raise UsageError(Message("{jump} is a probability, from 0 to 1, not {}.", jump))
    if isinstance(graph, Graph):
        send, weights = graph.sender(), graph.outlinks
    else:
        matrix = _as_matrix(graph)
        send, weights = matrix.T.dot, matrix.sum(axis=1)
    size = len(weights)
    landing = _landing_chances(size, jump_to)
    dead_ends = np.flatnonzero(weights == 0)
    per_link = np.divide(1 - jump, weights, out=np.zeros(size), where=weights > 0)

    def step(ranks: Floats) -> Floats:
        jumping = jump + (1 - jump) * float(ranks[dead_ends].sum())
        return send(ranks * per_link) + jumping * landing

    return _iterate(step, size, tolerance, max_iterations)


def hits(graph: Graph, hubs: bool, tolerance: float, max_iterations: int) -> Scores:
    """Hub or authority scores. With no edges at all, every node scores alike."""
    matrix = graph.matrix()
    there, back = (matrix.T, matrix) if hubs else (matrix, matrix.T)

    def step(scores: Floats) -> Floats:
        moved: Floats = back @ (there @ scores)
        return moved / total if (total := moved.sum()) else scores

    return _iterate(step, graph.size, tolerance, max_iterations)


def _landing_chances(size: int, jump_to: Sequence[int] | Mapping[int, float]) -> Floats:
    weights = jump_to if isinstance(jump_to, Mapping) else dict.fromkeys(jump_to, 1.0)
    if len(weights) < len(jump_to) or not all(0 <= node < size for node in weights):
        raise UsageError(
            Message(
                "{jump_to} takes row numbers from 0 to {}, each once. To weigh them, give a dict "
                "from row number to weight.",
                size - 1,
            )
        )
    landing = np.zeros(size) if weights else np.ones(size)
    landing[list(weights)] = list(weights.values())
    if weights and not (landing.min() >= 0 and 0 < landing.sum() < np.inf):
        raise UsageError(
            Message("{jump_to} takes weights that are finite, not negative and not all 0.")
        )
    chances: Floats = landing / landing.sum()
    return chances


def _iterate(step: Callable[[Floats], Floats], size: int, tolerance: float, most: int) -> Scores:
    """From an even start, until no entry moves by over `tolerance`, nor all by 100 times it."""
    if not tolerance >= 0:
        raise UsageError(Message("{tolerance} must be 0 or more, not {}.", tolerance))
    ONE_OR_MORE.check("max_iterations", most)
    values = np.full(size, 1 / max(size, 1))
    for steps in range(1, most + 1):
        values, before = step(values), values
        moves = np.abs(values - before)
        if moves.max(initial=0) <= tolerance and moves.sum() <= 100 * tolerance:
            return Scores(values, steps, settled=True)
    return Scores(values, most, settled=False)


def _as_matrix(array: Any) -> Any:
    from scipy.sparse import csr_array, issparse

    try:
        given: Any = array if issparse(array) else np.asarray(array, float)
        matrix: Any = csr_array(given, dtype=float)
    except (TypeError, ValueError) as error:
        raise UsageError(f"pagerank takes a square array of numbers: {error}.") from None
    if matrix.ndim != 2 or matrix.shape[0] != matrix.shape[1]:
        raise UsageError(f"pagerank takes a square array, not one of shape {matrix.shape}.")
    if not (np.isfinite(matrix.data).all() and (matrix.data >= 0).all()):
        raise UsageError("pagerank takes weights that are finite and not negative.")
    return matrix
