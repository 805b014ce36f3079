"""Play() and the example bot, against the library that `cargo build -p arcade-snake` makes."""

import os
import struct
import subprocess
import sys
import unittest
from pathlib import Path

import play_bot

TARGET = Path(os.environ.get("CARGO_TARGET_DIR", Path(__file__).parents[1] / "target"))
LIBRARY = TARGET / "debug" / ("libarcade_snake.dylib" if sys.platform == "darwin" else "libarcade_snake.so")


def exchange(commands: list[int], trailing: bytes = b"") -> tuple[int, ...]:
    host = [sys.executable, "-c", play_bot.HOST, str(LIBRARY)]
    data = struct.pack(f"<{len(commands)}H", *commands) + trailing
    environment = os.environ | {"ARCADE_MODE": "classic", "ARCADE_SEED": "0"}
    output = subprocess.run(host, input=data, stdout=subprocess.PIPE, env=environment, check=True).stdout
    return struct.unpack(f"<{len(output) // 2}H", output)


def lengths(mode: str, rounds: int) -> list[int]:
    with play_bot.start(LIBRARY, mode, seed=1) as game:
        return [len(snake) for _, snake in play_bot.play(game, rounds)]


class Protocol(unittest.TestCase):
    def test_the_snake_starts_four_cells_long_and_input_may_end_inside_a_command(self) -> None:
        self.assertEqual(exchange([0], trailing=b"\0"), (0, 4, 10, 11, 9, 11, 8, 11, 7, 11))

    def test_a_turn_waits_for_its_round_and_other_commands_do_nothing(self) -> None:
        self.assertEqual(exchange([2, 6, 7, 8, 4242, 0]), exchange([0]))
        self.assertEqual(exchange([2, 6, 7, 8, 4242, 9, 0]), (0, 4, 10, 10, 10, 11, 9, 11, 8, 11))

    def test_the_map_has_a_hedge_and_one_fruit(self) -> None:
        command, width, height, *tiles = exchange([1])
        self.assertEqual((command, width, height, len(tiles)), (1, 40, 23, 920))
        self.assertEqual((tiles[:41], tiles.count(1), tiles.count(6)), ([1] * 41, 122, 1))


class Bot(unittest.TestCase):
    def test_it_grows_without_a_crash(self) -> None:
        for mode in ["classic", "wrap"]:
            grown = lengths(mode, 500)
            self.assertEqual(grown, sorted(grown), mode)
            self.assertGreaterEqual(grown[-1], 20, mode)

    def test_it_clears_the_first_maze(self) -> None:
        self.assertIn(4 + 17, lengths("maze", 250))

    def test_it_stops_when_the_game_is_over(self) -> None:
        self.assertLess(len(lengths("duel", 1000)), 1000)


if __name__ == "__main__":
    unittest.main()
