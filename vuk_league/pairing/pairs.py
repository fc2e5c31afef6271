"""Tables of two: one maximum-weight matching."""

import numpy as np
import rustworkx

from vuk_league.pairing.costs import Costs

MAX_WHOLE_FIELD = 256
_REACH = 16


def cheapest_neighbours(costs: Costs, clashes: Costs) -> list[tuple[int, ...]]:
    """Pairs for an even number of players, who are listed best first.

    Matching 1,000 players over all pairs takes up to ten seconds, and those far apart in the list
    are not wanted together anyway. So a large field first offers each player only their neighbours
    and the last of the list, who may be the bye. If that leaves a clash, all pairs are tried.
    """
    if len(costs) > MAX_WHOLE_FIELD:
        allowed = np.tril(np.ones(costs.shape, bool), _REACH)
        allowed[:, -1] = True
        pairs = cheapest_pairs(costs, allowed)
        if not any(clashes[pair] for pair in pairs):
            return pairs
    return cheapest_pairs(costs)


def cheapest_pairs(costs: Costs, allowed: Costs | None = None) -> list[tuple[int, ...]]:
    """As many pairs as `allowed` permits, and of all such choices the cheapest."""
    if allowed is None:
        allowed = np.ones(costs.shape, bool)
    ones, others = np.nonzero(np.triu(allowed, 1))
    weights = costs.max() + 1 - costs[ones, others]
    graph: rustworkx.PyGraph[None, int] = rustworkx.PyGraph()
    graph.add_nodes_from([None] * len(costs))
    graph.extend_from_weighted_edge_list(
        zip(ones.tolist(), others.tolist(), weights.tolist(), strict=True)
    )
    matching = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return sorted(tuple(sorted(pair)) for pair in matching)
