// Backgammon without the cube. Each player counts the points from their own end: 25 is the bar, and 0 is off.
let rules = new_game();
rules.seats = 2;
rules.player = #{ points: [0, 0, 0, 0, 0, 0, 5, 0, 3, 0, 0, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0] };
rules.turn = #{ left: [] };

fn turn(game) { roll(2, rolled) }

fn rolled(game, dice) {
    game.left = if dice[0] == dice[1] { dice + dice } else { dice };
    next(offer)
}

fn rearmost(points) {
    for point in range(25, 0, -1) { if points[point] > 0 { return point; } }
    0
}

// The points from which a die can be played.
fn starts(mine, theirs, die) {
    let last = rearmost(mine);
    let found = [];
    for from in if last == 25 { 25..=25 } else { 1..=last } {
        if mine[from] == 0 { continue; }
        let to = from - die;
        let fits = if to > 0 { theirs[25 - to] < 2 } else { last <= 6 && (to == 0 || from == last) };
        if fits { found.push(from); }
    }
    found
}

fn after(points, from, die) {
    points[from] -= 1;
    points[max(from - die, 0)] += 1;
    points
}

fn offer(game) {
    let theirs = game.others[0].points;
    let moves = [];
    for die in game.left.of_a_kind(1) {
        for from in starts(game.points, theirs, die) { moves.push(#{ from: from, die: die }); }
    }
    if moves.is_empty() { return end_turn(); }
    // Both dice must be played if they can be, and else the higher.
    if game.left.len() == 2 && game.left[0] != game.left[1] {
        let both = game.left.sum();
        let mine = game.points;
        let full = moves.filter(|m| !starts(after(mine, m.from, m.die), theirs, both - m.die).is_empty());
        let highest = moves[0].die;
        moves = if full.is_empty() { moves.filter(|m| m.die == highest) } else { full };
    }
    let options = moves.map(|m| `${if m.from == 25 { "bar" } else { m.from }}/${m.die}`);
    ask("Move from which point, with which die?", options, moved)
}

fn moved(game, choice) {
    let parts = choice.split("/");
    let from = if parts[0] == "bar" { 25 } else { parse_int(parts[0]) };
    let die = parse_int(parts[1]);
    let rival = game.others[0];
    game.points = after(game.points, from, die);
    game.left = game.left.without(die);
    let facing = 25 - (from - die);
    if from > die && rival.points[facing] == 1 {
        rival.points[facing] = 0;
        rival.points[25] += 1;
        game.say(`{player} hits on point ${from - die}.`);
    }
    game.score = game.points[0];
    if game.score == 15 { win() } else { next(offer) }
}

fn board(game) {
    game.players.map(|player| `${player.name}: ${player.points.join(" ")}`).join("\n")
}
