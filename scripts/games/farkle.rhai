// Farkle: set scoring dice aside, and bank before you bust.
let rules = new_game();
rules.seats = 2..=8;
rules.setting("target", 10000, "The score that wins at once");
rules.setting("opening", 0, "The least that a player's first banked turn must have");
rules.setting("three_pairs", 0, "What three pairs in one roll are worth");
rules.setting("straight", 0, "What 1 to 6 in one roll is worth");
rules.setting("doubling", false, "Whether a fourth, fifth and sixth die alike each double the three");
rules.setting("last_turn", false, "Whether the others have a last turn once someone has the target");
rules.turn = #{ points: 0, in_hand: 6 };
rules.help = `
Roll six dice, and set aside at least one that scores. A 1 is worth 100 and a 5 is worth 50. Three alike in one roll are worth 100 times their face, and three 1s 1,000.
Then bank the turn's points, or roll the other dice. Once all six have scored, you roll all six again. A roll in which nothing scores is a farkle, and loses the turn's points.
` + [
    if rules.doubling { "A fourth, fifth and sixth die alike each double the three. " } else { "" },
    if rules.three_pairs > 0 { `Three pairs are worth ${rules.three_pairs}. ` } else { "" },
    if rules.straight > 0 { `A straight from 1 to 6 is worth ${rules.straight}. ` } else { "" },
    if rules.opening > 0 { `Your first bank must be at least ${rules.opening}. ` } else { "" },
    if rules.last_turn { `Once someone has banked ${rules.target}, the others have one more turn.` } else { `The first to reach ${rules.target} wins.` },
].join("");

// What these dice are worth, or 0 if one of them scores nothing.
fn worth(rules, dice) {
    let pattern = dice.pattern();
    let whole = if pattern == [2, 2, 2] { rules.three_pairs } else if pattern.len() == 6 { rules.straight } else { 0 };
    let total = 0;
    for face in 1..=6 {
        let count = dice.count(face);
        let single = switch face { 1 => 100, 5 => 50, _ => 0 };
        let three = if face == 1 { 1000 } else { 100 * face };
        let part = if rules.doubling && count > 3 { three << (count - 3) } else { count / 3 * three + count % 3 * single };
        if single == 0 && count % 3 != 0 && (count < 3 || !rules.doubling) { return whole; }
        total += part;
    }
    max(total, whole)
}

fn turn(game) {
    roll(game.in_hand, rolled)
}

fn rolled(game, dice) {
    let options = dice.subsets().map(|kept| #{ value: kept, points: worth(game.rules, kept) }).filter(|option| option.points > 0);
    if options.is_empty() {
        game.say("Farkle! {player} stays on {score}.");
        return pass_dice(game);
    }
    ask("Set aside which dice?", options, set_aside)
}

fn set_aside(game, kept) {
    game.points += worth(game.rules, kept);
    game.in_hand -= kept.len();
    next(counted)
}

// A step of its own, so that it is worked out once for all the dice that are worth the same.
fn counted(game) {
    let may_bank = game.score > 0 || game.points >= game.rules.opening;
    if may_bank && !game.rules.last_turn && game.score + game.points >= game.rules.target {
        game.score += game.points;
        game.say("With {points} in this turn, {player} reaches {score}.");
        return win();
    }
    if game.in_hand == 0 {
        game.in_hand = 6;
        game.say("Hot dice! All six have scored.");
    }
    if !may_bank { return ask("You have {points} of the {opening} that you need to open.", ["roll"], decided); }
    ask("Dice left: {in_hand}. Roll again, or bank {points}?", ["roll", #{ value: "bank", points: game.points }], decided)
}

fn decided(game, choice) {
    if choice == "roll" { return next(turn); }
    game.score += game.points;
    game.say("{player} banks {points} and has {score}.");
    pass_dice(game)
}

// The last turns are over when the dice come back to whoever reached the target first.
fn pass_dice(game) {
    if game.rules.last_turn && game.others[0].score >= game.rules.target { end_game() } else { end_turn() }
}

fn screen(game, width, height) {
    let rules = game.rules;
    let lines = [`This turn ${paint(game.points, "bold yellow")}   Dice left ${paint(game.in_hand, "bold")}`, ""];
    for player in game.players {
        lines.push(bar(player, if player.seat == game.mover { game.points } else { 0 }, rules.target, width - 14));
    }
    let prices = ["", "1: 100   5: 50   three alike: face x 100", "1 1 1: 1000" + if rules.doubling { "   more alike: each doubles" } else { "" }];
    if rules.three_pairs + rules.straight > 0 { prices.push(`three pairs: ${rules.three_pairs}   1 to 6: ${rules.straight}`); }
    if lines.len() + prices.len() + 4 <= height { lines += prices.map(|line| paint(line, "faint")); }
    lines.join("\n")
}

// A bar of so many cells, of which one part is safe and a further one at risk.
fn bar(player, at_risk, target, cells) {
    let safe = min(player.score, target) * cells / target;
    let reached = min(player.score + at_risk, target) * cells / target;
    let parts = ["", "", ""];
    parts[0].pad(safe, "█");
    parts[1].pad(reached - safe, "░");
    parts[2].pad(cells - reached, "·");
    paint(parts[0] + parts[1], player) + paint(parts[2], "faint") + " " + paint(player.name, player)
}
