//! Own games, below the dialogue.

mod compiled;
mod generated;
mod mistakes;
pub mod random;
mod slips;
mod steps;
mod tree;

use std::any::Any;
use std::sync::Arc;

use dicecup_rules::dice::ChaCha;
use dicecup_rules::game::{Game, Need};
use dicecup_script::{Options, Source};

use super::FAMILY;
use super::event::Event;
use super::rules::OwnGame;
use super::state::State;
use crate::definition::testing::overrides;
use crate::definition::{Samples, ScriptRequest};

pub const SAMPLES: Samples = Samples {
    settings: &[],
    scripts: &[concat!(
        r#"let rules = new_game\(\); rules\.seats = (1|3|1\.\.=10); rules\.rounds = [1-3]; rules\.winner = "(highest|lowest)";"#,
        r#"rules\.die\("coin", \["Heads", "tails", "tails"\]\); rules\.turn = #\{ kept: \[\] \};"#,
        r#"fn turn\(game\) \{ (roll\([0-5], rolled\)|roll\(\["coin", 1, 20, "coin"\], rolled\)|draw\(\["a b", 2, -3, 2\], [1-4], rolled\)) \}"#,
        r#"fn rolled\(game, dice\) \{ game\.say\("(\{player\} has \{kept\}\. ){0,6}"\); ask\((game\.players\[0\], )?"(Keep|\{player\}\?|(Which one ){7,9})", "#,
        r#"(dice\.subsets\(\) \+ \[\[\]\]|-2\.\.60|dice \+ \[#\{ value: "Ünï", points: -4, label: "(x|(long ){30})" \}\]), chosen\) \}"#,
        r"fn chosen\(game, value\) \{ game\.kept = \[value\]; game\.score (\+|-)= `\$\{value\}`\.len\(\); (end_turn\(\)|end_game\(\)|lose\(\)|win\(game\.players\)) \}",
    )],
    keeps_width: true,
};

/// Loads a whole script as `test.rhai`.
pub fn load_with(script: &str, set: &str, options: Options) -> Result<Arc<OwnGame>, String> {
    load_source(Source::new("test.rhai", script), set, options)
}

fn load_source(source: Source, set: &str, options: Options) -> Result<Arc<OwnGame>, String> {
    let families = std::slice::from_ref(&FAMILY);
    let loaded = ScriptRequest { source, overrides: overrides(set), options, families }.load();
    let game = loaded.map_err(|error| error.to_string())?.instance;
    Ok(Arc::clone((&*game as &dyn Any).downcast_ref().unwrap()))
}

/// Loads a script to which the first line is added.
pub fn load(body: &str) -> Result<Arc<OwnGame>, String> {
    load_with(&format!("let rules = new_game();\n{body}"), "", Options::default())
}

/// Plays with these sides and options, in that order, until they run out or the game ends. Gives what was said.
fn play(game: &OwnGame, seats: usize, inputs: &[u32]) -> Result<(State, Vec<String>), String> {
    let mut events = Vec::new();
    let mut state = game.start(seats, &mut Some(&mut events)).map_err(|fault| fault.to_string())?;
    for &input in inputs {
        let result = match game.need(&state) {
            Need::Roll { .. } => game.roll(&mut state, input, &mut Some(&mut events)),
            Need::Move { .. } => game.play(&mut state, input as usize, &mut Some(&mut events)),
            Need::Over => break,
        };
        result.map_err(|fault| fault.to_string())?;
    }
    let said =
        |event| if let Event::Said(line, _) = event { Some(line.parts.join(&format!("P{}", line.seat))) } else { None };
    Ok((state, events.into_iter().filter_map(said).collect()))
}

/// Every position and event of some random games, and the error that ends any of them, with the operations at each position.
fn history(game: &OwnGame, games: u64) -> (Vec<String>, Vec<u64>) {
    let (mut history, mut operations) = (Vec::new(), Vec::new());
    for seed in 0..games {
        let seats = game.seats().cycle().nth(seed as usize % 3).unwrap();
        let (mut dice, mut events) = (ChaCha::new(seed), Vec::new());
        let result = game.start(seats, &mut Some(&mut events)).and_then(|mut state| {
            loop {
                match game.need(&state) {
                    Need::Roll { sides } => game.roll(&mut state, dice.roll(sides), &mut Some(&mut events))?,
                    Need::Move { .. } => {
                        let chosen = dice.index(game.move_count(&state));
                        game.play(&mut state, chosen, &mut Some(&mut events))?;
                    }
                    Need::Over => return Ok(()),
                }
                history.push(state.summary());
                operations.push(state.operations);
            }
        });
        history
            .extend(events.iter().map(|event| format!("{event:?}")).chain(result.err().map(|fault| fault.to_string())));
    }
    (history, operations)
}
