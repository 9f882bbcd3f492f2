//! The functions whose results steps return: `roll`, `ask` and the rest.

use std::ops::{Range, RangeInclusive};
use std::rc::Rc;
use std::sync::Arc;

use rhai::{Dynamic, Engine, FnPtr, Map, NativeCallContext};

use dicecup_rules::game::Datum;
use dicecup_rules::text::{did_you_mean, printable, quoted};
use dicecup_script::values::describe;
use dicecup_script::{Native, Plain, report_slip};

use super::handles::{self, not_plain, player};
use super::running::Stage;
use crate::games::own::blueprint::{Blueprint, MAX_SCORE, MAX_SIDES, NamedDie};
use crate::games::own::effect::{Call, Chance, Choice, Ending, Next, Question, Root};
use crate::games::own::question::Sieve;
use crate::games::own::template::Template;
use crate::games::own::throw::{Die, Throw};

/// Each of them, with its numbers of parameters. `ask_each` is newer, so a script's own function of that name wins.
pub const FUNCTIONS: [(&str, &[usize]); 8] = [
    ("roll", &[2, 3]),
    ("draw", &[3]),
    ("ask", &[3, 4]),
    ("next", &[1, 2]),
    ("end_turn", &[0, 1]),
    ("end_game", &[0]),
    ("win", &[0, 1]),
    ("lose", &[0]),
];

/// Dice in one roll, and items in one draw.
pub const MAX_DICE: usize = 100;
pub const MAX_OPTIONS: usize = 10_000;
const OPTION_KEYS: [&str; 3] = ["value", "points", "label"];

/// What a step returns. Rhai copies values freely, so this one is cheap to copy.
#[derive(Clone)]
pub struct Action {
    pub next: Rc<Next>,
    pub seen_by: Option<Arc<[usize]>>,
}

impl From<Next> for Action {
    fn from(next: Next) -> Self {
        Self { next: Rc::new(next), seen_by: None }
    }
}

pub fn register(engine: &mut Engine, stage: &Rc<Stage>) {
    macro_rules! in_step {
        ($name:literal $(at $call:ident)?, |$blueprint:ident $(, $argument:ident)*| $next:expr) => {
            let stage = Rc::clone(stage);
            engine.register_fn($name, move |$($call: NativeCallContext,)? $($argument: Dynamic),*| -> Native<Action> {
                let $blueprint: &Blueprint = stage.blueprint($name)?;
                Ok($next.into())
            });
        };
    }
    engine.register_type_with_name::<Action>("action");
    in_step!("roll", |game, dice, then| roll(game, &dice, step(game, "roll", &then, 2)?)?);
    in_step!("roll", |game, count, kind, then| {
        let unfit = || format!("`roll` needs 0 to {MAX_DICE} dice, not {}", describe(&count));
        let dice = vec![die(game, &kind)?; count_up_to(&count, MAX_DICE).ok_or_else(unfit)?];
        after_throw(Throw::roll(dice), step(game, "roll", &then, 2)?)
    });
    in_step!("draw", |game, items, count, then| draw(&items, &count, step(game, "draw", &then, 2)?)?);
    in_step!("ask" at call, |game, prompt, options, then| {
        Next::Ask(question(&call, game, ("ask", 0), &prompt, &options, &then)?)
    });
    in_step!("ask" at call, |game, who, prompt, options, then| {
        Next::Ask(question(&call, game, ("ask", player("ask", &who)?), &prompt, &options, &then)?)
    });
    let handles = Rc::clone(stage);
    in_step!("ask_each" at call, |game, who, prompt, options, then| {
        let asked = |player: usize| {
            let arguments = (handles::game(&handles), handles::player_handle(&handles, player));
            let own = options.read_lock::<FnPtr>().map(|options| options.call_within_context::<Dynamic>(&call, arguments));
            question(&call, game, ("ask_each", player), &prompt, own.transpose()?.as_ref().unwrap_or(&options), &then)
        };
        handles.secrets("ask_each")?;
        let questions = players("ask_each", &who)?.into_iter().map(asked).collect::<Native<Vec<Question>>>()?;
        let is_repeated = |(at, it): (usize, &Question)| questions[..at].iter().any(|other| other.prompt.player == it.prompt.player);
        if questions.iter().enumerate().any(is_repeated) {
            return Err("`ask_each` has been given one player twice".into());
        }
        Next::ask_each(questions, step(game, "ask_each", &then, 2)?)
    });
    let secrets = Rc::clone(stage);
    engine.register_fn("seen_by", move |action: Action, who: Dynamic| -> Native<Action> {
        secrets.secrets("seen_by")?;
        if !can_be_secret(&action.next) {
            return Err("`seen_by` belongs after `roll`, `draw` or `ask`".into());
        }
        Ok(Action { seen_by: Some(viewers(players("seen_by", &who)?)), ..action })
    });
    in_step!("next", |game, then| Next::Call(Call::new(step(game, "next", &then, 1)?, None)));
    in_step!("next", |game, then, value| {
        let value = Datum::from_dynamic(&value).ok_or_else(|| not_plain("`next`", &value))?;
        Next::Call(Call::new(step(game, "next", &then, 2)?, Some(value)))
    });
    in_step!("end_turn", |_game| Next::EndTurn(None));
    in_step!("end_turn", |_game, who| Next::EndTurn(Some(player("end_turn", &who)?)));
    in_step!("end_game", |_game| Next::End(Ending::ByScore));
    in_step!("win", |_game| Next::End(Ending::Won(vec![0])));
    in_step!("win", |_game, who| Next::End(Ending::won_by(players("win", &who)?)));
    in_step!("lose", |_game| Next::End(Ending::Lost));
}

