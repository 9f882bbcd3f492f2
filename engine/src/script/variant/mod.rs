//! Variants. A script edits a draft of a game's rules; then the draft is frozen, and its functions
//! are called once per case to fill the tables.

mod draft;
mod function;
mod pigs;
mod tiles;
mod yahtzee;

use std::cell::{Cell, OnceCell};
use std::rc::{Rc, Weak};

use rhai::{Dynamic, NativeCallContext, Position};

pub use draft::{Draft, Editable};
pub use pigs::RolledFace;

use super::program::Program;
use super::properties::handle;
use super::sandbox::Sandbox;
use super::values::describe;
use super::{Fault, Native, Options, ScriptError, Source};
use crate::bundled;
use crate::rules::{self, Family, Override, Rules};
use crate::text::{did_you_mean, quoted};
use function::Place;

/// Calls of `game` in one script, each of which may compile another.
const MAX_BASES: u32 = 100;

/// Runs a variant's script, applies `overrides`, and fills the tables.
pub fn load_variant(source: &Source, overrides: &[Override], options: &Options) -> Result<Rules, ScriptError> {
    let sandbox = Sandbox::new(source, options);
    sandbox.enter(|| {
        let rules = run(source, &sandbox)?;
        finish::<rules::tiles::Settings>(&rules, overrides)
            .or_else(|| finish::<rules::yahtzee::Settings>(&rules, overrides))
            .or_else(|| finish::<rules::pigs::Settings>(&rules, overrides))
            .unwrap_or_else(|| Err(no_rules(source, &format!("`rules` is {}, not a game", describe(&rules))).into()))
    })
}

fn finish<S: Editable>(rules: &Dynamic, overrides: &[Override]) -> Option<Result<Rules, ScriptError>> {
    Some(rules.read_lock::<Draft<S>>()?.finish(overrides))
}

fn no_rules(source: &Source, message: &str) -> Fault {
    let help = "a variant begins with `let rules = game(\"tiles\");`, or another game, and then changes `rules`";
    Fault::new(source, Position::NONE, message).help(Some(help))
}

/// The program that an engine belongs to, which exists only after the engine does.
#[derive(Clone, Default)]
pub struct Author(Rc<OnceCell<Weak<Program>>>);

impl Author {
    /// A place in the running program; `None` in a bot, which edits nothing.
    fn place(&self, position: Position) -> Option<Place> {
        Some(Place { program: self.0.get()?.upgrade()?, position })
    }
}

/// Runs a script, and returns what it left in `rules`.
fn run(source: &Source, sandbox: &Rc<Sandbox>) -> Result<Dynamic, Fault> {
    let author = Author::default();
    let program = Rc::new(Program::compile(source, sandbox, |engine| {
        Draft::<rules::tiles::Settings>::register(engine, &author);
        Draft::<rules::yahtzee::Settings>::register(engine, &author);
        Draft::<rules::pigs::Settings>::register(engine, &author);
        let (author, calls) = (author.clone(), Cell::new(0));
        engine.register_fn("game", move |call: NativeCallContext, name: &str| {
            calls.set(calls.get() + 1);
            match author.place(call.call_position()) {
                Some(place) if calls.get() <= MAX_BASES => base_game(name, place),
                _ => Err(format!("the script has passed the limit of {MAX_BASES} calls of `game`").into()),
            }
        });
    })?);
    author.0.get_or_init(|| Rc::downgrade(&program));
    let rules = program.run()?.get("rules").map(Dynamic::flatten_clone);
    let is_bot = program.functions_named("choose").next().is_some();
    rules
        .ok_or_else(|| no_rules(source, if is_bot { "this is a bot, not a game" } else { "the script has no `rules`" }))
}

fn base_game(name: &str, place: Place) -> Native<Dynamic> {
    if let Some(variant) = bundled::variant(name) {
        return run(&variant.into(), &place.program.sandbox).map_err(|fault| fault.to_string().into());
    }
    match Family::named(name) {
        Some(Family::Tiles) => Ok(handle(Draft::<rules::tiles::Settings>::standard(place))),
        Some(Family::Yahtzee) => Ok(handle(Draft::<rules::yahtzee::Settings>::standard(place))),
        Some(Family::Pigs) => Ok(handle(Draft::<rules::pigs::Settings>::standard(place))),
        None => {
            let variants = bundled::VARIANTS.iter().map(|variant| variant.name);
            let hint = did_you_mean(name, Family::ALL.map(Family::name).into_iter().chain(variants));
            Err(format!("there is no bundled game {}{hint}", quoted(name)).into())
        }
    }
}
