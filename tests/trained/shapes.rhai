// Has every kind of field that a trained bot can read, and more decisions in a row than it can search.
let rules = new_game();
rules.seats = 3;
rules.rounds = 5;
rules.die("coin", ["heads", "tails"]);
rules.table = #{ pot: 0, trail: "" };
rules.player = #{ bag: [], piles: [[], []], mood: "calm", is_bold: false, marks: [0, 0, 0] };
rules.turn = #{ left: [] };

fn turn(game) { if game.is_bold { roll([6, "coin"], tossed) } else { roll(4, rolled) } }

fn tossed(game, faces) {
    game.is_bold = false;
    if faces[1] == "heads" { game.score += game.pot + faces[0]; game.pot = 0; }
    end_turn()
}

fn rolled(game, dice) {
    game.left = dice;
    game.trail = `${dice[0]}${dice[1]}${dice[3]}`;
    next(offer)
}

fn offer(game) {
    if game.left.is_empty() { return end_turn(); }
    ask("Where does the next die go?", ["bag", "pile", "pot", "mark", "dare"], placed)
}

fn placed(game, place) {
    let die = game.left.pop();
    game.mood = place;
    switch place {
        "bag" => { game.score += 2 * game.bag.count(die); game.bag.push(die); }
        "pile" => { game.piles[die % 2].push(die); if game.piles[die % 2].len() % 3 == 0 { game.score += 9; } }
        "pot" => { game.pot += 3 * die; game.score += 4; }
        "mark" => { game.marks[die % 3] += 1; game.score += game.marks.min() + die / 2; }
        _ => game.is_bold = true,
    }
    next(offer)
}
