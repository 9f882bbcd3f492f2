//! The value of `new_game()`: an own game while its script's top level can still change it.

use std::cell::{RefCell, RefMut};
use std::ops::{Range, RangeInclusive};
use std::rc::Rc;
use std::sync::Arc;

use rhai::{Dynamic, Engine, FuncRegistration, ImmutableString, Map, NativeCallContext};

use dicecup_rules::game::{Datum, Kind, ListedSetting, Override, Ranking, Rewording, SettingValue, check_name};
use dicecup_rules::text::{and_list, nearest, printable, printable_lines, quoted};
use dicecup_script::values::describe;
use dicecup_script::variant::{Function, RunningScript, Signature};
use dicecup_script::{Native, Plain, SCREEN, Script, ScriptError, handle};

use super::handles::{PROPERTIES, field_value};
use super::interpreter::{Interpreter, Invariant};
use super::looks::with_looks;
use super::running::Stage;
use super::settings::Settings;
use super::survey::{self, Survey};
use crate::games::own::blueprint::{Blueprint, NamedDie, datum_of};
use crate::games::own::slots::{Fields, Layout, SCORE};

const MAX_SEATS: i64 = 100;
const MAX_ROUNDS: u32 = 1_000_000;
/// Of fields in one map, and of dice and settings.
const MAX_DECLARED: usize = 100;

const INVARIANT: Signature = Signature { name: "invariant", parameters: &["game"] };
const ROUNDS: &str = "rounds";
const ORDERED: &str = "ordered";
const TEAMS: &str = "teams";
/// These are newer than settings, so one of such a name wins.
const NEWER_PROPERTIES: [&str; 4] = [ORDERED, TEAMS, "hidden", "secret"];
const SCOPES: [&str; 5] = ["table", "turn", "player", "hidden", "secret"];
const OWN_PROPERTIES: [&str; 7] = ["seats", "table", "turn", "player", ROUNDS, "winner", "help"];
/// Besides the properties of a step's `game`: a bot's, and the hole for a name.
const RESERVED_FIELDS: [&str; 4] = ["say", "moves", "question", "player"];

struct Contents {
    /// The script that called `new_game`, whose functions are the steps.
    base: Option<Rc<Script>>,
    stage: Rc<Stage>,
    seats: RangeInclusive<usize>,
    settings: Settings,
    /// In the order of [`SCOPES`].
    fields: [Fields; 5],
    dice: Vec<Arc<NamedDie>>,
    has_rounds: bool,
    ranking: Ranking,
    is_ordered: bool,
    teams: Option<usize>,
    help: Option<String>,
    rewording: Rewording,
    invariants: Vec<Invariant>,
}

/// A reference to the rules.
#[derive(Clone)]
pub struct OwnRules(Rc<RefCell<Contents>>);

impl OwnRules {
    pub(super) fn register(engine: &mut Engine, running: &RunningScript, overrides: &[Override], stage: &Rc<Stage>) {
        let author = running.clone();
        engine.register_fn(
            "invariant",
            move |call: NativeCallContext, draft: Self, name: &str, holds: Dynamic| -> Native<()> {
                let (mut contents, place) = (draft.edit()?, author.place(call.call_position()));
                check_room("invariants", contents.invariants.len())?;
                let function = place.map(|place| Function::new(INVARIANT, &holds, place)).transpose()?;
                contents.invariants.extend(function.map(|function| (name.to_owned(), function)));
                Ok(())
            },
        );
        let (running, overrides, stage) = (running.clone(), overrides.to_vec(), Rc::clone(stage));
        engine.register_type_with_name::<Self>("rules");
        engine.register_fn("new_game", move |call: NativeCallContext| {
            let base = running.place(call.call_position()).map(|place| place.script);
            if let Some(script) = &base {
                script.refuse_slips();
            }
            let contents = Contents {
                base,
                stage: Rc::clone(&stage),
                seats: 1..=6,
                settings: Settings::new(&overrides),
                fields: Default::default(),
                dice: Vec::new(),
                has_rounds: false,
                ranking: Ranking::Highest,
                is_ordered: false,
                teams: None,
                help: None,
                rewording: Rewording::default(),
                invariants: Vec::new(),
            };
            handle(Self(Rc::new(contents.into())))
        });
        FuncRegistration::new_index_getter()
            .register_into_engine(engine, |draft: &mut Self, name: ImmutableString| draft.get(&name));
        // Pure, because a captured handle is read-only to Rhai.
        let set = |draft: Self, name: ImmutableString, value: Dynamic| draft.set(&name, &value);
        FuncRegistration::new_index_setter().with_purity(true).register_into_engine(engine, set);
        engine.register_fn("setting", |draft: Self, name: &str, default: Dynamic| draft.setting(name, &default, ""));
        engine.register_fn("setting", |draft: Self, name: &str, default: Dynamic, about: &str| {
            draft.setting(name, &default, about)
        });
        engine.register_fn("die", |draft: Self, name: &str, faces: Dynamic| draft.die(name, &faces, None));
        engine.register_fn("die", |draft: Self, name: &str, faces: Dynamic, looks: Dynamic| {
            draft.die(name, &faces, Some(&looks))
        });
    }

