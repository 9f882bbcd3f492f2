//! `game`, its players and `game.rules`, as steps see them.
//!
//! Fields are declared after the engine is built, so they are served by the string indexer, which
//! Rhai tries for any property that it does not know.

use std::fmt::Display;
use std::rc::Rc;
use std::sync::Arc;

use rhai::{Array, Dynamic, Engine, FuncRegistration, ImmutableString, NativeCallContext, Variant};

use dicecup_rules::game::{Datum, Note, check_name};
use dicecup_rules::text::{and_list, did_you_mean, grouped, joined, quoted};
use dicecup_script::values::{describe, same};
use dicecup_script::{Native, Plain, handle, is_only_changed, report_slip};

use super::running::Stage;
use crate::games::own::blueprint::{Blueprint, MAX_SCORE};
use crate::games::own::names::{seat_of, stand_in};
use crate::games::own::paint::{colour_of_seat, is_mark, painted};
use crate::games::own::slots::{Field, ROUND};
use crate::games::own::template::Template;

/// The properties of `game` that are no fields.
pub const PROPERTIES: [&str; 8] = ["others", "players", "scores", "seat", "seats", "round", "rules", "family"];

/// `game`, or one of its players.
#[derive(Clone)]
pub struct Handle {
    stage: Rc<Stage>,
    /// In seats after the mover.
    player: usize,
    is_game: bool,
}

/// `game.rules`, for steps and bots.
#[derive(Clone)]
pub struct RulesView(Arc<Blueprint>);

pub fn game(stage: &Rc<Stage>) -> Dynamic {
    handle(Handle { stage: Rc::clone(stage), player: 0, is_game: true })
}

/// The player so many seats after the mover.
pub fn player_handle(stage: &Rc<Stage>, player: usize) -> Dynamic {
    handle(Handle { stage: Rc::clone(stage), player, is_game: false })
}

/// A note, unless its name or its number is unfit.
pub fn note_of(name: &str, count: i64) -> Result<Note, String> {
    check_name(name).map_err(|reason| format!("{} cannot be the name of a note: {reason}", quoted(name)))?;
    if name.chars().any(|character| is_mark(character) || seat_of(character).is_some()) {
        return Err("the name of a note cannot have paint, or a player's `name`; give the `seat`".to_owned());
    }
    let too_large = || format!("a note's number must be one that a score can hold, not {count}");
    (count.unsigned_abs() <= MAX_SCORE as u64).then(|| (name.into(), count)).ok_or_else(too_large)
}

/// The player that a function was given, in seats after the mover.
pub fn player(function: &str, value: &Dynamic) -> Native<usize> {
    value.read_lock::<Handle>().map(|handle| handle.player).ok_or_else(|| {
        let hint = if value.is_int() { "`game.players[seat]`" } else { "`game` or `game.others[0]`" };
        format!("`{function}` needs a player, such as {hint}, not {}", describe(value)).into()
    })
}

fn register_indexers<T: Variant + Clone>(
    engine: &mut Engine,
    get: fn(&T, &str) -> Native<Dynamic>,
    set: fn(&T, &NativeCallContext, &str, &Dynamic) -> Native<()>,
) {
    FuncRegistration::new_index_getter()
        .register_into_engine(engine, move |owner: &mut T, name: ImmutableString| get(owner, &name));
    // Pure, because a captured handle is read-only to Rhai.
    let set = move |call: NativeCallContext, owner: T, name: ImmutableString, value: Dynamic| {
        set(&owner, &call, &name, &value)
    };
    FuncRegistration::new_index_setter().with_purity(true).register_into_engine(engine, set);
    engine.register_fn("contains", move |owner: T, name: &str| get(&owner, name).is_ok());
}

/// Takes over `+` between a text and a number or a boolean, so that a field can tell that it is getting the result.
fn register_joins<T: Variant + Clone + Display>(engine: &mut Engine, stage: &Rc<Stage>, datum: fn(T) -> Datum) {
    let stage = Rc::clone(stage);
    let join = move |text: String, value: T| {
        if stage.blueprint.get().is_some() {
            stage.frame().note_join(&datum(value), &text);
        }
        text
    };
    let join_after = join.clone();
    engine.register_fn("+", move |value: T, text: &str| join_after(format!("{value}{text}"), value));
    engine.register_fn("+", move |text: &str, value: T| join(format!("{text}{value}"), value));
}

