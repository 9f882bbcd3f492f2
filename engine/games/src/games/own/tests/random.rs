//! Small random own games, which have few positions and end however they are played.

use crate::testing::solving::Draw;

const STEPS: u32 = 4;

const CHANGES: [&str; 10] = [
    "game.n = (game.n + v) % 3;",
    "game.score = max(-1, min(2, game.score + v - 1));",
    "game.score = v;",
    "if game.seats > 1 { game.others[-1].score = min(2, game.others[-1].score + v % 2); }",
    "game.pot = (game.pot + game.seat) % 2;",
    "game.is_lit = !game.is_lit;",
    "game.kept = [v % 2]; let _length = game.kept.len();",
    "for player in game.players { player.is_lit = player.score > 0; }",
    "game.say(\"{player} {n} {kept}\");",
    "",
];

const TESTS: [&str; 7] = [
    "v == 1",
    "game.n > 0",
    "game.score >= 1",
    "game.scores.max() == game.score",
    "game.is_lit",
    "game.kept.is_empty()",
    "game.pot == 0",
];

const ENDINGS: [&str; 6] =
    ["end_game()", "end_game()", "win()", "lose()", "win(game.players[-1])", "win(game.players)"];

fn ending(draw: &mut Draw, by_score: bool) -> String {
    draw.pick(if by_score { &ENDINGS[..1] } else { &ENDINGS }).to_owned()
}

/// What step `number` may return. Only `turn`, whose die may end the game, is ever gone back to.
fn action(draw: &mut Draw, number: u32, asks: bool, by_score: bool) -> String {
    let later = format!("step{}", draw.between((number + 1).min(STEPS), STEPS));
    match draw.between(if number == STEPS { 7 } else { 1 }, 11) {
        1 => format!("roll([2, \"coin\", 2], {later})"),
        2 => format!("draw([1, \"a\", 1, 2], 1 + v % 2, {later})"),
        3 | 4 if asks => format!("ask(\"?\", 0..=v, {later})"),
        5 | 6 if asks => format!("ask(game.players[-1], \"?\", [\"a\", [1, 2], 0], {later})"),
        3..=6 => format!("next({later}, game.n)"),
        7 => "next(turn)".to_owned(),
        8 => "end_turn(game.players[0])".to_owned(),
        9 => ending(draw, by_score),
        _ => "end_turn()".to_owned(),
    }
}

/// A script, in which anybody is asked only if `asks`, and only `end_game` ends the game if `by_score`.
pub fn script(seed: u64, asks: bool, by_score: bool) -> String {
    let draw = &mut Draw::new(seed);
    let mut lines = vec![
        "let rules = new_game(); rules.seats = 1..=3; rules.die(\"coin\", [\"a\", 1, 1]);".to_owned(),
        "rules.turn = #{ n: 0, kept: [] }; rules.table = #{ pot: 0 }; rules.player = #{ is_lit: false };".to_owned(),
        draw.pick(&["", "", "rules.rounds = 2;"]).to_owned(),
        draw.pick(&["", "rules.winner = \"lowest\";"]).to_owned(),
        draw.pick(&["", "", "fn setup(game) { game.pot = 1; }", "fn setup(game) { roll([3], step2) }"]).to_owned(),
        "fn number(value) { if type_of(value) == \"array\" { value.map(|item| number(item)).sum() % 3 } else if value == \"a\" { 2 } else { value } }".to_owned(),
        "fn turn(game) { roll([4], gate) }".to_owned(),
        format!("fn gate(game, dice) {{ if dice[0] == 4 {{ {} }} else {{ next(step1, dice[0] - 1) }} }}", ending(draw, by_score)),
    ];
    for number in 1..=STEPS {
        let changes = [(); 2].map(|()| draw.pick(&CHANGES)).join(" ");
        let (test, [first, second]) = (draw.pick(&TESTS), [(); 2].map(|()| action(draw, number, asks, by_score)));
        lines.push(format!("fn step{number}(game, value) {{ let v = number(value); {changes} if {test} {{ {first} }} else {{ {second} }} }}"));
    }
    lines.join("\n")
}
