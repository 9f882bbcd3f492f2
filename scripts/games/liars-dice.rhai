// Liar's Dice: bid on all the dice, but see only your own.
let rules = new_game();
rules.seats = 2..=6;
rules.setting("dice", 5, "The dice that each player starts with");
rules.setting("wild", true, "Whether ones count as every face, and cannot be bid");
if rules.dice !in 1..=10 { throw "`dice` must be from 1 to 10"; }
rules.ordered = true;
// The score is the number of dice left.
rules.player = #{ score: rules.dice };
rules.secret = #{ cup: [] };
// A bid is a count and a face.
rules.table = #{ bid: [], bidder: 0 };
rules.turn = #{ shaken: 0 };
rules.help = `
Everybody rolls in secret. Then bid in turn that all the dice together have at least so many of a face. A bid must have a higher count than the last, or the same count of a higher face. Type it as the count and the face, such as 3 5 for three fives.${if rules.wild { " Ones count as every face, and cannot be bid." } else { "" }}
Instead of bidding, you may call the last bidder a liar. The dice are shown, and whichever of you was wrong loses a die and begins the next hand. The last player with dice wins.`;

fn turn(game) {
    if game.bid.is_empty() { next(shake) } else { next(offer) }
}

fn shake(game) {
    if game.shaken == game.seats { return next(offer); }
    let player = game.players[game.shaken];
    roll(player.score, peeked).seen_by(player)
}

fn peeked(game, dice) {
    game.players[game.shaken].cup = dice;
    game.shaken += 1;
    next(shake)
}

fn offer(game) {
    let bid = game.bid;
    let lowest = if game.rules.wild { 2 } else { 1 };
    let options = if bid.is_empty() { [] } else { ["liar"] };
    for count in 1..=game.scores.sum() {
        for face in lowest..=6 {
            if bid.is_empty() || count > bid[0] || (count == bid[0] && face > bid[1]) { options.push([count, face]); }
        }
    }
    let question = if bid.is_empty() { "Bid how many of which face?" } else { `Outbid ${in_words(bid)}, or call liar?` };
    ask("You have {cup}. " + question, options, chose)
}

fn in_words(bid) {
    let face = ["one", "two", "three", "four", "five", "six"][bid[1] - 1];
    `${bid[0]} ${face}` + if bid[0] == 1 { "" } else if face == "six" { "es" } else { "s" }
}

fn chose(game, choice) {
    if choice == "liar" { return next(reveal); }
    game.bid = choice;
    game.bidder = game.seat;
    end_turn(next_in(game, game.seat + 1))
}

fn reveal(game) {
    let face = game.bid[1];
    let found = 0;
    for player in game.players {
        if player.score > 0 { game.say(player, `{player} has ${player.cup.join(" ")}.`); }
        found += player.cup.count(face) + if game.rules.wild { player.cup.count(1) } else { 0 };
        player.cup = [];
    }
    let loser = game.players[if found >= game.bid[0] { game.seat } else { game.bidder }];
    game.say(loser, `The bid was ${in_words(game.bid)}, and the dice show ${found}. {player} loses a die.`);
    loser.score -= 1;
    game.bid = [];
    game.bidder = 0;
    if game.scores.count(0) == game.seats - 1 { end_game() } else { end_turn(next_in(game, loser.seat)) }
}

// The first player from this seat on who still has dice.
fn next_in(game, seat) {
    while game.scores[seat % game.seats] == 0 { seat += 1; }
    game.players[seat % game.seats]
}

fn screen(game, width, height) {
    let lines = if game.scores.count(0) == game.seats - 1 {
        ["The last dice:"]
    } else if game.bid.is_empty() {
        [`No bid yet, on ${game.scores.sum()} dice`]
    } else {
        let wild = if game.rules.wild && 1 in game.cup { ` + ${game.cup.count(1)} wild` } else { "" };
        [`${paint(in_words(game.bid), "bold yellow")} in ${game.scores.sum()} dice? You hold ${game.cup.count(game.bid[1])}${wild}.`]
    };
    let bids = game.seen.filter(|it| it.kind == "choice" && !game.bid.is_empty());
    for player in game.players {
        let is_seen = player == game && !game.cup.is_empty();
        let faces = if is_seen { game.cup } else { (0..player.score).to_array().map(|die| "?") };
        let cup = faces.join(" ");
        cup.pad(2 * game.rules.dice + 1, " ");
        let own = bids.filter(|it| it.seat == player.seat);
        lines.push(paint(cup + player.name, player) + if own.is_empty() { "" } else { paint(`  bid ${in_words(own[-1].value)}`, "faint") });
    }
    lines.join("\n")
}