pub fn register(engine: &mut Engine, stage: &Rc<Stage>) {
    register_joins(engine, stage, Datum::Number);
    register_joins(engine, stage, Datum::Flag);
    engine.register_type_with_name::<Handle>("player");
    register_indexers(engine, Handle::get, Handle::set);
    engine.register_fn("==", |a: Handle, b: Handle| a.player == b.player);
    engine.register_fn("!=", |a: Handle, b: Handle| a.player != b.player);
    engine.register_fn("say", |game: Handle, text: Dynamic| game.say(game.player, &text, false));
    engine.register_fn("say", |game: Handle, about: Dynamic, text: Dynamic| {
        game.say(player("say", &about)?, &text, false)
    });
    engine.register_fn("tell", |game: Handle, to: Dynamic, text: Dynamic| {
        game.stage.secrets("tell").and_then(|()| game.say(player("tell", &to)?, &text, true))
    });
    engine.register_fn("note", |game: Handle, name: Dynamic| game.note(&name, &1_i64.into()));
    engine.register_fn("note", |game: Handle, name: Dynamic, count: Dynamic| game.note(&name, &count));
    engine.register_fn("paint", |text: Dynamic, style: Dynamic| -> Native<String> {
        let of_player =
            style.read_lock::<Handle>().map(|player| colour_of_seat(player.stage.frame().seat_of(player.player)));
        let styles =
            of_player.map(Into::into).or_else(|| style.as_immutable_string_ref().ok().map(|styles| styles.clone()));
        let styles: ImmutableString = styles.ok_or_else(|| {
            format!("`paint` needs a colour or a style such as \"red\", or a player, not {}", describe(&style))
        })?;
        Ok(painted(&text.to_string(), &styles)?)
    });
    for name in ["to_string", "to_debug"] {
        engine.register_fn(name, |handle: Handle| handle.describe());
    }
    RulesView::register(engine);
}

impl Handle {
    fn blueprint(&self) -> Native<&Arc<Blueprint>> {
        self.stage.blueprint("game")
    }

    fn fields(&self) -> Native<impl Iterator<Item = (&str, Field)>> {
        Ok(self.blueprint()?.layout.fields().filter(|(_, field)| self.is_game || matches!(field, Field::Personal(_))))
    }

    fn field(&self, name: &str) -> Native<Option<Field>> {
        Ok(self.fields()?.find(|(known, _)| *known == name).map(|(_, field)| field))
    }

    fn get(&self, name: &str) -> Native<Dynamic> {
        let (blueprint, mut frame) = (self.blueprint()?, self.stage.frame());
        if let Some(field) = self.field(name)? {
            let slot = blueprint.layout.slot(field, self.player);
            if frame.extras.is_some() && !blueprint.layout.shows(slot, 0) {
                return Err(
                    format!("`{name}` is a secret from the player who is looking, so it cannot be drawn").into()
                );
            }
            return Ok(frame.read(slot).to_dynamic());
        }
        if let Some((_, value)) = frame.extras.iter().flatten().find(|(known, _)| *known == name && self.is_game) {
            return Ok(value.to_dynamic());
        }
        let refer = |player: usize| player_handle(&self.stage, player);
        Ok(match name {
            "seat" => (frame.seat_of(self.player) as i64).into(),
            "name" => stand_in(frame.seat_of(self.player)).into(),
            _ if !self.is_game => return Err(self.unknown(name)?.into()),
            "others" => (1..frame.seats()).map(refer).collect::<Array>().into(),
            "players" => (0..frame.seats()).map(|seat| refer(frame.player_in(seat))).collect::<Array>().into(),
            "scores" => {
                let seats = 0..frame.seats();
                let score = |seat: usize| {
                    let slot = blueprint.layout.slot(Field::Personal(0), frame.player_in(seat));
                    frame.read(slot).to_dynamic()
                };
                seats.map(score).collect::<Array>().into()
            }
            "seats" => (frame.seats() as i64).into(),
            "round" => frame.read(ROUND).to_dynamic(),
            "rules" => RulesView::of(blueprint),
            "family" => "own".into(),
            _ => return Err(self.unknown(name)?.into()),
        })
    }

    fn set(&self, call: &NativeCallContext, name: &str, value: &Dynamic) -> Native<()> {
        let Some(field) = self.field(name)? else { return self.refuse_change(call, name, value) };
        let value = field_value(name, field == Field::Personal(0), value)?;
        let (slot, mut frame) = (self.blueprint()?.layout.slot(field, self.player), self.stage.frame());
        if let Some(text) = frame.joined_text(slot, &value) {
            let message = format!(
                "`+` has joined a text to a number, so {} would hold {}",
                quoted(name),
                quoted(&text.to_string())
            );
            report_slip(
                call,
                &message,
                "add a number; `parse_int(text)` reads one. To build a word, write it in backticks",
            );
        }
        frame.write(slot, value, call.call_position())
    }

    /// Rhai also writes a property back after calling any method on it, changed or not.
    fn refuse_change(&self, call: &NativeCallContext, name: &str, value: &Dynamic) -> Native<()> {
        let current = self.get(name)?;
        let players = |value: &Dynamic| -> Vec<Option<usize>> {
            value.as_array_ref().map(|all| all.iter().map(|one| player("", one).ok()).collect()).unwrap_or_default()
        };
        let (before, after) = (players(&current), players(value));
        // Methods like `pop` may be called for what they return.
        if after.len() < before.len() && value.is_array() && !is_only_changed(call) {
            return Ok(());
        }
        if !same(value, &current) {
            let cure = if name == "scores" { "; change a player's `score`" } else { "" };
            return Err(format!("`{name}` cannot be changed{cure}").into());
        }
        if before != after {
            let help = format!("put it in a variable with `let {name} = game.{name};`, then change and use that");
            report_slip(call, &format!("`{name}` is a copy, so this change is lost"), &help);
        }
        Ok(())
    }

