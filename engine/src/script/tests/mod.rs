//! Scripts as their authors meet them, below the command line.

mod bots;
mod bundled_bots;
mod helpers;
mod variants;

use std::sync::{Arc, Mutex, Weak};

use super::{Activity, Fault, Host, Options, Playable, ScriptedBot, Source, load_variant, with_large_stack};
use crate::bundled;
use crate::dice::ChaCha;
use crate::rules::{Family, Override, Rules, TooManyRolls, play_out, with_game};

/// Keeps what scripts print.
#[derive(Debug, Default)]
struct Printed(Mutex<Vec<String>>);

impl Host for Printed {
    fn print(&self, line: &str) {
        self.0.lock().unwrap().push(line.to_owned());
    }

    fn watch(&self, _activity: Weak<Activity>) {}
}

/// What scripts print while `work` runs them, on a budget that a test can afford to pass.
fn printed_by(work: impl FnOnce(&Options)) -> Vec<String> {
    let host = Arc::new(Printed::default());
    work(&Options::new(200_000, host.clone()));
    host.0.lock().unwrap().clone()
}

fn overrides(changes: &str) -> Vec<Override> {
    changes.split_whitespace().map(|change| change.parse().unwrap()).collect()
}

fn variant(script: &str, changes: &str) -> Result<Rules, String> {
    load_variant(&Source::new("test.rhai", script), &overrides(changes), &Options::default()).map_err(|e| e.to_string())
}

/// A standard game or a bundled variant.
fn game(name: &str) -> Rules {
    match Family::named(name) {
        Some(family) => Rules::standard(family, &[]).unwrap(),
        None => variant(bundled::variant(name).unwrap().text, "").unwrap(),
    }
}

#[derive(Debug, thiserror::Error)]
enum Stopped {
    #[error(transparent)]
    Fault(#[from] Fault),
    #[error(transparent)]
    Rolls(#[from] TooManyRolls),
}

/// Plays a game for each seed with a script in each seat, and returns the scores.
fn play(rules: &Rules, scripts: &[&str], seeds: &[u64], options: &Options) -> Result<Vec<Vec<u32>>, String> {
    fn at<G: Playable>(
        game: &Arc<G>,
        scripts: &[&str],
        seeds: &[u64],
        options: &Options,
    ) -> Result<Vec<Vec<u32>>, Stopped> {
        let load = |script: &&str| ScriptedBot::load(&Source::new("bot.rhai", script), game.clone(), options);
        let mut bots = scripts.iter().map(load).collect::<Result<Vec<_>, _>>()?;
        let scores = seeds.iter().map(|&seed| {
            bots.iter_mut().for_each(ScriptedBot::begin);
            let mut generators: Vec<ChaCha> = (0..bots.len()).map(|seat| ChaCha::for_seat(seed, seat)).collect();
            let mut state = game.start(bots.len());
            play_out(&**game, &mut state, &mut ChaCha::new(seed), |_, state, seat, _| {
                Ok::<_, Stopped>(bots[seat].choose(state, &mut generators[seat])?)
            })?;
            Ok(game.scores(&state).collect())
        });
        scores.collect()
    }
    with_large_stack(|| with_game!(rules, game => at(game, scripts, seeds, options))).map_err(|error| error.to_string())
}

/// Fails unless each `(input, part)` gives a message with that part, and shows all that do not.
#[track_caller]
fn assert_messages(cases: &[(&str, &str)], message_for: impl Fn(&str) -> String) {
    let messages = cases.iter().map(|(input, part)| (input, part, message_for(input)));
    let wrong = messages.filter(|(_, part, message)| !message.contains(**part));
    let report: Vec<String> =
        wrong.map(|(input, part, message)| format!("{input}\nshould say: {part}\n{message}")).collect();
    assert!(report.is_empty(), "\n{}", report.join("\n\n"));
}
