"""How many tables a field needs, and how many rounds."""

from math import ceil


def table_sizes(players: int, size: int) -> list[int]:
    """The fewest tables of at most `size`, the larger first. Only pairs leave a player over."""
    if size == 2:
        return [2] * (players // 2)
    tables = ceil(players / size)
    seats, larger = divmod(players, tables or 1)
    return [seats + 1] * larger + [seats] * (tables - larger)


def swiss_rounds(players: int, size: int) -> int:
    """Enough to leave one player who has won every game, and three if opponents last so long."""
    rounds = 1
    while size**rounds < players:
        rounds += 1
    return max(rounds, min(3, (players - 1) // (size - 1)))


def round_robin_rounds(players: int, size: int) -> int:
    """Exact for tables of two. At larger ones it is the least, and often a few more are needed."""
    if size == 2:
        return max(1, players - 1 + players % 2)
    return max(1, ceil((players - 1) / (size - 1)))
