"""What a chain's arrows decide, whatever the chances on them. States are 0 to n − 1."""

import math
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import networkx as nx


_SHARED_UP_TO = 600


def _networkx() -> Any:
    """networkx takes seconds to load in a browser, so it is loaded on first use."""
    import networkx

    return networkx


class Structure:
    """The classes, periods and reachability of the chain with these rows, found by networkx."""

    def __init__(self, rows: Sequence[Mapping[int, Any]]) -> None:
        self._rows = rows

    @cached_property
    def _graph(self) -> "nx.DiGraph":
        nx = _networkx()
        graph = nx.empty_graph(len(self._rows), nx.DiGraph)
        graph.add_edges_from(
            (i, j) for i, row in enumerate(self._rows) for j, chance in row.items() if chance
        )
        return graph

    @cached_property
    def classes(self) -> list[list[int]]:
        """The communicating classes, in the order of their first states."""
        return sorted(map(sorted, _networkx().strongly_connected_components(self._graph)))

    @cached_property
    def closed_classes(self) -> list[list[int]]:
        """The classes that no arrow leaves. Their states are recurrent, and the rest transient."""
        if len(self.classes) == 1:
            return self.classes
        exits = _networkx().node_boundary
        return [states for states in self.classes if not exits(self._graph, states)]

    def reachable(self, sources: Iterable[int], stops: Collection[int] = ()) -> set[int]:
        """The states that a path from `sources` can visit, if it ends on entering `stops`."""
        return _descendants(self._stopped(stops), sources)

    def reaching(self, targets: Iterable[int], stops: Collection[int] = ()) -> set[int]:
        """The states with a path to `targets`, if it ends on entering `stops`."""
        return _descendants(self._stopped(stops).reverse(copy=False), targets)

    def _stopped(self, stops: Collection[int]) -> "nx.DiGraph":
        if not stops:
            return self._graph
        return _networkx().subgraph_view(self._graph, filter_edge=lambda i, _: i not in stops)

    def _levels(self, states: Sequence[int]) -> tuple[dict[int, int], Iterable[tuple[int, int]]]:
        """In a closed class: the fewest steps from its first state to each, and its arrows."""
        depths = _networkx().single_source_shortest_path_length(self._graph, states[0])
        return depths, self._graph.edges(states)

    def decomposition(self, sources: Iterable[int]) -> tuple[list[int], list[list[int]]]:
        """Of the states that `sources` can reach: the transient ones, and the closed classes."""
        if len(self.classes) == 1:
            return [], self.classes
        reached = self.reachable(sources)
        closed = [states for states in self.closed_classes if states[0] in reached]
        return sorted(reached.difference(*closed)), closed

    def cyclic_classes(self, states: Sequence[int]) -> list[list[int]]:
        """A closed class, split into the sets that it visits in turn. Their number is its period.

        The period divides the gap between the lengths of any two paths with the same ends.
        """
        if len(states) == 1:
            return [list(states)]
        depths, arrows = self._levels(states)
        period = 0
        for source, target in arrows:
            period = math.gcd(period, depths[source] + 1 - depths[target])
            if period == 1:
                break
        cycle: list[list[int]] = [[] for _ in range(period)]
        for state in states:
            cycle[depths[state] % period].append(state)
        return cycle

    def period(self, states: Sequence[int]) -> int:
        """The greatest common divisor of the lengths of a closed class's cycles."""
        return len(self.cyclic_classes(states))

    def may_and_must_reach(
        self, goal: set[int], taboo: Collection[int] = ()
    ) -> tuple[set[int], set[int]]:
        """The states that may reach the goal before a taboo state, and those that surely will."""
        everywhere = {state for states in self.classes for state in states}
        if len(self.classes) == 1 and goal and not taboo:
            return everywhere, everywhere
        stops = goal.union(taboo)
        may = self.reaching(goal, stops)
        return may, everywhere - self.reaching(everywhere - may, stops)


def shared_structure(rows: Sequence[Mapping[int, Any]]) -> Structure:
    """A structure that small chains with the same arrows share, as a slider's chains do."""
    if len(rows) > _SHARED_UP_TO:
        return Structure(rows)
    return _with_arrows(tuple(tuple(j for j, x in row.items() if x) for row in rows))


@lru_cache(maxsize=4)
def _with_arrows(targets: tuple[tuple[int, ...], ...]) -> Structure:
    return Structure([dict.fromkeys(row, 1) for row in targets])


def _descendants(graph: "nx.DiGraph", sources: Iterable[int]) -> set[int]:
    return {state for layer in _networkx().bfs_layers(graph, list(sources)) for state in layer}
