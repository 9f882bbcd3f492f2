// Pickomino: roll for tiles with worms, and steal them.
let rules = new_game();
rules.seats = 2..=7;
rules.setting("dice", 8, "How many dice are rolled");
rules.setting("lowest", 21, "The lowest tile");
rules.setting("tiles", 16, "How many tiles are on the grill");
rules.setting("steal", true, "Whether a rival's top tile can be taken");
if rules.dice !in 1..=20 || rules.tiles !in 1..=40 { throw "take 1 to 20 `dice`, and 1 to 40 `tiles`"; }
rules.die("die", [1, 2, 3, 4, 5, "worm"], #{ symbols: #{ worm: "W" } });
rules.table = #{ grill: (rules.lowest..rules.lowest + rules.tiles).to_array() };
rules.player = #{ stack: [] };
rules.turn = #{ kept: [], total: 0, left: rules.dice, showing: [] };
rules.help = `
Roll the dice, and keep all that show one face. It must be a face that you have not kept in this turn. A worm counts 5. Then roll the rest, or stop if you have kept a worm.
When you stop, take the highest tile on the grill that is at most your total, or steal a rival's top tile that is exactly your total. It goes on top of your stack.
You bust if a roll has no new face, or if you end without a tile. Your top tile then goes back to the grill, and the highest tile there leaves the game, unless that is the one you put back.
When the grill is empty, the most worms win. The highest tile breaks a tie.`;

fn worms(game, tile) { (tile - game.rules.lowest) / 4 + 1 }
fn pips(face) { if face == "worm" { 5 } else { face } }

fn turn(game) { roll(game.left, "die", rolled) }

fn rolled(game, dice) {
    let options = [];
    for face in [1, 2, 3, 4, 5, "worm"] {
        let n = dice.count(face);
        if n > 0 && face !in game.kept {
            options.push(#{ value: face, points: n * pips(face), label: if n == 1 { "1 die" } else { `${n} dice` } });
        }
    }
    if options.is_empty() { return next(bust); }
    game.showing = dice;
    ask("Keep which face?", options, keep_face)
}

fn keep_face(game, face) {
    let n = game.showing.count(face);
    game.showing = [];
    game.kept.push(face);
    game.total += n * pips(face);
    game.left -= n;
    next(offer)
}

fn offer(game) {
    let options = [];
    if game.left > 0 && game.kept.len() < 6 { options.push("roll"); }
    if "worm" in game.kept {
        let total = game.total;
        let lower = game.grill.filter(|tile| tile <= total);
        if !lower.is_empty() { options.push(#{ value: "take", points: worms(game, lower[-1]), label: `tile ${lower[-1]}` }); }
        if game.rules.steal {
            for other in game.others {
                if !other.stack.is_empty() && other.stack[-1] == total {
                    options.push(#{ value: "steal", points: worms(game, total), label: `from ${other.name}` });
                }
            }
        }
    }
    if options.is_empty() { return next(bust); }
    ask("You have {total}. Dice left: {left}.", options, decided)
}

fn decided(game, choice) {
    if choice == "roll" { return next(turn); }
    let tile = game.total;
    if choice == "steal" {
        for other in game.others {
            if !other.stack.is_empty() && other.stack[-1] == tile {
                other.stack.pop();
                other.score -= worms(game, tile);
            }
        }
    } else {
        let total = game.total;
        tile = game.grill.filter(|t| t <= total)[-1];
        game.grill = game.grill.without(tile);
    }
    game.stack.push(tile);
    game.score += worms(game, tile);
    game.say(`{player} takes tile ${tile}.`);
    next(turn_over)
}

fn bust(game) {
    game.say("{player} busts.");
    if !game.stack.is_empty() {
        let tile = game.stack.pop();
        game.score -= worms(game, tile);
        game.grill = (game.grill + [tile]).sorted();
        if game.grill[-1] != tile { game.grill.pop(); }
    }
    next(turn_over)
}

fn turn_over(game) {
    if !game.grill.is_empty() { return end_turn(); }
    // The most worms win, and the highest tile breaks a tie.
    win(game.players.max_by(|p| p.score * 100 + if p.stack.is_empty() { 0 } else { p.stack.max() }))
}

fn board(game) {
    let lines = [`Grill: ${game.grill.join(" ")}`];
    for p in game.players { lines.push(`${p.name}: ${if p.stack.is_empty() { "-" } else { p.stack[-1] }}`); }
    lines.push(`Kept: ${game.kept.join(" ")}`);
    lines.join("\n")
}

// A tile with its worms.
fn tile(game, number, style) {
    let count = worms(game, number);
    let text = "";
    text.pad(min(count, 4), "~");
    text.pad(4, " ");
    [paint(` ${number} `, style), paint(text, "red")]
}

fn screen(game, width, height) {
    let within = if "worm" in game.kept { game.grill.filter(|number| number <= game.total) } else { [] };
    let lines = [];
    for first in range(0, game.rules.tiles, width / 5) {
        let numbers = (first..min(first + width / 5, game.rules.tiles)).to_array().map(|at| game.rules.lowest + at);
        let tiles = numbers.map(|number| {
            if number !in game.grill { return [paint(" ·  ", "faint"), "    "]; }
            tile(game, number, if !within.is_empty() && number == within[-1] { "bold reverse yellow" } else { "reverse" })
        });
        lines += [0, 1].map(|row| tiles.map(|parts| parts[row]).join(" "));
    }
    let need = if "worm" in game.kept { "" } else { paint("  no worm yet", "faint") };
    lines.push(`Total ${paint(game.total, "bold yellow")}  Kept ${game.kept.join(" ")}${need}`);
    for player in game.players {
        let top = if player.stack.is_empty() { paint(" ·       ", "faint") } else { tile(game, player.stack[-1], "reverse").join(" ") };
        lines.push(`${top} ${player.stack.len()} in stack  ${paint(player.name, player)}`);
    }
    lines.join("\n")
}
