// Zombie Dice: eat brains, and stop before the third shotgun.
let rules = new_game();
rules.seats = 2..=8;
rules.setting("target", 13, "The brains that make a round the last");
rules.die("green", ["brain", "brain", "brain", "runner", "runner", "shotgun"], #{ colour: "green" });
rules.die("yellow", ["brain", "brain", "runner", "runner", "shotgun", "shotgun"], #{ colour: "yellow" });
rules.die("red", ["brain", "runner", "runner", "shotgun", "shotgun", "shotgun"], #{ colour: "red" });
rules.turn = #{
    cup: ["green", "green", "green", "green", "green", "green", "red", "red", "red", "yellow", "yellow", "yellow", "yellow"],
    hand: [],   // The dice to roll.
    eaten: [],  // The dice that show brains.
    brains: 0,
    shotguns: 0,
};
rules.player = #{ is_out: false };
rules.help = `
The cup holds six green dice, four yellow and three red. A green die has three brains and one shotgun, a yellow one two of each, and a red one a brain and three shotguns. Each also has two runners.
Draw three dice and roll them. Brains and shotguns are set aside, and the third shotgun ends your turn with nothing. Otherwise stop and score your brains, or roll again: your runners, and new dice to make three. If the cup has too few, your brain dice go back in, and still count.
Once someone has ${rules.target} brains, the round is finished, and the most brains win. Leaders who are tied play another round.`;

fn turn(game) {
    let missing = 3 - game.hand.len();
    if game.cup.len() < missing {
        game.say("The brain dice go back in the cup.");
        game.cup = (game.cup + game.eaten).sorted();
        game.eaten = [];
    }
    draw(game.cup, missing, drawn)
}

fn drawn(game, dice) {
    game.cup = game.cup.without(dice);
    game.hand = (game.hand + dice).sorted();
    roll(game.hand, rolled)
}

fn rolled(game, faces) {
    let runners = [];
    let brains = [];
    for (die, place) in game.hand {
        if faces[place] == "runner" { runners.push(die); }
        if faces[place] == "brain" { brains.push(die); }
    }
    game.hand = runners;
    game.eaten = (game.eaten + brains).sorted();
    next(counted, [brains.len(), faces.count("shotgun")])
}

fn counted(game, counts) {
    game.brains += counts[0];
    game.shotguns += counts[1];
    if game.shotguns >= 3 {
        game.say("Shotgunned! {player} stays on {score}.");
        return next(turn_over);
    }
    ask("Roll again, or stop?", ["roll", #{ value: "stop", points: game.brains }], decided)
}

fn decided(game, choice) {
    if choice == "roll" { return next(turn); }
    game.score += game.brains;
    game.say("{player} stops and has {score}.");
    next(turn_over)
}

fn turn_over(game) {
    let still_to_play = game.players.extract(game.seat + 1).filter(|player| !player.is_out);
    if !still_to_play.is_empty() { return end_turn(still_to_play[0]); }

    let most = game.scores.max();
    if most < game.rules.target { return end_turn(); }
    let leaders = game.players.filter(|player| player.score == most);
    if leaders.len() == 1 { return end_game(); }
    game.say("The leaders are tied, and play another round.");
    for player in game.players { player.is_out = player.score < most; }
    end_turn(leaders[0])
}

fn board(game) {
    let cup = ["green", "yellow", "red"].map(|colour| `${game.cup.count(colour)} ${colour}`);
    let runners = if game.hand.is_empty() { "none" } else { game.hand.join(", ") };
    `Brains: ${game.brains}   Shotguns: ${game.shotguns}   Runners: ${runners}` + "\n" + `In the cup: ${cup.join(", ")}`
}

fn screen(game, width, height) {
    let dice = |colours| colours.map(|colour| paint(colour.sub_string(0, 1).to_upper(), `${colour} reverse`)).join(" ");
    let shotguns = (0..3).to_array().map(|at| if at < game.shotguns { paint("X", "bold red") } else { paint("·", "faint") });
    let lines = [
        `Brains   ${paint(game.brains, "bold green")}      Shotguns ${shotguns.join(" ")}`,
        `In hand  ${dice.call(game.hand)}`,
        `In cup   ${dice.call(game.cup)}`,
        "",
    ];
    for player in game.players {
        lines.push(bar(player, if player.seat == game.mover { game.brains } else { 0 }, game.rules.target, 26));
    }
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
