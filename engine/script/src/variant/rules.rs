//! The value of `rules`: a game's settings and functions while a script can still change them.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use rhai::{Dynamic, Engine, Map};

use dicecup_rules::game::{Cases, Override, Rewording, RulesError, SettingError, SettingValue, Settings};
use dicecup_rules::text::{grouped, joined};

use super::function::Counter;
use super::{Function, Place, RunningScript, Signature};
use crate::properties::{Properties, handle};
use crate::values::{describe, same};
use crate::{Fault, Native, ScriptError};

/// Calls of a variant's functions in one load.
const MAX_CASES: usize = 400_000;

/// What a script can do with one family's settings, beyond the plain ones.
pub trait Editable: Settings {
    /// The game that they are built into.
    type Game;

    /// The settings that are functions, the one with the most cases first.
    const FUNCTIONS: &'static [Signature] = &[];
    /// The settings that are lists.
    const LISTS: &'static [List<Self>] = &[];

    /// Where `rules.text` writes.
    fn rewording_mut(&mut self) -> &mut Rewording;

    /// Those lists, by name.
    fn lists(&self) -> Map {
        Self::LISTS.iter().map(|list| (list.name.into(), (list.get)(self))).collect()
    }

    /// Registers the family's own methods and types.
    fn register(_engine: &mut Engine, _author: &RunningScript) {}

    /// What may be amiss in changing the list `name` of these settings to `value`.
    fn doubts(&self, _name: &str, _value: &Dynamic) -> Vec<Doubt<Self>> {
        Vec::new()
    }

    /// How many times the functions will be called, at most.
    fn cases(&self, functions: &Functions) -> usize;

    /// Fills the tables.
    fn build(self, functions: &mut Functions) -> Result<Self::Game, BuildError>;
}

/// A setting that is a list.
pub struct List<S> {
    pub name: &'static str,
    pub get: fn(&S) -> Dynamic,
    pub set: fn(&mut S, &Dynamic) -> Result<(), String>,
}

/// A change that may do nothing. It gets a warning unless the rest of the script makes sense of it.
pub struct Doubt<S> {
    pub message: String,
    pub help: String,
    pub remains: Test<S>,
}

/// A question about the finished rules.
type Test<S> = Box<dyn Fn(&S, &Functions) -> bool>;

/// The functions that a script has given.
#[derive(Default)]
pub struct Functions {
    /// Those that are settings.
    pub named: BTreeMap<&'static str, Function>,
    /// Those that a method took, in the order given.
    pub numbered: Vec<Function>,
}

impl Functions {
    /// The cases that they were called for, which count toward their script's coverage once play uses them.
    pub fn take_cases(&mut self) -> Cases {
        let all = self.named.values_mut().chain(&mut self.numbered);
        let counters: HashMap<String, Counter> = all.flat_map(|function| function.cases.drain(..)).collect();
        if counters.is_empty() {
            Cases::default()
        } else {
            Cases::new(move |case| counters.get(case).into_iter().for_each(|count| count()))
        }
    }
}

