"""Times OpenSpiel on two-player Pig to 100. Prints one JSON object."""

import json
import random
import sys
import time

import pyspiel

ROLL: int = 0
HOLD: int = 1


class HoldAt20(pyspiel.Bot):
    """Banks at 20 points, or when that wins: here a win must be banked."""

    def __init__(self, seat: int) -> None:
        pyspiel.Bot.__init__(self)
        self.seat: int = seat

    def restart_at(self, state: pyspiel.State) -> None:
        """It remembers nothing."""

    def step(self, state: pyspiel.State) -> int:
        # A state has no getters; its text begins "Scores: 12 30, Turn total: 7".
        words: list[str] = str(state).split()
        turn: int = int(words[5])
        return HOLD if turn >= 20 or turn + int(words[1 + self.seat].rstrip(",")) >= 100 else ROLL


def rolls_per_random_game(game: pyspiel.Game, games: int) -> float:
    """Counts the rolls of the same random play that the C++ rollouts make."""
    chooser = random.Random(1)
    rolls: int = 0
    for _ in range(games):
        state = game.new_initial_state()
        while not state.is_terminal():
            rolls += state.is_chance_node()
            state.apply_action(chooser.choice(state.legal_actions()))
    return rolls / games


def random_games_per_second(game: pyspiel.Game, games: int) -> float:
    """Its fastest loop: one search whose one evaluation is all the rollouts."""
    evaluator = pyspiel.RandomRolloutEvaluator(games, 1)
    bot = pyspiel.MCTSBot(game, evaluator, 2.0, 1, 1000, False, 1, False)
    started: float = time.process_time()
    bot.mcts_search(game.new_initial_state())
    return games / (time.process_time() - started)


def bot_games_per_second(game: pyspiel.Game, games: int) -> float:
    """The game loop stays in C++, and calls Python only for decisions."""
    bots: list[pyspiel.Bot] = [HoldAt20(0), HoldAt20(1)]
    started: float = time.process_time()
    returns: list[float] = [pyspiel.evaluate_bots(game.new_initial_state(), bots, seed)[0] for seed in range(games)]
    seconds: float = time.process_time() - started
    assert 0.5 < sum(value > 0 for value in returns) / games < 0.57, "the starter should win about 53%"
    return games / seconds


def main() -> None:
    game = pyspiel.load_game("pig")
    result: dict[str, float] = {
        "rolls_per_game": rolls_per_random_game(game, 5000),
        "random_games_per_second": max(random_games_per_second(game, 100_000) for _ in range(3)),
        "bot_games_per_second": max(bot_games_per_second(game, 5000) for _ in range(3)),
    }
    json.dump(result, sys.stdout)


if __name__ == "__main__":
    main()