    /// Changes the messages that the script has replaced.
    pub fn reword(&self, change: impl FnOnce(&mut Rewording) -> Result<(), String>) -> Native<()> {
        Ok(change(&mut self.edit()?.rewording)?)
    }

    fn edit(&self) -> Native<RefMut<'_, Contents>> {
        let contents = self.0.borrow_mut();
        if contents.stage.blueprint.get().is_some() {
            Err("`rules` cannot be changed during a game".into())
        } else {
            Ok(contents)
        }
    }

    fn get(&self, name: &str) -> Native<Dynamic> {
        let contents = self.0.borrow();
        if let Some(setting) = contents.settings.find(name) {
            return Ok(datum_of(&setting.value).to_dynamic());
        }
        Ok(match (name, SCOPES.iter().position(|scope| *scope == name)) {
            (_, Some(scope)) => contents.fields[scope]
                .iter()
                .map(|(name, value)| (name.into(), value.to_dynamic()))
                .collect::<Map>()
                .into(),
            ("seats", _) => Dynamic::from(*contents.seats.start() as i64..=*contents.seats.end() as i64),
            ("winner", _) => contents.ranking.word().into(),
            ("help", _) => contents.help.clone().unwrap_or_default().into(),
            (ROUNDS, _) => Dynamic::UNIT,
            (ORDERED, _) => contents.is_ordered.into(),
            (TEAMS, _) => (contents.teams.unwrap_or(0) as i64).into(),
            _ => return Err(contents.unknown(name).into()),
        })
    }

    fn set(&self, name: &str, value: &Dynamic) -> Native<()> {
        let mut contents = self.edit()?;
        let unfit = |wanted: &str| format!("`rules.{name}` must be {wanted}, not {}", describe(value));
        let text = value.as_immutable_string_ref().ok();
        match (name, SCOPES.iter().position(|scope| *scope == name)) {
            _ if let Some(setting) = contents.settings.find(name).filter(|_| name != ROUNDS).cloned() => {
                contents.settings.change(setting, value)?;
            }
            (_, Some(scope)) => {
                let map = value.as_map_ref().map_err(|_| unfit("a map of fields, such as `#{ points: 0 }`"))?;
                contents.fields[scope] = contents.read_fields(scope, &map)?;
            }
            ("seats", _) => {
                contents.seats =
                    read_seats(value).ok_or_else(|| unfit("a number or a range such as `2..=6`, from 1 to 100"))?;
            }
            ("winner", _) => {
                let ranking = [Ranking::Highest, Ranking::Lowest]
                    .into_iter()
                    .find(|it| text.as_ref().is_some_and(|text| text.eq_ignore_ascii_case(it.word())));
                contents.ranking = ranking.ok_or_else(|| unfit("\"highest\" or \"lowest\""))?;
            }
            ("help", _) => contents.help = Some(text.ok_or_else(|| unfit("a string"))?.to_string()),
            (TEAMS, _) => {
                let teams = value.as_int().ok().filter(|teams| (1..=MAX_SEATS).contains(teams));
                contents.teams = Some(teams.ok_or_else(|| unfit("a whole number from 1 to 100"))? as usize);
            }
            (ORDERED, _) => {
                contents.is_ordered = value.as_bool().map_err(|_| unfit("`true` or `false`"))?;
            }
            (ROUNDS, _) => {
                let rounds = value.as_int().ok().filter(|rounds| (1..=MAX_ROUNDS.into()).contains(rounds));
                let value = SettingValue::Number(rounds.ok_or_else(|| unfit("a whole number from 1 to 1,000,000"))?);
                let (about, kind) = ("The most rounds in a game".to_owned(), Kind::Number(1, MAX_ROUNDS));
                contents.settings.add(ListedSetting { name: name.to_owned(), about, kind, value });
                contents.has_rounds = true;
            }
            _ => return Err(contents.unknown(name).into()),
        }
        Ok(())
    }

    /// Declares a setting, and gives the value in force.
    fn setting(&self, name: &str, default: &Dynamic, about: &str) -> Native<Dynamic> {
        let mut contents = self.edit()?;
        check_new_name(
            "a setting",
            name,
            name != ROUNDS && OWN_PROPERTIES.contains(&name),
            contents.settings.listed.len(),
        )?;
        contents.settings.declare(name, default, &printable(about))?;
        drop(contents);
        self.get(name)
    }

    fn die(&self, name: &str, faces: &Dynamic, looks: Option<&Dynamic>) -> Native<()> {
        let mut contents = self.edit()?;
        check_name(name).map_err(|reason| format!("{} cannot be a die's name: {reason}", quoted(name)))?;
        check_room("dice", contents.dice.len())?;
        if contents.dice.iter().any(|die| die.name == name) {
            return Err(format!("there is already a die {}", quoted(name)).into());
        }
        let is_face = |face: &Datum| {
            matches!(face, Datum::Number(_)) || matches!(face, Datum::Word(word) if check_name(word).is_ok())
        };
        match Datum::from_dynamic(faces) {
            Some(Datum::List(all)) if !all.is_empty() && all.iter().all(is_face) => {
                let die = NamedDie::new(name, &all);
                contents.dice.push(looks.into_iter().try_fold(die, with_looks)?.into());
            }
            _ => {
                return Err(format!(
                    "a die's faces are an array of whole numbers or words, with at least one, not {}",
                    describe(faces)
                )
                .into());
            }
        }
        Ok(())
    }

    /// Ends the changes. `outer` is the script that was loaded, which may build on the one that has the steps.
    pub fn finish(&self, outer: &Rc<Script>) -> Result<(Arc<Blueprint>, Interpreter), ScriptError> {
        let mut contents = self.0.borrow_mut();
        // Taken out, since the script's constants may hold this draft.
        let script = contents.base.take().unwrap_or_else(|| Rc::clone(outer));
        let invariants = std::mem::take(&mut contents.invariants);
        contents.settings.check_overrides()?;
        survey::check_functions(&script)?;
        survey::check_constants(&script)?;
        if !Rc::ptr_eq(&script, outer) {
            survey::check_no_steps(outer, &script)?;
        }
        let blueprint = Arc::clone(contents.stage.blueprint.get_or_init(|| contents.blueprint(&script).into()));
        survey::check_slips(&script, &blueprint, &contents.names().collect::<Vec<_>>())?;
        Ok((Arc::clone(&blueprint), Interpreter::new(script, Rc::clone(&contents.stage), blueprint, invariants)))
    }
}

