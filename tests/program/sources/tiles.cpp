// The Game of Tiles, with its dice from DICECUP_ROLLS. With the argument `own-words` it keeps only
// the phrases that the suite's `expect` steps name, and with `unchecked` it also lets any tile be covered.
#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <iostream>
#include <set>
#include <string>
#include <vector>

#include "dice.hpp"  // from the manual

using std::cout;
using std::string;
using std::to_string;
using std::vector;

static string manner;

// Prints a line whose wording the suite's `expect` steps leave free.
static void remark(const string &line) {
    cout << (manner.empty() ? line : "~~~") << "\n";
}

static string lower(string text) {
    for (char &c : text) c = std::tolower(static_cast<unsigned char>(c));
    return text;
}

static string ask(const string &prompt) {
    cout << prompt;
    string line;
    if (!std::getline(std::cin, line)) std::exit(0);
    line.erase(line.find_last_not_of(" \t\r") + 1);
    return line.erase(0, line.find_first_not_of(" \t\r"));
}

static string list(const vector<string> &items, const string &last) {
    string text = items[0];
    for (size_t i = 1; i < items.size(); i++) text += (i + 1 < items.size() ? ", " : last) + items[i];
    return text;
}

static string counted(int count, const string &noun) {
    return to_string(count) + " " + noun + (count == 1 ? "" : "s");
}

static string ask_name(const vector<string> &taken) {
    for (;;) {
        string name = ask("Player " + to_string(taken.size() + 1) + ", please enter your name: ");
        string refusal = "That name cannot be used: a name ";
        if (name.empty() || name.size() > 64) {
            remark(refusal + "has 1 to 64 characters.");
        } else if (std::any_of(name.begin(), name.end(), [](unsigned char c) { return std::iscntrl(c); })) {
            remark(refusal + "has no control characters.");
        } else if (name[0] == '/') {
            remark(refusal + "does not begin with '/'.");
        } else {
            string unique = name;
            for (int n = 2; std::count(taken.begin(), taken.end(), unique); n++) unique = name + " " + to_string(n);
            return unique;
        }
    }
}

struct Game {
    vector<string> names;
    vector<int> scores;
    std::set<int> open{1, 2, 3, 4, 5, 6, 7, 8, 9};
    int round = 1;

    void show(const string &label) const {
        cout << label;
        for (int tile = 1; tile <= 9; tile++) cout << " [ " << (open.count(tile) ? to_string(tile) : "X") << " ]";
        cout << "\n";
    }

    // Why a line covers no tile, or nothing if it does.
    string refusal(string line, const std::set<int> &fitting) const {
        std::replace(line.begin(), line.end(), ',', ' ');
        if (line.empty() || line.find_first_not_of("0123456789 ") != string::npos) return "That is not a tile number.";
        if (line.find(' ') != string::npos) return "You can cover only one tile at a time.";
        if (line.size() > 1 || line == "0") return "There is no such tile.";
        if (!open.count(std::stoi(line))) return "Tile " + line + " is already covered.";
        if (!fitting.count(std::stoi(line)) && manner != "unchecked") return "Tile " + line + " does not match the dice.";
        return "";
    }

    int ask_tile(const string &name, const std::set<int> &fitting) const {
        vector<string> choices;
        for (int tile : fitting) choices.push_back(to_string(tile));
        for (;;) {
            string line = ask(name + ", please enter the number of the tile that you would like to cover: ");
            string why = refusal(line, fitting);
            if (why.empty()) return std::stoi(line);
            remark(why + " Please enter " + list(choices, " or ") + ".");
        }
    }

    void turn(int seat) {
        const string &name = names[seat];
        int points = 0;
        for (;; points++) {
            show("Round " + to_string(round) + ":");
            if (open.empty()) break;
            while (lower(ask(name + ", please enter 'r' or 'R' to roll the dice: ")) != "r") {
                remark("That does not roll the dice. Please enter 'r' or 'R'.");
            }
            int first = roll(6), second = roll(6);
            cout << "First Die: " << first << " Second Die: " << second << " Sum: " << first + second << "\n";
            show("Tiles:");
            std::set<int> fitting;
            for (int tile : {first, second, first + second}) {
                if (open.count(tile)) fitting.insert(tile);
            }
            if (fitting.empty()) break;
            open.erase(ask_tile(name, fitting));
        }
        scores[seat] += points;
        cout << name << (open.empty() ? ", you have covered the last tile!\n" : ", you have lost your turn.\n");
        cout << "Your score for round " << round << " is " << points << ". Your total score is " << scores[seat] << ".\n";
    }

    void announce() const {
        remark("The game is over after " + counted(round, "round") + ".\nFinal standings:");
        size_t width = 0;
        for (const string &name : names) width = std::max(width, name.size());
        int best = *std::max_element(scores.begin(), scores.end());
        vector<string> winners;
        for (int score = best; score >= 0; score--) {
            int rank = 1 + std::count_if(scores.begin(), scores.end(), [&](int other) { return other > score; });
            for (size_t seat = 0; seat < names.size(); seat++) {
                if (scores[seat] != score) continue;
                if (score == best) winners.push_back(names[seat]);
                remark(" " + to_string(rank) + ". " + names[seat] + string(width + 2 - names[seat].size(), ' ') + to_string(score));
            }
        }
        if (names.size() == 1 && !open.empty()) {
            cout << names[0] << " loses, with " << counted(open.size(), "tile") << " still open.\n";
        } else if (winners.size() == 1) {
            cout << winners[0] << " wins with " << counted(best, "point") << "!\n";
        } else {
            cout << "It's a tie! " << list(winners, " and ") << " share the win with " << counted(best, "point") << " each.\n";
        }
    }

    void play(int seats) {
        while (static_cast<int>(names.size()) < seats) names.push_back(ask_name(names));
        scores.assign(seats, 0);
        remark("Welcome " + list(names, " and ") +
               (seats == 1 ? "!! Cover every tile to win." : "!! The player who will start is chosen at random."));
        int starter = seats == 1 ? 0 : roll(seats) - 1;
        for (int turns = 0; turns < 10 * seats && !open.empty(); turns++) {
            round = turns / seats + 1;
            turn((starter + turns) % seats);
        }
        announce();
    }
};

int main(int argc, char **argv) {
    manner = argc > 1 ? argv[1] : "";
    const string stars(34, '*');
    const vector<string> choices{"single", "two", "three"}, tables{"one player", "two players", "three players"};
    for (;;) {
        string choice = lower(ask(stars + "\nGame of Tiles\nMain Menu: Please type your selection!\nSingle Player [single]\n" +
                                  "Two Players [two]\nThree Players [three]\nQuit [quit]\n" + stars + "\n"));
        if (choice == "quit") break;
        size_t index = std::find(choices.begin(), choices.end(), choice) - choices.begin();
        if (index == choices.size()) {
            remark("That is not on the menu. Please type single, two, three or quit.");
            continue;
        }
        remark("You have chosen to play with " + tables[index] + ".");
        Game().play(index + 1);
    }
    remark("Thanks for playing. Goodbye!");
}
