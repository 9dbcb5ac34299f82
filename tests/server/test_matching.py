"""The blossom algorithm, against trying every matching."""

from itertools import combinations
from random import Random

import pytest

from war_server.club.matching import ALONE, maximum_matching


def every_choice_of_lone_vertices(graph, left):
    if not left:
        yield []
        return
    vertex, *rest = left
    for alone in every_choice_of_lone_vertices(graph, rest):
        yield [vertex, *alone]
    for mate in set(graph[vertex]).intersection(rest):
        yield from every_choice_of_lone_vertices(graph, [each for each in rest if each != mate])


@pytest.mark.parametrize("seed", range(10))
def test_as_few_as_possible_are_alone_and_they_have_the_lowest_priority(seed):
    random = Random(seed)
    for _ in range(150):
        size = random.randint(1, 11)
        density = random.choice([0.15, 0.25, 0.4])
        edges = [pair for pair in combinations(range(size), 2) if random.random() < density]
        random.shuffle(edges)
        graph = [[one + other - vertex for one, other in edges if vertex in (one, other)] for vertex in range(size)]
        priority = [random.randrange(3) for _ in graph]

        def cost(alone, priority=priority):
            return len(alone), sorted((priority[vertex] for vertex in alone), reverse=True)

        mates = maximum_matching(graph, edges[:1], priority)
        for vertex, mate in enumerate(mates):
            assert mate == ALONE or (mate in graph[vertex] and mates[mate] == vertex)
        best = min(map(cost, every_choice_of_lone_vertices(graph, list(range(size)))))
        assert cost([vertex for vertex, mate in enumerate(mates) if mate == ALONE]) == best