impl Contents {
    /// What can be set on `rules`.
    fn names(&self) -> impl Iterator<Item = &str> {
        let settings = self.settings.listed.iter().map(|setting| setting.name.as_str());
        OWN_PROPERTIES.into_iter().chain(NEWER_PROPERTIES).chain(settings)
    }

    fn unknown(&self, name: &str) -> String {
        let hint = nearest(name, self.names()).map_or_else(
            || format!("it has {}, and `rules.setting(name, default)` adds a setting", and_list(self.names())),
            |near| format!("did you mean `{near}`?"),
        );
        format!("`rules` has no {}; {hint}", quoted(name))
    }

    fn read_fields(&self, scope: usize, map: &Map) -> Native<Fields> {
        let field = |(count, (name, value)): (usize, (&str, &Dynamic))| -> Native<(String, Datum)> {
            let is_score = name == SCORE;
            let is_reserved = PROPERTIES.contains(&name)
                || RESERVED_FIELDS.contains(&name)
                || (is_score && SCOPES[scope] != "player");
            check_new_name("a field", name, is_reserved, count)?;
            if let Some(other) = (0..SCOPES.len())
                .find(|&other| other != scope && self.fields[other].iter().any(|(known, _)| known == name))
            {
                return Err(format!("there is already a field `{name}` in `rules.{}`", SCOPES[other]).into());
            }
            Ok((name.to_owned(), field_value(name, is_score, value)?))
        };
        map.iter().map(|(name, value)| (name.as_str(), value)).enumerate().map(field).collect()
    }

