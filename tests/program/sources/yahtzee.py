"""Yahtzee with a screen of its own, and only the phrases that the suite's `expect` steps name.

The argument, if there is one, is the upper subtotal that earns the bonus.
"""

import sys
from collections import Counter

from dice import roll  # from the manual

CATEGORIES = ["Ones", "Twos", "Threes", "Fours", "Fives", "Sixes", "Three of a Kind", "Four of a Kind",
              "Full House", "Small Straight", "Large Straight", "Yahtzee", "Chance"]
THRESHOLD = int(sys.argv[1]) if len(sys.argv) > 1 else 63
Card = dict[int, int]


def points(category: int, dice: list[int]) -> int:
    if category < 6:
        return dice.count(category + 1) * (category + 1)
    groups = sorted(Counter(dice).values(), reverse=True)
    run = max(n for n in range(1, 6) for low in dice if set(range(low, low + n)) <= set(dice))
    return [sum(dice) * (groups[0] >= 3), sum(dice) * (groups[0] >= 4), 25 * (groups == [3, 2]),
            30 * (run >= 4), 40 * (run == 5), 50 * (groups == [5]), sum(dice)][category - 6]


def bonus(card: Card) -> int:
    return 35 * (sum(card.get(category, 0) for category in range(6)) >= THRESHOLD)


def numbers(line: str) -> list[int]:
    words = line.replace(",", " ").split()
    return [int(word) for word in words] if all(word.isdigit() for word in words) else []


def positions(line: str, dice: list[int]) -> set[int] | None:
    """The positions to roll again, if the line gives some or stops the rolling."""
    if line in ("", "skip", "all"):
        return set(range(5)) if line == "all" else set()
    if line.startswith("keep"):
        kept, left = numbers(line[4:]), list(dice)
        if not kept or Counter(kept) - Counter(dice):
            return None
        for face in kept:
            left[left.index(face)] = 0
        return {at for at in range(5) if left[at]}
    given = [number - 1 for number in numbers(line)]
    return set(given) if given and len(set(given) & set(range(5))) == len(given) else None


def named(line: str, free: list[int]) -> int | None:
    exact = [at for at, name in enumerate(CATEGORIES) if name.lower() == line]
    fits = exact or [at for at in free if line and CATEGORIES[at].lower().startswith(line)]
    return fits[0] if len(fits) == 1 else None


def choose(free: list[int]) -> tuple[int, list[int]]:
    dice, again, rolls_left = [0] * 5, set(range(5)), 3
    while True:
        if again:
            dice = [roll(6) if at in again else face for at, face in enumerate(dice)]
            rolls_left -= 1
            print(*(f"[ {face} ]" for face in dice))
        if not rolls_left and not any(points(category, dice) for category in free):
            print("One must be cancelled.")
        line = input("roll> " if rolls_left else "box> ").strip().lower()
        again = positions(line, dice) if rolls_left else None
        if again is None:
            category = int(line) - 1 if line.isdigit() and not rolls_left else named(line, free)
            if category in free:
                return category, dice
            print("Eh?")
        elif not again:
            rolls_left = 0


def play() -> None:
    typed = [""]
    while not all(typed):
        typed = [name.strip() for name in input("Who plays? ").split(",")]
    names = [f"{name} {typed[:at + 1].count(name)}" if name in typed[:at] else name for at, name in enumerate(typed)]
    cards: dict[str, Card] = {name: {} for name in names}
    for name, card in list(cards.items()) * 13:
        category, dice = choose([at for at in range(13) if at not in card])
        had = bonus(card)
        won = card[category] = points(category, dice)
        print(name, f"scores {won} point{'s' * (won > 1)} in" if won else "cancels", CATEGORIES[category])
        if bonus(card) > had:
            print("There is the upper bonus!")
    totals = {name: sum(card.values()) + bonus(card) for name, card in cards.items()}
    best = max(totals.values())
    winners = [name for name in names if totals[name] == best]
    print(f"{winners[0]} wins with {best} points" if len(winners) == 1 else f"A tie: {', '.join(winners)}, {best}")


try:
    play()
except EOFError:
    pass
