//! Remembered answers and compiled bots change nothing but the time.

use std::rc::Rc;

use dicecup_rules::dice::ChaCha;
use dicecup_rules::game::Outcome;
use dicecup_script::{Allowance, Options, Source, with_large_stack};

use crate::bot::BotSource;
use crate::catalog::SharedCatalog;
use crate::catalog::testing::{printed_by, variant};
use crate::definition::Instance;

/// Whole numbers that a bot can get at any game, without leaving a trace.
const PURE: &[&str] = &[
    "game.score",
    "game.seat",
    "game.round",
    "game.scores.max()",
    "game.dice.len()",
    "game.moves.len()",
    "game.moves[-1].points",
    "`${game}`.len()",
    "TABLE[game.score % 20]",
    "HALF.call(game.score)",
];
const IMPURE: &[&str] = &[
    "rand(3)",
    "pick([1, 2])",
    "game.playouts(game.moves[0], 1).score.to_int()",
    "{ print(game.score); 1 }",
    "{ debug(1); 2 }",
    r#"{ if "n" !in this { this.n = 0; } this.n += 1; this.n }"#,
    "this.len()",
    "{ this.clear(); 1 }",
];
/// A game, its settings, what only its bots can read, and moves that are made and not picked from the list.
const GAMES: [(&str, &str, &[&str], &[&str]); 5] = [
    ("pig", "target=30", &["game.turn_points", "hold().points", "hold().merit"], &["hold()", "roll()"]),
    ("tiles", "tiles=5 sides=3", &["game.open.sum()", "cover(2).points"], &["cover(game.dice[0])"]),
    (
        "yahtzee",
        "dice=2 sides=2 joker=free",
        &[
            "game.upper",
            "game.rolls_left",
            r#"game.points("Chance")"#,
            r#"game.points("Full House", [1, 1])"#,
            "score(1).points",
        ],
        &["score(game.open[0])", "keep([])"],
    ),
    (
        "farkle",
        "target=500",
        &["game.points", "game.others[0].score", r#"choice("bank").points"#],
        &[r#"choice("BANK")"#],
    ),
    ("hog", "target=20", &["game.players[1].score", "game.question.len()"], &["choice(2)", r#"choice("3")"#]),
];

struct Writer<'a> {
    dice: ChaCha,
    numbers: Vec<&'a str>,
    moves: &'a [&'a str],
}

impl<'a> Writer<'a> {
    fn pick(&mut self, items: &[&'a str]) -> &'a str {
        items[self.dice.index(items.len())]
    }

    /// A tree of tests that ends in moves. Only below the first test may it read what is `rare`.
    fn choice(&mut self, depth: usize, rare: &[&'a str]) -> String {
        let numbers = [&self.numbers[..], if depth < 2 { rare } else { &[] }].concat();
        let number = self.pick(&numbers);
        match (depth, self.dice.roll(3)) {
            (0, 1) => self.pick(self.moves).to_owned(),
            (0, _) => format!("{{ let n = {number}; game.moves[n % game.moves.len()] }}"),
            (_, rest) => {
                let [yes, no] = [(); 2].map(|()| self.choice(depth - 1, rare));
                format!("{{ let n = {number}; if n % 3 == {} {{ {yes} }} else {{ {no} }} }}", rest - 1)
            }
        }
    }
}

/// Every game's result or error, all that was printed, and whether anything was remembered.
fn history(
    game: &Rc<dyn Instance>,
    bot: &str,
    bytes: usize,
    (max_operations, compiles): (u64, bool),
) -> (Vec<String>, bool) {
    let (mut games, mut has_remembered) = (Vec::new(), false);
    let printed = printed_by(|options| {
        let mut options: Options = SharedCatalog::new(options.clone()).options;
        (options.cache, options.max_operations, options.compiles) = (Allowance::new(bytes), max_operations, compiles);
        let bot_source =
            BotSource::Script { source: Source::new("bot.rhai", bot), family: None, options: options.clone() };
        with_large_stack(|| {
            let mut runner =
                game.runner(&[bot_source.clone(), bot_source], 2).unwrap_or_else(|error| panic!("{error}"));
            for seed in 0..12 {
                let mut outcome = Outcome::default();
                let played = runner.play(
                    seed,
                    &[seed as usize % 2, 1 - seed as usize % 2],
                    dicecup_rules::limits::ROUNDS_PER_GAME,
                    &mut outcome,
                );
                games.push(format!("{:?} {outcome:?}", played.map_err(|error| error.to_string())));
            }
            has_remembered = options.cache.taken() > 0;
        });
    });
    ([games, printed].concat(), has_remembered)
}

#[test]
fn random_bots_play_the_same_with_remembering_off_full_and_on() {
    let (mut remembered, mut over_budget, mut illegal) = ([0; 3], 0, 0);
    for (at, (name, settings, own, moves)) in GAMES.into_iter().enumerate() {
        let game = variant(&format!("let rules = game(\"{name}\");"), settings).unwrap();
        for seed in 0..18 {
            let (kind, dice) = (seed % 3, ChaCha::new((100 * at + seed) as u64));
            let numbers = [PURE, own, own, if kind == 1 { IMPURE } else { &[] }].concat();
            let body = Writer { dice, numbers, moves }.choice(seed % 2 + 1, if kind == 2 { IMPURE } else { &[] });
            let half = match seed % 9 {
                _ if !body.contains("HALF") => "",
                4 => "let calls = 0; const HALF = |n| { calls += 1; n / 2 + calls };",
                _ => "const HALF = |n| n / 2;",
            };
            let bot = format!("const TABLE = {:?}; {half} fn choose(game) {{ {body} }}", (7..27).collect::<Vec<_>>());
            // Some budgets run out in the middle of a game.
            let budget = if seed % 4 == 3 { 150 } else { 1_000_000 };
            let [compiled, [off, _, on]] = [true, false].map(|compiles| {
                let [off, full, on] = [0, 3000, 1 << 26].map(|bytes| history(&game, &bot, bytes, (budget, compiles)));
                assert!(!off.1 && off.0 == full.0 && off.0 == on.0, "{name}: {bot}");
                [off, full, on]
            });
            // Compiled code counts fewer operations.
            assert!(budget == 150 || compiled[0].0 == off.0, "{name}: {bot}");
            remembered[kind] += usize::from(on.1);
            over_budget += usize::from(off.0.concat().contains("limit of 150"));
            illegal += usize::from(off.0.concat().contains("is not legal"));
        }
    }
    assert!(
        remembered.iter().all(|&bots| bots >= 8) && over_budget >= 5 && illegal >= 5,
        "{remembered:?} {over_budget} {illegal}"
    );
}

#[test]
fn what_a_bot_learns_without_a_property_is_part_of_the_key() {
    for (name, settings, number) in [
        ("pig", "target=30", "hold().points / 8"),
        ("pig", "target=30", "`${game}`.len()"),
        ("yahtzee", "dice=2 sides=2", r#"game.points("Chance")"#),
    ] {
        let game = variant(&format!("let rules = game(\"{name}\");"), settings).unwrap();
        let [yes, no] =
            if name == "pig" { ["hold()", "roll()"] } else { ["score(game.open[0])", "score(game.open[-1])"] };
        let bot = format!("fn choose(game) {{ let n = {number}; if n % 2 == 1 {{ {yes} }} else {{ {no} }} }}");
        for options in [(1_000_000, true), (1_000_000, false)] {
            assert_eq!(history(&game, &bot, 0, options).0, history(&game, &bot, 1 << 26, options).0, "{bot}");
        }
    }
}

#[test]
fn a_compiled_bot_sees_the_same_rules() {
    for (name, setting) in
        [("pig", "target"), ("tiles", "tiles"), ("yahtzee", "winner"), ("yatzy", "order"), ("hog", "target")]
    {
        let game = variant(&format!("let rules = game(\"{name}\");"), "").unwrap();
        let names = game.first_position(2, crate::position::Telling::Silent).unwrap().rules().plain();
        assert!(names.contains_key(setting));
        for name in names.keys() {
            let keep = format!("this.kept = game.rules.{name}; game.moves[0]");
            let bot =
                format!("fn choose(game) {{ if this.is_empty() {{ {keep} }} else {{ print(this.kept); throw 0; }} }}");
            let [compiled, interpreted] =
                [true, false].map(|compiles| history(&game, &bot, 0, (1_000_000, compiles)).0);
            assert!(
                compiled == interpreted && compiled.contains(&names[name].to_string()),
                "{compiled:?}\n{interpreted:?}"
            );
        }
    }
}
