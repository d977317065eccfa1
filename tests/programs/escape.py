"""An escape problem with one mistake: escape.py PROBLEM MISTAKE. `none` is right.

One search finds when the hazard reaches each cell, and a second moves the walker.
"""

import sys
from collections import deque

# Start, hazard, wall, and the word for no escape.
FORMATS = {
    "swea7793": ("S", "*", "X", "GAME OVER"),
    "boj3055": ("S", "*", "X", "KAKTUS"),
    "boj5427": ("@", "*", "#", "IMPOSSIBLE"),
    "boj4179": ("J", "F", "#", "IMPOSSIBLE"),
    "uva11624": ("J", "F", "#", "IMPOSSIBLE"),
}

problem, mistake = sys.argv[1:]
START, HAZARD, WALL, NO_ESCAPE = FORMATS[problem]
walkers = deque()


def around(row, col):
    return (row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)


def hazard_times(grid):
    sources = [cell for cell, glyph in grid.items() if glyph == HAZARD]
    if mistake == "one-hazard":
        sources = sources[-1:]
    closed = WALL if mistake == "flooded-den" else WALL + "D"
    times, queue = dict.fromkeys(sources, 0), deque(sources)
    while queue:
        cell = queue.popleft()
        for to in around(*cell):
            if to not in times and grid.get(to, WALL) not in closed:
                times[to] = times[cell] + 1
                queue.append(to)
    return times


def escape(grid):
    burns = hazard_times(grid)
    if mistake == "no-hazard" and not burns:
        return None
    never = 0 if mistake == "walled-in-hazard" and burns else float("inf")
    start = next(cell for cell, glyph in grid.items() if glyph == START)
    if mistake != "stale-state":
        walkers.clear()
    walkers.append((start, 0))
    seen = {start}
    while walkers:
        cell, second = walkers.pop() if mistake == "depth-first" else walkers.popleft()
        then = (second + 1) % 256 if mistake == "eight-bits" else second + 1
        for to in around(*cell):
            glyph = grid.get(to)
            if glyph is None and START != "S":
                return then
            if glyph in (None, WALL) or to in seen:
                continue
            deadline = burns.get(to, float("inf") if glyph == "D" else never)
            if then < deadline or (mistake == "walker-first" and then == deadline):
                if glyph == "D":
                    return then
                seen.add(to)
                walkers.append((to, then))
    return None


for case in range(1, 1 + (1 if problem in ("boj3055", "boj4179") else int(input()))):
    rows, cols = map(int, input().split())
    if (problem == "boj5427") != (mistake == "swapped-sides"):
        rows, cols = cols, rows
    lines = [input() for _ in range(rows)]
    answer = escape({(r, c): lines[r][c] for r in range(rows) for c in range(cols)})
    prefix = f"#{case} " if problem == "swea7793" else ""
    print(f"{prefix}{NO_ESCAPE if answer is None else answer}")
