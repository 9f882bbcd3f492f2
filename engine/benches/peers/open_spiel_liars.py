"""Prints the processor seconds that OpenSpiel's CFR+ needs for Liar's Dice with one die each, and the opener's chance."""

import time

import pyspiel

EXPLOITABILITY: float = 0.001

game = pyspiel.load_game("liars_dice")
solver = pyspiel.CFRPlusSolver(game)
seconds: float = 0.0
while pyspiel.exploitability(game, solver.average_policy()) > EXPLOITABILITY:
    started: float = time.process_time()
    for _ in range(5):
        solver.evaluate_and_update_policy()
    seconds += time.process_time() - started
returns: list[float] = pyspiel.expected_returns(game.new_initial_state(), solver.average_policy(), -1, True)
print(seconds, (1 + returns[0]) / 2)
