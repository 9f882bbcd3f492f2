// Yahtzee for two. The first argument is the style of its screen, and the second plants a fault.
//   plain  One line of dice, and one prompt for the dice to throw again.
//   card   Digits in boxes, the hand shown again in order, a yes-or-no question, and a card with two columns.
//          Every other game has drawn pips instead, and adds the bonus only at the end.
#include <algorithm>
#include <array>
#include <cstdio>
#include <iostream>
#include <numeric>
#include <random>
#include <sstream>
#include <string>
#include <vector>

using Hand = std::array<int, 5>;

const char *NAMES[] = {"Ann", "Bob"};
const char *BOXES[] = {"Aces",        "Twos",       "Threes",       "Fours",        "Fives",   "Sixes", "3 of a kind",
                       "4 of a kind", "Full house", "Sm. straight", "Lg. straight", "Yahtzee", "Chance"};
std::string style, planted;
std::mt19937 generator;
std::vector<int> cards[] = {std::vector<int>(13, -1), std::vector<int>(13, -1)};

int roll() { return 1 + generator() % (planted == "no-six" ? 5 : 6); }

std::string ask(const std::string &prompt) {
    std::string line;
    std::cout << prompt << ' ' << std::flush;
    if (!std::getline(std::cin, line)) std::exit(1);
    return line;
}

// The numbers on a line, unless it has anything but different numbers from 1 to `most`.
bool read_numbers(std::string line, int most, std::vector<int> &numbers) {
    std::replace(line.begin(), line.end(), ',', ' ');
    std::istringstream words(line);
    numbers.clear();
    for (int number; words >> number; numbers.push_back(number))
        if (number < 1 || number > most || std::count(numbers.begin(), numbers.end(), number)) return false;
    return words.eof();
}

int points(const Hand &hand, int box) {
    int counts[7] = {}, run = 0, longest = 0, sum = std::accumulate(hand.begin(), hand.end(), 0);
    for (int die : hand) counts[die]++;
    for (int face = 1; face <= 6; face++) longest = std::max(longest, run = counts[face] ? run + 1 : 0);
    int most = *std::max_element(counts, counts + 7);
    switch (box) {
    case 6: case 7: return most >= box - 3 ? sum : 0;
    case 8: return most == 3 && std::count(counts, counts + 7, 2) ? (planted == "two-boxes" ? 20 : 25) : 0;
    case 9: return longest >= 4 ? 30 : 0;
    case 10: return longest < 5 ? 0 : planted == "straight-30" ? 30 : 40;
    case 11: return most == 5 ? 50 : 0;
    case 12: return sum;
    default: return counts[box + 1] * (box + 1 + (box == 5 && planted == "two-boxes"));
    }
}

int total(int seat, bool with_bonus) {
    int sum = 0, upper = 0;
    for (int box = 0; box < 13; box++) (box < 6 ? upper : sum) += std::max(cards[seat][box], 0);
    return sum + upper + (with_bonus && upper >= 63 + (planted == "bonus-at-64") ? 35 : 0);
}

void show(const Hand &hand) {
    const char *PIPS[] = {"       o       ", "o             o", "o      o      o", "o   o     o   o", "o   o  o  o   o", "o   oo   oo   o"};
    const char *edge = "+-----+ +-----+ +-----+ +-----+ +-----+\n";
    std::cout << (style == "plain" ? "Dice:" : std::string("Your dice:\n") + edge);
    for (int row = 0; row < (style == "pips" ? 3 : 1); row++, std::cout << '\n')
        for (int die : hand)
            if (style == "pips") std::cout << '|' << std::string(PIPS[die - 1] + 5 * row, 5) << "| ";
            else std::printf(style == "plain" ? " %d" : "|  %d  | ", die);
    if (style != "plain") std::cout << edge << "   1       2       3       4       5\n";
}

bool throws_again(Hand &hand) {
    std::vector<int> places;
    int most = planted == "sixth-die" ? 6 : 5;
    if (style != "plain") {
        std::string answer;
        while (answer != "y" && answer != "n") answer = ask("Roll again? (y/n)");
        if (answer == "n") return false;
    }
    while (!read_numbers(ask(style == "plain" ? "Dice to throw again, or Enter:" : "Which dice?"), most, places)) puts("No such die.");
    for (int place : places) hand[(place - 1) % 5] = roll();
    if (planted == "kept-changes" && places.size() == 2) hand[4] = roll();
    return !places.empty();
}

void play_turn(int seat) {
    Hand hand;
    std::generate(hand.begin(), hand.end(), roll);
    std::cout << "\n" << NAMES[seat] << "'s turn\n";
    for (int rolls = 1;; rolls++) {
        show(hand);
        if (style != "plain") std::sort(hand.begin(), hand.end()), show(hand);
        if (rolls == 3 + (planted == "fourth-roll") || !throws_again(hand)) break;
    }
    std::vector<int> box;
    while (!read_numbers(ask("Box (1-13):"), 13, box) || box.size() != 1 ||
           (cards[seat][box[0] - 1] >= 0 && planted != "fills-twice") ||
           (planted == "refuses-chance" && box[0] == 13 && points(hand, 12) < 15)) {
        puts("Not that box.");
        if (style != "plain") show(hand);
    }
    cards[seat][box[0] - 1] = points(hand, box[0] - 1);
    if (style == "plain") return (void)std::printf("Total for %s: %d\n", NAMES[seat], total(seat, true));
    show(hand);
    std::printf("%-12s | Ann | Bob |\n", "");
    auto cell = [](int points) { return points < 0 ? "" : std::to_string(points); };
    for (int at = 0; at < 13; at++) std::printf("%-12s | %3s | %3s |\n", BOXES[at], cell(cards[0][at]).c_str(), cell(cards[1][at]).c_str());
    std::printf("%-12s | %3d | %3d |\n", "TOTAL", total(0, style != "pips"), total(1, style != "pips"));
}

int main(int argc, char **argv) {
    style = argv[1], planted = argc > 2 ? argv[2] : "";
    int game = std::atoi(std::getenv("DICECUP_GAME"));
    generator.seed(game);
    if (style == "card" && game % 2 == 0) style = "pips";
    ask("Names:");
    for (int turn = 0; turn < 2 * (13 + (planted == "fourteenth-round")); turn++) play_turn(turn % 2);
    int totals[] = {total(0, true), total(1, true)};
    if (style != "plain") std::printf("%-12s | %3d | %3d |\n", "TOTAL", totals[0], totals[1]);
    if (planted == "last-wins") totals[0] = 0;
    std::cout << "Winner: " << (totals[0] == totals[1] ? "Ann and Bob" : NAMES[totals[1] > totals[0]]) << "\n";
}
