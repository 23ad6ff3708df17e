"""Times exact fractions beside FLINT's dense rational solve, and checks that the means agree. Needs python-flint."""

import json
import subprocess
import timeit
from collections.abc import Callable
from pathlib import Path
from urllib.parse import parse_qsl

from flint import fmpq_mat, fmpz_mat

BOARDS = ["classic", "knight-16", "track-32", "rook-32"]
ROOT = Path(__file__).resolve().parent.parent

# The start, the target, and the equally likely squares that follow each square.
Walk = tuple[int, int, Callable[[int], list[int]]]


def walk_of(link: str) -> Walk:
    """Knows only the rules of the boards above: one die on a plain track, a knight and a rook."""
    keys = dict(parse_qsl(link.strip()))
    side = int(keys["size"].split("x")[0])
    if keys["game"] == "track":
        jumps = {
            int(foot): int(end)
            for foot, end in (jump.split("-") for jump in keys["jumps"].split(","))
        }

        def settled(square: int) -> int:
            return settled(jumps[square]) if square in jumps else square

        return (
            0,
            side**2,
            lambda at: [
                settled(to) if to <= side**2 else at for to in range(at + 1, at + 7)
            ],
        )

    def is_move(start: int, end: int) -> bool:
        legs = sorted(
            [abs(start % side - end % side), abs(start // side - end // side)]
        )
        return legs == [1, 2] if keys["piece"] == "knight" else legs[0] == 0 < legs[1]

    start, target = (
        (int(name[1:]) - 1) * side + ord(name[0]) - ord("a")
        for name in (keys["start"], keys["target"])
    )
    return start, target, lambda at: [to for to in range(side**2) if is_move(at, to)]


def equations(walk: Walk) -> tuple[fmpz_mat, fmpz_mat]:
    """The means' equations in whole numbers, over the squares that the walk can reach, the start first."""
    start, target, following = walk
    squares = [start]
    for square in squares:
        squares.extend(set(following(square)) - {target, *squares})
    index = {square: place for place, square in enumerate(squares)}
    left, right = fmpz_mat(len(squares), len(squares)), fmpz_mat(len(squares), 1)
    for row, square in enumerate(squares):
        ends = following(square)
        left[row, row] = right[row, 0] = len(ends)
        for end in ends:
            if end != target:
                left[row, index[end]] -= 1
    return left, right


def compare(board: str) -> str:
    link = (ROOT / "benches" / "boards" / f"{board}.link").read_text()
    command = ["cargo", "bench", "--quiet", "--bench", "solve", "--", "--exact"]
    ours = json.loads(subprocess.check_output(command, input=link, text=True, cwd=ROOT))
    left, right = equations(walk_of(link))
    if str(left.solve(right)[0, 0]) != ours["mean"]:
        raise SystemExit(f"{board}: the means differ")
    rational_left, rational_right = fmpq_mat(left), fmpq_mat(right)
    solves = [lambda: left.solve(right), lambda: rational_left.solve(rational_right)]
    best = min(
        min(timeit.repeat(solve, number=1, repeat=20 if left.nrows() < 500 else 3))
        for solve in solves
    )
    return f"| {board} | {ours['ms']:.2f} | {best * 1e3:.2f} |"


if __name__ == "__main__":
    print("| board | Boardwalk, ms | FLINT, ms |\n|---|---|---|")
    for name in BOARDS:
        print(compare(name), flush=True)
