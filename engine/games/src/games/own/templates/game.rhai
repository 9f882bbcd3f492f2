// Twenty-One: roll until you stop, but not past 21. The most points in three rounds win.

// Save this as mine.rhai, change it, then try it:
//   dicecup play mine.rhai --players Ann,bot:greedy
//   dicecup sim mine.rhai greedy random
//   dicecup solve mine.rhai
let rules = new_game();
rules.seats = 1..=6;
rules.rounds = 3;

// A setting can be changed with --set limit=15. Steps read it as `game.rules.limit`.
rules.setting("limit", 21, "The highest total that scores");

// Fields that are reset at each turn. `rules.player` has those of each player, who also has
// `score`, and `rules.table` those that are shared.
rules.turn = #{ total: 0 };

// A step reads and changes fields, and returns what happens next:
//   roll(2, step)                 draw(array, 3, step)        ask(prompt, options, step)
//   next(step)     end_turn()     end_game()     win()        lose()
// Each turn begins with `turn`.
fn turn(game) {
    roll(1, rolled)
}

fn rolled(game, dice) {
    game.total += dice.sum();
    if game.total > game.rules.limit {
        // dicecup fills in {player} and any field. For a variable, use backticks: `You rolled ${dice}.`
        game.say("{total} is too many. {player} scores nothing.");
        return end_turn();
    }
    ask("You have {total}. Roll again, or stop?", ["roll", #{ value: "stop", points: game.total }], decided)
}

fn decided(game, choice) {
    if choice == "roll" { return next(turn); }
    game.score += game.total;
    end_turn()
}