/// The step that `function` was given, which must have so many parameters.
fn step(blueprint: &Blueprint, function: &str, value: &Dynamic, parameters: usize) -> Native<usize> {
    let Some(pointer) = value.read_lock::<FnPtr>() else {
        let hint = if value.is_string() {
            "; write it without quotes"
        } else if value.is::<Action>() {
            "; write its name without `(…)`"
        } else {
            ""
        };
        let found = if value.is::<Action>() { "its result".to_owned() } else { describe(value) };
        return Err(format!("`{function}` needs the name of a step, not {found}{hint}").into());
    };
    if pointer.is_anonymous() || pointer.is_curried() {
        return Err(format!(
            "`{function}` needs the name of a step, not a closure; write a `fn`, and keep what it needs in fields"
        )
        .into());
    }
    let name = pointer.fn_name();
    blueprint.function(name, parameters).ok_or_else(|| {
        let (gets, signature) = if parameters == 1 { ("no value", "game") } else { ("a value", "game, value") };
        format!(
            "the step {} gets {gets} from this `{function}`, so it must be `fn {}({signature})`",
            quoted(name),
            printable(name)
        )
        .into()
    })
}

pub fn after_throw(throw: Throw, step: usize) -> Next {
    match throw.len() {
        0 => Next::Call(Call::new(step, Some(throw.faces(&[])))),
        _ => Next::Chance(Chance { throw, step, root: Root::default() }),
    }
}

fn count_up_to(value: &Dynamic, most: usize) -> Option<usize> {
    usize::try_from(value.as_int().ok()?).ok().filter(|&count| count <= most)
}

fn roll(blueprint: &Blueprint, dice: &Dynamic, step: usize) -> Native<Next> {
    let dice = match (count_up_to(dice, MAX_DICE), dice.as_array_ref()) {
        (Some(count), _) => vec![Die::Numbered(6); count],
        (_, Ok(kinds)) if kinds.len() <= MAX_DICE => {
            kinds.iter().map(|kind| die(blueprint, kind)).collect::<Native<_>>()?
        }
        _ => {
            return Err(format!(
                "`roll` needs 0 to {MAX_DICE} dice, as a number or an array such as [8, 8, \"red\"], not {}",
                describe(dice)
            )
            .into());
        }
    };
    Ok(after_throw(Throw::roll(dice), step))
}

fn die(blueprint: &Blueprint, kind: &Dynamic) -> Native<Die> {
    if let Ok(name) = kind.as_immutable_string_ref() {
        let die = blueprint.dice.iter().find(|die| die.name == name.as_str()).ok_or_else(|| {
            let near = did_you_mean(&name, blueprint.dice.iter().map(|die| die.name.as_str()));
            let hint = if near.is_empty() { "; declare it with `rules.die(name, faces)`" } else { &near };
            format!("there is no die {}{hint}", quoted(&name))
        })?;
        return Ok(Die::Named(die.clone()));
    }
    let sides = count_up_to(kind, MAX_SIDES as usize).filter(|&sides| sides > 0);
    let unfit = || format!("a die is a name or a number of sides from 1 to 1,000,000, not {}", describe(kind));
    Ok(Die::Numbered(sides.ok_or_else(unfit)? as u32))
}

fn draw(items: &Dynamic, count: &Dynamic, step: usize) -> Native<Next> {
    let Some(Datum::List(bag)) = Datum::from_dynamic(items) else {
        return Err(format!("`draw` needs an array of numbers or words to draw from, not {}", describe(items)).into());
    };
    let most = bag.len().min(MAX_DICE);
    let count = count_up_to(count, most)
        .ok_or_else(|| format!("`draw` can take 0 to {most} items from this array, not {}", describe(count)))?;
    Ok(after_throw(Throw::Draw { bag: NamedDie::new("", &bag), count }, step))
}

