// Can't Stop: pair up four dice, and climb three columns.
let rules = new_game();
rules.seats = 2..=4;
rules.setting("columns", 3, "The columns that win, up to 3");
if rules.columns !in 1..=3 { throw "`columns` must be 1, 2 or 3"; }

// Arrays have a place for each sum, so the first two are unused.
const LENGTHS = [0, 0, 3, 5, 7, 9, 11, 13, 11, 9, 7, 5, 3];
const BOTTOM = [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];
rules.player = #{ heights: BOTTOM };
rules.table = #{ claimed: [] };
// The columns that have a runner, and how high each runner is.
rules.turn = #{ running: [], reached: BOTTOM };
rules.help = `
The board has a column for each sum from 2 to 12: three spaces for 2 and 12, up to thirteen for 7.
Roll four dice, and split them into two pairs. Each pair's sum moves a runner up that column. You have three runners in a turn, and must use both sums if you can. Then stop, which keeps what the runners have climbed, or roll again. A roll that moves no runner loses the turn's progress.
Stopping at the top of a column claims it, and closes it to everyone. The first to claim ${rules.columns} wins.`;

fn turn(game) {
    roll(4, rolled)
}

// Whether a runner can climb a column, given those that have runners.
fn is_open(game, column, running) {
    if column in game.claimed { return false; }
    if column in running { game.reached[column] < LENGTHS[column] } else { running.len() < 3 }
}

fn height(game, column) {
    max(game.heights[column], game.reached[column])
}

fn rolled(game, dice) {
    let options = [];
    for partner in 1..=3 {
        let first = dice[0] + dice[partner];
        let sums = [first, dice.sum() - first].sorted();
        let usable = sums.filter(|column| is_open(game, column, game.running));
        let both_fit = usable.len() == 2 && if sums[0] == sums[1] {
            height(game, first) + 2 <= LENGTHS[first]
        } else {
            game.running.len() + sums.without(game.running).len() <= 3
        };
        if both_fit { options.push(sums); } else { options += usable.map(|column| [column]); }
    }
    if options.is_empty() {
        game.say("Bust! {player} loses this turn's progress.");
        return end_turn();
    }
    ask("Climb which columns?", options, climbed)
}

fn climbed(game, columns) {
    for column in columns {
        game.reached[column] = height(game, column) + 1;
        if column !in game.running { game.running = (game.running + [column]).sorted(); }
    }
    let tops = game.running.filter(|column| game.reached[column] == LENGTHS[column]).len();
    ask("Roll again, or stop?", ["roll", if tops > 0 { #{ value: "stop", points: tops } } else { "stop" }], decided)
}

fn decided(game, choice) {
    if choice == "roll" { return next(turn); }
    for column in game.running {
        game.heights[column] = game.reached[column];
        if game.reached[column] == LENGTHS[column] {
            game.claimed = (game.claimed + [column]).sorted();
            game.score += 1;
            game.say(`{player} claims column ${column}!`);
        }
    }
    if game.score >= game.rules.columns { win() } else { end_turn() }
}

// A row for each column.
fn board(game) {
    let rows = [`    ${game.name}: # is kept, + is at risk. On the right: ${game.others.map(|other| other.name).join(", ")}`];
    for column in 2..=12 {
        let row = if column < 10 { ` ${column}  ` } else { `${column}  ` };
        if column in game.claimed {
            rows.push(row + if game.heights[column] == LENGTHS[column] { "yours" } else { "taken" });
            continue;
        }
        for space in 1..=LENGTHS[column] {
            row += if space <= game.heights[column] { "#" } else if space <= game.reached[column] { "+" } else { "." };
        }
        row.pad(19, " ");
        for other in game.others {
            let cell = `${other.heights[column]} of ${LENGTHS[column]}`;
            cell.pad(10, " ");
            row += cell;
        }
        rows.push(row);
    }
    rows.join("\n")
}

const MARKERS = ["●", "▲", "■", "♦"];

// The columns stand side by side, with their numbers in their top spaces.
fn screen(game, width, height) {
    let rows = [];
    for row in 0..13 {
        let line = "";
        for column in 2..=12 { line += cell(game, column, (13 + LENGTHS[column]) / 2 - row); }
        rows.push(line);
    }
    let key = game.players.map(|player| paint(`${MARKERS[player.seat]} ${player.name}`, player));
    rows.push((key + [paint("◆ runner", "bold")]).join("  "));
    if height > 14 { rows.push(paint("Stop on a column's number to claim it.", "faint")); }
    rows.join("\n")
}

// A space of a column, four characters wide.
fn cell(game, column, space) {
    if space !in 1..=LENGTHS[column] { return "    "; }
    let is_top = space == LENGTHS[column];
    let number = if column < 10 { ` ${column}  ` } else { ` ${column} ` };
    if column in game.claimed {
        let owner = game.players.filter(|player| player.heights[column] == LENGTHS[column])[0];
        return paint(if is_top { paint(number, "reverse") } else { ` ${MARKERS[owner.seat]}  ` }, owner);
    }
    let here = game.players.filter(|player| player.heights[column] == space);
    let marks = here.map(|player| paint(MARKERS[player.seat], player));
    let mover = game.players[game.mover];
    if game.reached[column] == space && space > mover.heights[column] { marks.push(paint("◆", "bold")); }
    if marks.is_empty() {
        let is_climbed = space < game.reached[column] && space > mover.heights[column];
        return if is_top { paint(number, "bold") } else if is_climbed { paint(" │  ", mover) } else { paint(" ·  ", "faint") };
    }
    if is_top && marks.len() == 1 { return paint(number.sub_string(0, 3), "bold") + marks[0]; }
    [" ", " ", "", ""][marks.len() - 1] + marks.join("") + ["  ", " ", " ", ""][marks.len() - 1]
}
