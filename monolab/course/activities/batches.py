"""A simulation in batches, so that it accumulates before the student's eyes."""

from itertools import pairwise


def batches(total: int, most: int) -> list[tuple[int, float]]:
    """Numbers of trials that add up to `total`, each with the share that is done after it.

    They start small, where one trial shows.

    >>> batches(100, 50)
    [(3, 0.03), (3, 0.06), (4, 0.1), (8, 0.18), (14, 0.32), (18, 0.5), (6, 0.56), (44, 1.0)]
    """
    growing = (round(total ** (n / 8)) for n in range(2, 9))
    ends = sorted({*range(0, total, most), *growing})
    return [(end - start, end / total) for start, end in pairwise(ends)]
