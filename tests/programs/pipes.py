"""SWEA 1953 with one mistake, named by the argument: pipes.py MISTAKE. `none` is right."""

import sys
from collections import deque

UP, DOWN, LEFT, RIGHT = (-1, 0), (1, 0), (0, -1), (0, 1)
OPENINGS = [
    [], [UP, DOWN, LEFT, RIGHT], [UP, DOWN], [LEFT, RIGHT],
    [UP, RIGHT], [DOWN, RIGHT], [DOWN, LEFT], [UP, LEFT],
]

mistake = sys.argv[1]
seen = set()


def neighbours(grid, row, col):
    rows, cols = len(grid), len(grid[0])
    if mistake == "swapped-sides":
        rows, cols = cols, rows
    for down, right in OPENINGS[grid[row][col]]:
        r, c = row + down, col + right
        if 0 <= r < rows and 0 <= c < cols and grid[r][c]:
            if mistake == "neighbours-side" or (-down, -right) in OPENINGS[grid[r][c]]:
                yield r, c


def depth_first(grid, cell, hours_left):
    seen.add(cell)
    count = 1
    for neighbour in neighbours(grid, *cell):
        if hours_left > 1 and neighbour not in seen:
            count += depth_first(grid, neighbour, hours_left - 1)
    return count


def breadth_first(grid, start, hours):
    seen.add(start)
    queue, count = deque([(start, 1)]), 1
    while queue:
        cell, hour = queue.popleft()
        if hour >= hours and not (mistake == "hour-one" and hour == 1):
            break
        for neighbour in neighbours(grid, *cell):
            if neighbour not in seen:
                seen.add(neighbour)
                queue.append((neighbour, hour + 1))
                count += 1
    return count % 256 if mistake == "eight-bits" else count


for case in range(1, int(input()) + 1):
    rows, cols, row, col, hours = map(int, input().split())
    grid = [list(map(int, input().split())) for _ in range(rows)]
    if mistake != "stale-state":
        seen.clear()
    search = depth_first if mistake == "depth-first" else breadth_first
    print(f"#{case} {search(grid, (row, col), hours)}")