    fn blueprint(&self, script: &Script) -> Blueprint {
        let (survey, layout, functions) =
            (Survey::of(script), Layout::new(self.fields.clone()), survey::functions(script));
        let is_ours = |name: &&str| survey.methods.contains(*name) && functions.iter().all(|(own, _)| own != name);
        let has_secrets = layout.conceals_any() || ["seen_by", "tell", "ask_each"].iter().any(is_ours);
        let note_names = is_ours(&"note").then(|| survey.notes.iter().cloned().collect());
        let is_screen = |(name, count): &(String, usize)| (name.as_str(), *count) == SCREEN;
        let screen = functions.iter().position(is_screen).filter(|_| !script.drawing_functions(&[SCREEN]).is_empty());
        // What a draw can show is known only during play, but it is surely among the script's words.
        let draws = survey.calls.contains("draw");
        let values = self
            .dice
            .iter()
            .flat_map(|die| &die.faces)
            .chain(layout.first_values().filter(|_| draws).flat_map(Datum::items));
        let words =
            values.filter_map(|value| if let Datum::Word(word) = value { Some(word.to_string()) } else { None });
        let rounds = self
            .settings
            .find(ROUNDS)
            .filter(|_| self.has_rounds)
            .and_then(|rounds| datum_of(&rounds.value).as_number());
        Blueprint {
            seats: self.seats.clone(),
            settings: self.settings.listed.clone(),
            face_names: words.chain(survey.strings.into_iter().filter(|_| draws)).collect(),
            layout,
            dice: self.dice.clone(),
            rounds: rounds.map(|rounds| rounds as u32),
            ranking: self.ranking,
            is_ordered: self.is_ordered,
            help: printable_lines(self.help.clone().unwrap_or_else(|| script.source.description()).trim()).into_owned(),
            rewording: self.rewording.clone(),
            functions,
            teams: self.teams,
            has_secrets,
            screen,
            note_names,
            reads_round: survey::reads_round(script),
            may_ask: script.source.text().contains("ask"),
            names_winners: survey.calls.contains("win") || survey.calls.contains("lose"),
        }
    }
}

fn check_room(things: &str, declared: usize) -> Native<()> {
    if declared < MAX_DECLARED {
        Ok(())
    } else {
        Err(format!("the game has passed the limit of {MAX_DECLARED} {things}").into())
    }
}

/// `what` is `a field` or `a setting`, of which so many are declared already.
fn check_new_name(what: &str, name: &str, is_reserved: bool, declared: usize) -> Native<()> {
    check_room(&format!("{}s", what.trim_start_matches("a ")), declared)?;
    let reason = match () {
        () if is_reserved => "dicecup uses it",
        () if !rhai::is_valid_identifier(name) => "a name has letters, digits and `_`, and begins with a letter",
        () if !rhai::is_valid_function_name(name) => "Rhai reserves it",
        () => return Ok(()),
    };
    Err(format!("{} cannot be the name of {what}: {reason}", quoted(name)).into())
}

fn read_seats(value: &Dynamic) -> Option<RangeInclusive<usize>> {
    let inclusive = || value.read_lock::<RangeInclusive<i64>>().map(|range| (*range.start(), *range.end()));
    let exclusive = || value.read_lock::<Range<i64>>().map(|range| (range.start, range.end.saturating_sub(1)));
    let (least, most) = value.as_int().ok().map(|seats| (seats, seats)).or_else(inclusive).or_else(exclusive)?;
    (1 <= least && least <= most && most <= MAX_SEATS).then_some(least as usize..=most as usize)
}
