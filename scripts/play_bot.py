#!/usr/bin/env python3
"""An example bot: it plays snake through the library's Play(), as docs/play-protocol.md describes it."""

import argparse
import os
import struct
import subprocess
import sys
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO

Cell = tuple[int, int]

WHERE_AM_I, GET_MAP, UP, DOWN, LEFT, RIGHT, FORWARD, SHOOT, ILLEGAL, PLAY = range(10)
STEPS = {UP: (0, -1), DOWN: (0, 1), LEFT: (-1, 0), RIGHT: (1, 0)}
EMPTY, BLOCK, FOOD = 0, 1, 6
SYMBOLS = ["  ", "##", "%%", "++", "!!", "||", "()", "??"]

# Play() takes over stdin and stdout until it returns, so it gets a process of its own.
HOST = """
import ctypes, sys
try:
    play = ctypes.CDLL(sys.argv[1]).Play
except (OSError, AttributeError) as error:
    sys.exit(str(error))
play()
"""


@dataclass
class Map:
    width: int
    height: int
    tiles: dict[Cell, int]

    def neighbours(self, cell: Cell) -> Iterator[tuple[int, Cell]]:
        """Each turn and where it leads. An edge that does not wrap is lined with blocks."""
        for turn, (dx, dy) in STEPS.items():
            yield turn, ((cell[0] + dx) % self.width, (cell[1] + dy) % self.height)

    def is_open(self, cell: Cell) -> bool:
        return self.tiles[cell] in (EMPTY, FOOD)


@dataclass
class Game:
    """The protocol."""

    commands: IO[bytes]
    replies: IO[bytes]

    def send(self, *commands: int) -> None:
        self.commands.write(struct.pack(f"<{len(commands)}H", *commands))
        self.commands.flush()

    def receive(self, count: int) -> tuple[int, ...]:
        data = self.replies.read(2 * count)
        if len(data) < 2 * count:
            raise EOFError
        return struct.unpack(f"<{count}H", data)

    def where_am_i(self) -> list[Cell]:
        self.send(WHERE_AM_I)
        _, length = self.receive(2)
        values = self.receive(2 * length)
        return list(zip(values[::2], values[1::2], strict=True))

    def get_map(self) -> Map:
        self.send(GET_MAP)
        _, width, height = self.receive(3)
        tiles = self.receive(width * height)
        return Map(width, height, {(i % width, i // width): tile for i, tile in enumerate(tiles)})


@contextmanager
def start(library: Path, mode: str, seed: int) -> Iterator[Game]:
    """Run the library's Play() in a child process, which ends when its input is closed."""
    command = [sys.executable, "-c", HOST, str(library.resolve())]
    environment = os.environ | {"ARCADE_MODE": mode, "ARCADE_SEED": str(seed)}
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment) as child:
        assert child.stdin and child.stdout
        try:
            yield Game(child.stdin, child.stdout)
        finally:
            with suppress(BrokenPipeError):
                child.stdin.close()


def routes(board: Map, snake: list[Cell]) -> Iterator[list[Cell]]:
    """The shortest route from the head to every cell in reach, nearest first, each from its end backwards."""
    seen = set(snake[:-1])  # The tail moves out of the way.
    frontier = deque([snake[:1]])
    while frontier:
        route = frontier.popleft()
        for _, cell in board.neighbours(route[0]):
            if cell not in seen and board.is_open(cell):
                seen.add(cell)
                frontier.append([cell, *route])
                yield [cell, *route[:-1]]


def way_to_tail(board: Map, snake: list[Cell], route: list[Cell]) -> int:
    """How far the tail is after `route`. A snake can always follow its tail, so 0 warns of a trap."""
    meals = sum(board.tiles[cell] == FOOD for cell in route)
    moved = (route + snake)[: len(snake) + meals]
    return next((len(way) for way in routes(board, moved) if way[0] == moved[-1]), 0)


def choose(board: Map, snake: list[Cell]) -> int:
    """The turn towards the nearest food that is no trap, or else the long way round to the tail."""
    turns = {cell: turn for turn, cell in board.neighbours(snake[0]) if cell not in snake[1:2]}
    for route in routes(board, snake):
        if board.tiles[route[0]] == FOOD and way_to_tail(board, snake, route):
            return turns[route[-1]]

    def promise(cell: Cell) -> tuple[bool, int]:
        safe = board.is_open(cell) and cell not in snake[:-1]
        return board.is_open(cell), way_to_tail(board, snake, [cell]) if safe else -1

    return turns[max(turns, key=promise)]


def play(game: Game, rounds: int) -> Iterator[tuple[Map, list[Cell]]]:
    """Play until the game is over or the rounds are up, and yield what each round began with."""
    snake = game.where_am_i()
    rounds_stuck = 0
    for _ in range(rounds):
        board = game.get_map()
        yield board, snake
        # After a crash or a cleared maze the next round moves a new snake, which cannot be seen yet.
        blind = rounds_stuck > 0 or FOOD not in board.tiles.values()
        game.send(FORWARD if blind else choose(board, snake), PLAY)
        before, snake = snake, game.where_am_i()
        rounds_stuck = rounds_stuck + 1 if snake == before else 0
        if rounds_stuck == 2:
            return


def picture(board: Map, snake: list[Cell]) -> str:
    symbols = {cell: SYMBOLS[tile] for cell, tile in board.tiles.items()}
    symbols |= dict.fromkeys(snake, "OO") | {snake[0]: "@@"}
    return "\n".join("".join(symbols[x, y] for x in range(board.width)) for y in range(board.height))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("library", type=Path, help="such as target/debug/libarcade_snake.so")
    parser.add_argument("--mode", default="classic", help="classic (the default), wrap, maze or duel")
    parser.add_argument("--seed", type=int, default=0, help="the same seed gives the same game")
    parser.add_argument("--rounds", type=int, default=2000, help="stop after so many (default: 2000)")
    parser.add_argument("--watch", action="store_true", help="show every round")
    arguments = parser.parse_args()

    rounds = longest = 0
    try:
        with start(arguments.library, arguments.mode, arguments.seed) as game:
            for board, snake in play(game, arguments.rounds):
                rounds, longest = rounds + 1, max(longest, len(snake))
                if arguments.watch:
                    print("\x1b[H\x1b[J" + picture(board, snake), flush=True)
                    time.sleep(0.04)
    except (EOFError, BrokenPipeError):
        sys.exit(f"{arguments.library} did not answer")
    print(f"played {rounds} rounds; the longest snake had {longest} cells")


if __name__ == "__main__":
    with suppress(KeyboardInterrupt):
        main()
