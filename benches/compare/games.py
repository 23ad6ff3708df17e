"""Times the games beyond plain boards natively, each beside a plain way to solve it."""

import json
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import parse_qs

import numpy as np
from boards import Board, named
from peer import Vector, best_time, direct, unit
from scipy import sparse
from scipy.sparse.linalg import bicgstab
from table import Run, heading, output, row
from table import time as shown

BENCHES = Path(__file__).parent.parent
CASES = json.loads((BENCHES.parent / "tests/data/version-2.json").read_text())
LINKS: dict[str, str] = {case["name"]: case["link"] for case in CASES}
DICE = "d6;d2;2d6"
FACES = [
    {roll: 1 / 6 for roll in range(1, 7)},
    {1: 1 / 2, 2: 1 / 2},
    {roll: (6 - abs(roll - 7)) / 36 for roll in range(2, 13)},
]

# By (from, to), a whole weight. Place 0 is the start, and the last place is the target.
Arrows = dict[tuple[int, int], int]
# The milliseconds that a peer takes, and the mean that it finds, if it does.
Peer = Callable[[], tuple[float, float | None]]


def dense(places: int, draw: random.Random) -> Arrows:
    pairs = ((here, there) for here in range(places) for there in range(places))
    return {pair: draw.randint(1, 99) for pair in pairs}


def scattered(places: int, draw: random.Random) -> Arrows:
    """A cycle, so that every place leads to every other, and two random arrows from each."""
    ends = (
        (here, there)
        for here in range(places)
        for there in [(here + 1) % places, *draw.sample(range(places), 2)]
    )
    return dict.fromkeys(ends, 1)


def maze(places: int, draw: random.Random) -> Arrows:
    """Rows of 200 rooms, each open to the left or below, and one in ten to both."""
    arrows: Arrows = {}
    for here in range(1, places):
        doors = [here - 1] * (here % 200 > 0) + [here - 200] * (here >= 200)
        for there in doors if draw.random() < 0.1 else [draw.choice(doors)]:
            arrows[here, there] = arrows[there, here] = 1
    return arrows


def graph_link(arrows: Arrows, places: int) -> str:
    listed = ",".join(
        f"{here}-{there}" + (f":{weight}" if weight > 1 else "")
        for (here, there), weight in arrows.items()
    )
    return f"game=graph&arrows={listed}&start=0&target={places - 1}&v=2"


def free_steps(arrows: Arrows, places: int) -> Any:
    """I - Q."""
    here, there = zip(*arrows, strict=True)
    weights = sparse.csr_array((list(arrows.values()), (here, there)), dtype=float)
    steps = sparse.diags_array(1 / weights.sum(axis=1)) @ weights
    return (sparse.eye_array(places - 1) - steps[:-1, :-1]).tocsr()


def in_scipy(arrows: Arrows, places: int, iterates: bool) -> tuple[float, float]:
    """By splu, or by BiCGStab where the factors would fill in, from a ready matrix."""
    matrix = free_steps(arrows, places)

    def iterate(given: Vector, rtol: float) -> Vector:
        return np.asarray(bicgstab(matrix, given, rtol=rtol)[0])

    ms, turns = best_time(iterate if iterates else direct(matrix), np.ones(places - 1))
    return ms, float(turns @ unit(places - 1))


def read_into_scipy(link: str, places: int, iterates: bool) -> tuple[float, float]:
    """As `in_scipy`, with the time to read the link and make the matrix, as ours has."""
    began = time.perf_counter()
    items = (item.partition(":") for item in parse_qs(link)["arrows"][0].split(","))
    ends = ((item[0].partition("-"), int(item[2] or 1)) for item in items)
    arrows = {(int(pair[0]), int(pair[2])): weight for pair, weight in ends}
    free_steps(arrows, places)
    reading = 1e3 * (time.perf_counter() - began)
    ms, mean = in_scipy(arrows, places, iterates)
    return reading + ms, mean