/// Whether `seen_by` may follow it. A throw of no dice is a call with an empty array.
pub fn can_be_secret(next: &Next) -> bool {
    matches!(next, Next::Chance(_) | Next::Ask(_) | Next::Call(Call { argument: Some(Datum::List(_)), .. }))
}

/// Each once, ascending.
pub fn viewers(mut players: Vec<usize>) -> Arc<[usize]> {
    players.sort_unstable();
    players.dedup();
    players.into()
}

fn question(
    call: &NativeCallContext,
    blueprint: &Blueprint,
    (function, player): (&str, usize),
    prompt: &Dynamic,
    options: &Dynamic,
    then: &Dynamic,
) -> Native<Question> {
    let text = prompt
        .as_immutable_string_ref()
        .map_err(|_| format!("`{function}` needs a prompt, which is a string, not {}", describe(prompt)))?;
    let (prompt, step) = (Template::parse(&text, player, blueprint)?, step(blueprint, function, then, 2)?);
    let numbers = |range: &mut dyn Iterator<Item = i64>| {
        range.take(MAX_OPTIONS + 1).map(|number| option(&number.into(), step)).collect()
    };
    let options: Native<Vec<Choice>> =
        match (options.as_array_ref(), options.read_lock::<Range<i64>>(), options.read_lock::<RangeInclusive<i64>>()) {
            (Ok(items), ..) => items.iter().map(|item| option(item, step)).collect(),
            (_, Some(range), _) => numbers(&mut range.clone()),
            (.., Some(range)) => numbers(&mut range.clone()),
            _ => {
                Err(format!("`{function}` needs its options as an array or a range, not {}", describe(options)).into())
            }
        };
    let mut on_reordered = |first: &Datum, second: &Datum| {
        let [first, second] = [first, second].map(|value| quoted(&value.to_string()));
        let message = format!("the options {first} and {second} count as one, since items may be typed in any order");
        report_slip(
            call,
            &message,
            "if their order matters, set `rules.ordered = true`; if not, use `sorted()` on each",
        );
    };
    let is_ordered = blueprint.is_ordered;
    match options? {
        options if options.is_empty() => {
            Err("this question has no options; test for that first, and return something else".into())
        }
        options if options.len() > MAX_OPTIONS => Err("this question has passed the limit of 10,000 options".into()),
        mut options => {
            Sieve::default().sift(&mut options, is_ordered, &mut on_reordered)?;
            Ok(Question { prompt, options, is_ordered })
        }
    }
}

fn option(item: &Dynamic, step: usize) -> Native<Choice> {
    let call = |value: &Dynamic| -> Native<Call> {
        let is_flat = |value: &Datum| value.items().iter().all(|item| !matches!(item, Datum::List(_)));
        let unfit = || format!("an option is a number, a word or an array of these, not {}", describe(value));
        Ok(Call::new(step, Some(Datum::from_dynamic(value).filter(is_flat).ok_or_else(unfit)?)))
    };
    let Some(map) = item.read_lock::<Map>() else {
        return Ok(Choice { call: call(item)?, points: None, label: None });
    };
    if let Some(key) = map.keys().find(|key| !OPTION_KEYS.contains(&key.as_str())) {
        return Err(format!(
            "an option has `value`, `points` and `label`, but no {}{}",
            quoted(key),
            did_you_mean(key, OPTION_KEYS)
        )
        .into());
    }
    let points = |value: &Dynamic| {
        let points = value.as_int().ok().filter(|points| points.unsigned_abs() <= MAX_SCORE as u64);
        points.ok_or_else(|| {
            format!("an option's `points` must be a whole number that a score can hold, not {}", describe(value))
        })
    };
    let label = |value: &Dynamic| match value.as_immutable_string_ref() {
        Ok(text) => Ok(label_of(&text)),
        Err(_) => Err(format!("an option's `label` must be a string, not {}", describe(value))),
    };
    Ok(Choice {
        call: call(map.get("value").ok_or("an option that is a map needs a `value`")?)?,
        points: map.get("points").map(points).transpose()?,
        label: map.get("label").map(label).transpose()?.flatten(),
    })
}

/// A label as it is shown, unless it is blank.
pub fn label_of(text: &str) -> Option<Arc<str>> {
    (!text.trim().is_empty()).then(|| printable(text.trim()).into())
}

/// A player, or an array of them.
fn players(function: &str, who: &Dynamic) -> Native<Vec<usize>> {
    match who.as_array_ref() {
        Ok(all) => all.iter().map(|one| player(function, one)).collect(),
        Err(_) => Ok(vec![player(function, who)?]),
    }
}
