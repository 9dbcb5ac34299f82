"""Pairing off as many vertices of a graph as possible, by Edmonds' blossom algorithm.

It is written here because the pure Python libraries solve the weighted problem, which is far slower.
"""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence

ALONE = -1
Graph = Sequence[Sequence[int]]
"""The neighbours of each vertex. Vertices are numbered from 0."""


def maximum_matching(graph: Graph, preferred: Iterable[tuple[int, int]], priority: Sequence[int]) -> list[int]:
    """Return each vertex's mate, or `ALONE`. As few as possible are alone, and those have the lowest priority possible.

    It starts from the `preferred` pairs, and splits one only if that helps.
    """
    mates = [ALONE] * len(graph)
    for one, other in preferred:
        mates[one] = other
        mates[other] = one
    _pair_neighbours(graph, mates)
    for vertex in range(len(graph)):
        if mates[vertex] == ALONE and mates.count(ALONE) > 1:
            _Search(graph, mates, vertex).add_a_pair()
    for vertex in [each for each, mate in enumerate(mates) if mate == ALONE and priority[each] > min(priority)]:
        _Search(graph, mates, vertex).take_the_place_of_the_lowest(priority)
    return mates


def _pair_neighbours(graph: Graph, mates: list[int]) -> None:
    """Pair any neighbours who are both alone, which leaves few vertices that need a search."""
    for vertex, neighbours in enumerate(graph):
        for other in neighbours:
            if mates[vertex] == mates[other] == ALONE:
                mates[vertex] = other
                mates[other] = vertex


class _Search:
    """A search from one lone vertex, the root, along paths whose edges are in turn unpaired and paired.

    A vertex is *outer* if such a path ends at it with a paired edge. A cycle of odd length, a *blossom*, can be walked
    either way round, so all its vertices are outer, and it is treated as the single vertex at its base.
    """

    def __init__(self, graph: Graph, mates: list[int], root: int) -> None:
        self.graph = graph
        self.mates = mates
        self.root = root
        self.came_from = [ALONE] * len(graph)  # by an unpaired edge, on the way from the root
        self.base = list(range(len(graph)))
        self.outer = {root}
        self.queue = deque([root])

    def add_a_pair(self) -> None:
        """Give the root a mate, if that can be done while everyone who has a mate still has one."""
        self._swap_edges_from(self._find_lone_vertex())

    def take_the_place_of_the_lowest(self, priority: Sequence[int]) -> None:
        """In a maximum matching, leave alone the vertex of lowest priority that could be alone in place of the root."""
        self._find_lone_vertex()  # there is none, so this finds every outer vertex
        lowest = min(sorted(self.outer), key=priority.__getitem__)
        if priority[lowest] < priority[self.root]:
            deserted = self.mates[lowest]
            self.mates[lowest] = ALONE
            self._swap_edges_from(deserted)

    def _find_lone_vertex(self) -> int:
        """Search until a path ends at another lone vertex. Return that vertex, or `ALONE` if there is none."""
        while self.queue:
            vertex = self.queue.popleft()
            for other in self.graph[vertex]:
                if self.base[vertex] == self.base[other]:
                    continue
                if other in self.outer:
                    self._shrink_blossom(vertex, other)
                elif self.came_from[other] == ALONE:
                    self.came_from[other] = vertex
                    if self.mates[other] == ALONE:
                        return other
                    self._make_outer(self.mates[other])
        return ALONE

    def _make_outer(self, vertex: int) -> None:
        if vertex not in self.outer:
            self.outer.add(vertex)
            self.queue.append(vertex)

    def _bases_to_root(self, vertex: int) -> Iterator[int]:
        while (vertex := self.base[vertex]) != self.root:
            yield vertex
            vertex = self.came_from[self.mates[vertex]]
        yield self.root

    def _shrink_blossom(self, one: int, other: int) -> None:
        """Merge the cycle that the edge between two outer vertices closes."""
        above_one = set(self._bases_to_root(one))
        base = next(each for each in self._bases_to_root(other) if each in above_one)
        merged = set()
        for vertex, previous in ((one, other), (other, one)):
            while self.base[vertex] != base:
                mate = self.mates[vertex]
                merged |= {self.base[vertex], self.base[mate]}
                self.came_from[vertex] = previous
                previous = mate
                vertex = self.came_from[mate]
        for vertex, old_base in enumerate(self.base):
            if old_base in merged:
                self.base[vertex] = base
                self._make_outer(vertex)

    def _swap_edges_from(self, vertex: int) -> None:
        """Walk back to the root, pairing the unpaired edges in place of the paired ones."""
        while vertex != ALONE:
            mate = self.came_from[vertex]
            deserted = self.mates[mate]
            self.mates[vertex] = mate
            self.mates[mate] = vertex
            vertex = deserted
