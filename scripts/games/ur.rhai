// The Royal Game of Ur: race, and knock your rival back.
let rules = new_game();
rules.seats = 2;
rules.setting("pieces", 7, "The pieces of each player");
rules.setting("safe", true, "Whether the middle rosette is safe");
if rules.pieces !in 1..=12 { throw "`pieces` must be from 1 to 12"; }
rules.die("pyramid", [0, 1], #{ symbols: ["△", "▲"] });
rules.player = #{ waiting: rules.pieces, squares: [] };
rules.turn = #{ steps: 0 };
const ROSETTES = [4, 8, 14];
rules.help = `
These are Irving Finkel's simple rules. Roll four dice that each show 0 or 1, and move a piece by their sum, if you can. Your path has 14 squares, and a piece leaves it by landing exactly on 15. Squares 5 to 12 are shared: landing on a rival's piece there sends it back to wait.
The squares 4, 8 and 14 are rosettes, which give another roll.${if rules.safe { " A piece on 8 cannot be hit." } else { "" }} The first to bring all ${rules.pieces} pieces home wins.`;

fn turn(game) { roll(4, "pyramid", rolled) }

fn rolled(game, dice) { next(offer, dice.sum()) }

fn offer(game, steps) {
    game.steps = steps;
    let rival = game.others[0];
    let options = [];
    let starts = if game.waiting > 0 { [0] + game.squares } else { game.squares };
    for from in starts {
        let to = from + steps;
        if steps == 0 || to > 15 || to in game.squares { continue; }
        let hits = to in 5..=12 && to in rival.squares;
        if hits && to == 8 && game.rules.safe { continue; }
        let label = if to == 15 { "home" } else { `to ${to}` } + if hits { ", hits" } else { "" } + if to in ROSETTES { ", again" } else { "" };
        options.push(#{ value: from, label: label });
    }
    if options.is_empty() {
        game.say("{player} cannot move.");
        return end_turn();
    }
    ask("Move {steps} from which square? 0 enters a piece.", options, moved)
}

fn moved(game, from) {
    let to = from + game.steps;
    let rival = game.others[0];
    if from == 0 { game.waiting -= 1; } else { game.squares = game.squares.without(from); }
    if to == 15 {
        game.score += 1;
        return if game.score == game.rules.pieces { win() } else { end_turn() };
    }
    game.squares = (game.squares + [to]).sorted();
    if to in 5..=12 && to in rival.squares {
        rival.squares = rival.squares.without(to);
        rival.waiting += 1;
        game.say(`{player} sends ${rival.name}'s piece back.`);
    }
    if to in ROSETTES { next(turn) } else { end_turn() }
}

fn board(game) {
    game.players.map(|p| `${p.name}: ${p.waiting} waiting, on ${p.squares}, ${p.score} home`).join("\n")
}

const PIECES = ["●", "■"];

// Seat 0's own squares are at the top, and seat 1's at the bottom.
fn screen(game, width, height) {
    let side = |player| {
        let cells = |squares| "│" + squares.map(|square| cell([player], square)).join("│") + "│";
        cells.call([4, 3, 2, 1]) + "         " + cells.call([14, 13])
    };
    let tally = |player| paint(`${PIECES[player.seat]} ${player.waiting} waiting, ${player.score} home  ${player.name}`, player);
    let players = game.players;
    [
        tally.call(players[0]),
        "╭────┬────┬────┬────╮         ╭────┬────╮",
        side.call(players[0]),
        "├────┼────┼────┼────┼────┬────┼────┼────┤",
        "│" + (5..=12).to_array().map(|square| cell(players, square)).join("│") + "│",
        "├────┼────┼────┼────┼────┴────┼────┼────┤",
        side.call(players[1]),
        "╰────┴────┴────┴────╯         ╰────┴────╯",
        tally.call(players[1]),
    ].join("\n")
}

// A square's number, a star if it is a rosette, and the piece that one of these players has there.
fn cell(players, square) {
    let number = if square < 10 { ` ${square}` } else { `${square}` };
    let star = if square in ROSETTES { paint("*", "yellow") } else { " " };
    let owners = players.filter(|player| square in player.squares);
    if owners.is_empty() { return paint(number, "faint") + " " + star; }
    paint(paint(number + PIECES[owners[0].seat], "bold reverse"), owners[0]) + star
}