def value_iteration(board: Board) -> tuple[float, float]:
    """Best play with every ladder optional, until a sweep changes no figure by 1e-9."""
    last, began = board.squares, time.perf_counter()
    feet, tips = np.array(list(board.jumps.items())).T
    here = np.arange(last)
    dice = []
    for faces in FACES:
        ends = [np.where(here + roll > last, here, here + roll) for roll in faces]
        chances = np.repeat(list(faces.values()), last)
        cells = (np.tile(here, len(faces)), np.concatenate(ends))
        dice.append(sparse.csr_array((chances, cells), (last, last + 1)))
    # A wasted roll is no landing, which matters only on the feet of jumps near the end.
    wasted = [
        sum(chance * (here + roll > last) for roll, chance in faces.items())
        for faces in FACES
    ]
    left = np.zeros(last + 1)
    while True:
        landed = left.copy()
        landed[feet] = np.where(
            tips > feet, np.minimum(left[feet], left[tips]), left[tips]
        )
        stay = (left - landed)[:-1]
        throws = [
            die @ landed + odds * stay for die, odds in zip(dice, wasted, strict=True)
        ]
        before, left = left, np.append(1 + np.minimum.reduce(throws), 0)
        if np.abs(left - before).max() < 1e-9:
            return 1e3 * (time.perf_counter() - began), float(left[0])


def goose_loop(players: int) -> tuple[float, None]:
    with tempfile.TemporaryDirectory() as folder:
        program = f"{folder}/goose"
        subprocess.run(["cc", "-O2", "-o", program, BENCHES / "goose.c"], check=True)
        began = time.perf_counter()
        output([program, str(players)])
        return 1e3 * (time.perf_counter() - began), None


def with_choices(board: Board) -> str:
    ladders = ",".join(str(foot) for foot, tip in board.jumps.items() if tip > foot)
    return board.link.replace("v=1", f"dice={DICE}&optional={ladders}&v=2")


def ring() -> str:
    """A million squares that wrap, one in a hundred with a deck."""
    draw = random.Random(1)
    decks = "&".join(
        f"card.{at}={(at + draw.randint(1, 3000)) % 10**6 + 1},back3,stay:6"
        for at in sorted(draw.sample(range(1, 10**6), 10_000))
    )
    return f"size=1000x1000&finish=wrap&start=1&{decks}&v=2"


def main() -> None:
    native, *names = sys.argv[1:]
    draw, goose = random.Random(1), LINKS["goose"].replace("players=2", "players={}")
    graphs = {
        "dense-200": (dense(200, draw), 200, False),
        "random-20000": (scattered(20_000, draw), 20_000, True),
        "maze-20000": (maze(20_000, draw), 20_000, False),
    }
    games: dict[str, tuple[str, Peer | None]] = {
        "monopoly": (LINKS["monopoly"], None),
        "track-1000": (named("track-1000").link, None),
        "ring-1000": (ring(), None),
        **{
            name: (graph_link(*graph[:2]), partial(in_scipy, *graph))
            for name, graph in graphs.items()
        },
        **{
            f"{name}-read": (link, partial(read_into_scipy, link, *graph[1:]))
            for name, graph in graphs.items()
            for link in [graph_link(*graph[:2])]
        },
        "table-classic": (LINKS["classic-bump"], None),
        "table-goose-3": (goose.format(3), partial(goose_loop, 3)),
        "table-goose-4": (goose.format(4), partial(goose_loop, 4)),
        "choice-classic": (named("classic").link + f"&dice={DICE}", None),
        "choice-100": (
            with_choices(named("track-100")),
            partial(value_iteration, named("track-100")),
        ),
        "choice-1000": (with_choices(named("track-1000")), None),
    }
    heading("game", "native ms", "MB", "peer ms", "peer / native", "means differ by")
    for name in names or games:
        link, peer = games[name]
        flags = ["--whole"] * name.startswith("table")
        run = Run(**json.loads(output([native, *flags], link)))
        if run.omits:
            sys.exit(f"The report of {name} omits a figure.")
        ms, mean = peer() if peer else (None, None)
        beside = [shown(ms), f"{ms / run.ms:.1f}"] if ms else ["", ""]
        error = f"{abs(run.mean / mean - 1):.0e}" if mean else ""
        row(name, shown(run.ms), run.megabytes, *beside, error)


if __name__ == "__main__":
    main()