    fn unknown(&self, name: &str) -> Native<String> {
        let blueprint = self.blueprint()?;
        let owner = if self.is_game { "`game`" } else { "a player" };
        let properties = PROPERTIES.into_iter().filter(|&known| self.is_game || known == "seat").chain(["name"]);
        let near = did_you_mean(name, self.fields()?.map(|(name, _)| name).chain(properties));
        let hint = match () {
            () if blueprint.layout.find(name).is_some() || PROPERTIES.contains(&name) => {
                format!("; write `game.{name}`")
            }
            () if blueprint.setting(name).is_some() => format!("; the setting is `game.rules.{name}`"),
            () if !near.is_empty() => near,
            () if self.is_game => "; declare it in `rules.turn`, `rules.player` or `rules.table`".to_owned(),
            () => "; declare it in `rules.player`".to_owned(),
        };
        Ok(format!("{owner} has no field {}{hint}", quoted(name)))
    }

    fn say(&self, player: usize, text: &Dynamic, is_private: bool) -> Native<()> {
        let function = if is_private { "tell" } else { "say" };
        let text = text
            .as_immutable_string_ref()
            .map_err(|_| format!("`{function}` needs a string, not {}", describe(text)))?;
        let mut line = Template::parse(&text, player, self.blueprint()?)?;
        line.is_private = is_private;
        if self.blueprint()?.layout.conceals_any() {
            line = line.with_secrets(self.blueprint()?, |slot| Native::Ok(self.stage.frame().read(slot).clone()))?;
        }
        self.stage.frame().say(line)
    }

    fn note(&self, name: &Dynamic, count: &Dynamic) -> Native<()> {
        let name = name
            .as_immutable_string_ref()
            .map_err(|_| format!("`note` needs a name, which is a string, not {}", describe(name)))?;
        let count = count
            .as_int()
            .map_err(|_| format!("`note` needs a whole number after its name, not {}", describe(count)))?;
        self.stage.frame().note(note_of(&name, count)?)
    }

    fn describe(&self) -> Native<String> {
        let (layout, mut frame) = (&self.blueprint()?.layout, self.stage.frame());
        let (slots, is_seen_whole) =
            (self.fields()?.map(|(name, field)| (name, layout.slot(field, self.player))), frame.extras.is_none());
        let shown = slots.filter(|&(_, slot)| is_seen_whole || layout.shows(slot, 0));
        Ok(joined(shown.map(|(name, slot)| format!("{name} {}", frame.read(slot))), ", "))
    }
}

/// A value that a field can hold.
pub fn field_value(name: &str, is_score: bool, value: &Dynamic) -> Native<Datum> {
    match Datum::from_dynamic(value) {
        Some(Datum::Number(score)) if is_score && score.unsigned_abs() <= MAX_SCORE as u64 => Ok(Datum::Number(score)),
        _ if is_score => {
            let most = grouped(MAX_SCORE as u64);
            Err(format!("`score` must be a whole number from -{most} to {most}, not {}", describe(value)).into())
        }
        Some(datum) => Ok(datum),
        None => Err(not_plain(&format!("the field {}", quoted(name)), value).into()),
    }
}

/// The complaint about a value that is no plain data.
pub fn not_plain(what: &str, value: &Dynamic) -> String {
    let found = if value.is::<Handle>() { "a player; keep its `seat`".to_owned() } else { describe(value) };
    format!("{what} takes whole numbers, booleans, words and arrays of these, not {found}")
}

impl RulesView {
    pub fn of(blueprint: &Arc<Blueprint>) -> Dynamic {
        handle(Self(Arc::clone(blueprint)))
    }

    pub fn register(engine: &mut Engine) {
        engine.register_type_with_name::<Self>("rules");
        register_indexers(engine, Self::get, |rules, _, name, value| {
            if same(value, &rules.get(name)?) {
                Ok(())
            } else {
                Err("`game.rules` cannot be changed during a game".into())
            }
        });
        for name in ["to_string", "to_debug"] {
            engine.register_fn(name, |rules: Self| joined(&rules.0.settings, " "));
        }
    }

    fn get(&self, name: &str) -> Native<Dynamic> {
        let names = || self.0.settings.iter().map(|setting| setting.name.as_str());
        match self.0.setting(name) {
            Some(value) => Ok(value.to_dynamic()),
            None if name == "teams" => Ok((self.0.teams.unwrap_or(0) as i64).into()),
            None if name == "winner" => Ok(self.0.ranking.word().into()),
            None => {
                let hint = match did_you_mean(name, names()) {
                    near if !near.is_empty() => near,
                    _ if self.0.settings.is_empty() => "; declare it with `rules.setting(name, default)`".to_owned(),
                    _ => format!("; it has {}", and_list(names())),
                };
                Err(format!("this game has no setting {}{hint}", quoted(name)).into())
            }
        }
    }
}
