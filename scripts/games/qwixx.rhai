// Qwixx: cross off numbers in four rows, in everyone's turn.
let rules = new_game();
rules.seats = 2..=5;

const COLOURS = ["red", "yellow", "green", "blue"];
rules.die("white", [1, 2, 3, 4, 5, 6]);
for colour in COLOURS { rules.die(colour, [1, 2, 3, 4, 5, 6], #{ colour: colour }); }
// A row holds the places crossed off in it, from 0 at the left to 10. The lock is place 11.
rules.player = #{ rows: [[], [], [], []], penalties: 0 };
rules.table = #{ locked: [] };
// `asked` counts the players who have been offered the white sum, from the one who rolled.
rules.turn = #{ dice: [], colours: [], asked: 0, has_crossed: false, locking: [] };
rules.help = `
Your card has a red and a yellow row from 2 to 12, and a green and a blue row from 12 to 2. Numbers are crossed off from left to right, and those that you skip are lost.
On your turn, roll two white dice and one of each colour. First every player may cross off the white sum in any row. Then you alone may cross off the sum of a white die and a coloured one, in that colour's row. If you cross off nothing in your own turn, you take a penalty of 5 points.
A row's last number needs five crosses before it. It earns one more cross, and locks the row for everyone.
The game ends at the second locked row or someone's fourth penalty. A row scores 1 for its first cross, 2 for its second, and so on.`;

fn place_of(colour, number) {
    if colour in ["red", "yellow"] { number - 2 } else { 12 - number }
}

// The option of crossing off a number, as an array of one, or else an empty array.
fn crossing(player, colour, number, value) {
    let row = player.rows[COLOURS.index_of(colour)];
    let place = place_of(colour, number);
    let skipped = place - if row.is_empty() { 0 } else { row[-1] + 1 };
    if skipped < 0 || (place == 10 && row.len() < 5) { return []; }
    let lock = if place == 10 { row.len() + 2 } else { 0 };
    let label = `skips ${skipped}` + if place == 10 { ", and locks the row" } else { "" };
    [#{ value: value, points: row.len() + 1 + lock, label: label }]
}

fn cross(game, player, colour, number) {
    let row = COLOURS.index_of(colour);
    let place = place_of(colour, number);
    for mark in if place == 10 { [10, 11] } else { [place] } {
        player.rows[row].push(mark);
        player.score += player.rows[row].len();
    }
    game.say(player, `{player} crosses off ${colour} ${number}` + if place == 10 { " and locks the row!" } else { "." });
    if place == 10 && colour !in game.locking { game.locking.push(colour); }
    if player == game { game.has_crossed = true; }
}

// Several players may lock a row with one white sum, so locks wait until all have chosen.
fn close_rows(game) {
    game.locked += game.locking;
    game.locking = [];
    game.locked.len() >= 2
}

fn asked_player(game) {
    if game.asked in 1..game.seats { game.others[game.asked - 1] } else { game }
}

fn turn(game) {
    game.colours = COLOURS.without(game.locked);
    roll(["white", "white"] + game.colours, rolled)
}

fn rolled(game, dice) {
    game.dice = dice;
    next(offer_white)
}

fn offer_white(game) {
    if game.asked == game.seats {
        return if close_rows(game) { end_game() } else { next(offer_colour) };
    }
    let sum = game.dice[0] + game.dice[1];
    let options = [];
    for colour in game.colours { options += crossing(asked_player(game), colour, sum, colour); }
    ask(asked_player(game), `Cross off the white ${sum} in which row?`, options + ["pass"], chose_white)
}

fn chose_white(game, colour) {
    if colour != "pass" { cross(game, asked_player(game), colour, game.dice[0] + game.dice[1]); }
    game.asked += 1;
    next(offer_white)
}

fn offer_colour(game) {
    let options = [];
    for (colour, index) in game.colours {
        if colour in game.locked { continue; }
        for white in game.dice.extract(0, 2) {
            let number = white + game.dice[2 + index];
            options += crossing(game, colour, number, [colour, number]);
        }
    }
    options.push(if game.has_crossed { "pass" } else { #{ value: "pass", points: -5, label: "takes a penalty" } });
    ask("Cross off a white die plus a coloured one?", options, chose_colour)
}

fn chose_colour(game, choice) {
    if choice != "pass" { cross(game, game, choice[0], choice[1]); }
    if !game.has_crossed {
        game.penalties += 1;
        game.score -= 5;
        game.say("{player} takes penalty {penalties} of 4.");
    }
    if close_rows(game) || game.penalties == 4 { end_game() } else { end_turn() }
}

// The card of the player who is asked.
fn board(game) {
    let player = asked_player(game);
    let lines = [`${player.name}'s card (X is crossed off, - is lost)`];
    for (colour, index) in COLOURS {
        let row = player.rows[index];
        let line = colour;
        line.pad(7, " ");
        for place in 0..=10 {
            let is_lost = colour in game.locked || row.some(|crossed| crossed > place);
            let cell = if place in row { "X" } else if is_lost { "-" } else if index < 2 { `${place + 2}` } else { `${12 - place}` };
            line += if cell.len() == 1 { "  " } else { " " } + cell;
        }
        lines.push(line + if colour in game.locked { "  locked" } else { "" });
    }
    lines.join("\n") + "\n" + `Score: ${player.score}   Penalties: ${player.penalties} of 4`
}

// Your card, and the others' as far as there is room.
fn screen(game, width, height) {
    let lines = card(game, game);
    let are_whole = 5 * game.seats + 4 <= height;
    for other in game.others {
        if are_whole { lines += card(game, other); continue; }
        let counts = [0, 1, 2, 3].map(|row| paint(`${other.rows[row].len()}X`, COLOURS[row]));
        lines.push(`${counts.join(" ")}  ${penalties(other)}  ${paint(other.name, other)}`);
    }
    lines.join("\n")
}

fn penalties(player) {
    [0, 1, 2, 3].map(|at| if at < player.penalties { paint("X", "bold red") } else { paint("·", "faint") }).join("")
}

// The numbers that the dice offer in a row.
fn offered(game, colour) {
    if game.question == "chose_white" { return [game.dice[0] + game.dice[1]]; }
    if game.question != "chose_colour" { return []; }
    let die = game.dice[2 + game.colours.index_of(colour)];
    [game.dice[0] + die, game.dice[1] + die]
}

fn card(game, player) {
    let lines = [`Penalties ${penalties(player)}  ${paint(player.name, player)}`];
    for (colour, index) in COLOURS {
        let row = player.rows[index];
        let is_locked = colour in game.locked;
        let numbers = if player.seat == game.mover && !is_locked { offered(game, colour) } else { [] };
        let line = paint(colour.sub_string(0, 1).to_upper(), `${colour} reverse`) + " ";
        for place in 0..=10 {
            let number = if index < 2 { place + 2 } else { 12 - place };
            let style = if number in numbers && !crossing(player, colour, number, 0).is_empty() { "bold reverse" } else { "" };
            line += if place in row {
                paint("  X", `bold ${colour}`)
            } else if is_locked || row.some(|crossed| crossed > place) {
                paint("  -", "faint")
            } else {
                " " + paint(if number < 10 { ` ${number}` } else { `${number}` }, `${colour} ${style}`)
            };
        }
        lines.push(line + if is_locked { " shut" } else { "     " } + ` =${row.len() * (row.len() + 1) / 2}`);
    }
    lines
}