/// Why the tables could not be filled.
#[derive(Debug, thiserror::Error)]
pub enum BuildError {
    /// The rules as a whole are unsound.
    #[error(transparent)]
    Rules(#[from] RulesError),
    /// A function failed.
    #[error(transparent)]
    Function(#[from] Fault),
}

/// What lasts only until the draft is frozen.
struct Edits<S> {
    functions: Functions,
    /// The call of `game`.
    origin: Place,
    /// Where each setting was last changed.
    places: BTreeMap<String, Place>,
    /// By their messages.
    doubts: BTreeMap<String, (Place, Doubt<S>)>,
}

struct Contents<S> {
    settings: S,
    edits: Option<Edits<S>>,
}

/// A reference to a game's rules.
#[derive(Clone)]
pub struct VariantRules<S>(Rc<RefCell<Contents<S>>>);

impl<S: Editable> VariantRules<S> {
    /// The standard rules, as the call of `game` at `origin` gives them.
    pub fn standard(origin: Place) -> Dynamic {
        let sandbox = origin.script.sandbox.clone();
        let edits = Edits { functions: Functions::default(), origin, places: BTreeMap::new(), doubts: BTreeMap::new() };
        let draft = Self(Rc::new(RefCell::new(Contents { settings: S::default(), edits: Some(edits) })));
        // A draft that is never finished must not stay in a cycle with its functions and its script.
        let unfinished = draft.clone();
        sandbox.on_leaving(move || drop(unfinished.take_edits()));
        handle(draft)
    }

    fn take_edits(&self) -> Option<Edits<S>> {
        self.0.borrow_mut().edits.take()
    }

    /// Settings that a bot on this engine can read.
    pub fn frozen(settings: S, engine: &mut Engine) -> Dynamic {
        Self::register(engine, &RunningScript::default());
        handle(Self(Rc::new(RefCell::new(Contents { settings, edits: None }))))
    }

    pub fn register(engine: &mut Engine, running: &RunningScript) {
        let mut properties = Properties::<Self>::of("`rules`");
        for setting in S::PLAIN {
            properties = properties.with(setting.name, |draft| match setting.value(&draft.0.borrow().settings) {
                SettingValue::Number(number) => number.into(),
                SettingValue::Word(word) => word.into(),
                SettingValue::Flag(flag) => flag.into(),
            });
        }
        for list in S::LISTS {
            properties = properties.with(list.name, |draft| (list.get)(&draft.0.borrow().settings));
        }
        for Signature { name, .. } in S::FUNCTIONS {
            let refusal =
                move |_: &Self| Err(format!("`rules.{name}` is a function, which can be set but not read").into());
            properties = properties.with_fallible(name, refusal);
        }
        let editor = running.clone();
        properties
            .set_by(Rc::new(move |draft, name, value, position| match editor.place(position) {
                Some(place) => draft.set(name, value, place),
                None => Ok(false),
            }))
            .register(engine);
        engine.register_type_with_name::<Self>("rules");
        for name in ["to_string", "to_debug"] {
            engine.register_fn(name, |draft: Self| joined(draft.0.borrow().settings.listed(), " "));
        }
        S::register(engine, running);
    }

    /// Returns `false` once the draft is frozen.
    fn set(&self, name: &str, value: &Dynamic, place: Place) -> Native<bool> {
        let Contents { settings, edits: Some(edits) } = &mut *self.0.borrow_mut() else { return Ok(false) };
        if let Some(&signature) = S::FUNCTIONS.iter().find(|signature| signature.name == name) {
            edits.functions.named.insert(signature.name, Function::new(signature, value, place.clone())?);
        } else if let Some(list) = S::LISTS.iter().find(|list| list.name == name) {
            if same(value, &(list.get)(settings)) {
                return Ok(true);
            }
            let mut changed = settings.clone();
            (list.set)(&mut changed, value)?;
            let doubts = settings.doubts(name, value).into_iter();
            edits.doubts.extend(doubts.map(|doubt| (doubt.message.clone(), (place.clone(), doubt))));
            *settings = changed;
        } else {
            set_plain(settings, name, value).map_err(|error| error.to_string())?;
        }
        edits.places.insert(name.to_owned(), place);
        Ok(true)
    }

    /// Makes a change that is not an assignment.
    pub fn edit(&self, change: impl FnOnce(&mut S, &mut Functions) -> Result<(), RulesError>) -> Native<()> {
        let Contents { settings, edits: Some(edits) } = &mut *self.0.borrow_mut() else {
            return Err("`rules` cannot be changed here".into());
        };
        change(settings, &mut edits.functions).map_err(|error| error.to_string().into())
    }

    /// Applies `overrides`, freezes the draft and fills the tables.
    pub fn finish(&self, overrides: &[Override]) -> Result<S::Game, ScriptError> {
        // Taking the functions out also ends the cycle of those that have captured `rules`.
        let Edits { mut functions, origin, places, doubts } =
            self.take_edits().expect("a script's draft is finished once");
        self.0.borrow_mut().settings.apply(overrides)?;
        let settings = self.0.borrow().settings.clone();
        for (place, doubt) in doubts.values().filter(|(_, doubt)| (doubt.remains)(&settings, &functions)) {
            place.warn(&doubt.message, &doubt.help);
        }

        let blame = |suspects: &[&str], message: String| {
            suspects.iter().find_map(|&name| places.get(name)).unwrap_or(&origin).fault(message)
        };
        let cases = settings.cases(&functions);
        let built = if cases > MAX_CASES {
            let (cases, limit) = (grouped(cases as u64), grouped(MAX_CASES as u64));
            let message = format!("the functions of this variant have {cases} cases, and the limit is {limit}");
            let largest = S::FUNCTIONS.first().map(|signature| signature.name);
            Err(blame(largest.as_slice(), message).help(Some("make the board or the dice smaller")))
        } else {
            settings.build(&mut functions).map_err(|error| match error {
                BuildError::Function(fault) => fault,
                BuildError::Rules(RulesError::Unsound { message, suspects }) => blame(suspects, message),
                BuildError::Rules(error) => blame(&[], error.to_string()),
            })
        };
        built.map_err(|fault| match overrides {
            [] => fault.into(),
            _ => fault.note(format!("with {}", joined(overrides, ", "))).into(),
        })
    }
}

fn set_plain<S: Settings>(settings: &mut S, name: &str, value: &Dynamic) -> Result<(), SettingError> {
    let is_word = |text: &str| text.parse::<i64>().is_err() && text.parse::<bool>().is_err();
    let value = match (value.as_int(), value.as_bool(), value.as_immutable_string_ref()) {
        (Ok(number), ..) => SettingValue::Number(number),
        (_, Ok(flag), _) => SettingValue::Flag(flag),
        (.., Ok(text)) if is_word(&text) => SettingValue::Word(text.to_string()),
        // No setting takes this, and the refusal shows it as the script wrote it.
        _ => SettingValue::Word(describe(value).trim_matches('`').to_owned()),
    };
    settings.set(name, value)
}
