//! `say`, and the functions whose results steps return, for compiled code. Each takes just what Rhai's does.

use std::sync::Arc;

use dicecup_rules::game::Datum;
use dicecup_script::compiler::{Heap, Memo, Outcome, Stop, Value};

use super::{ACTION, PLAYER, Stage};
use crate::games::own::blueprint::{Blueprint, MAX_SCORE, MAX_SIDES, NamedDie};
use crate::games::own::effect::{Call, Choice, Ending, Next, Question};
use crate::games::own::question::Sieve;
use crate::games::own::script::actions::{MAX_DICE, MAX_OPTIONS, after_throw, label_of};
use crate::games::own::script::running::MAX_SAYS;
use crate::games::own::template::Template;
use crate::games::own::throw::{Die, Throw};

/// A step that makes more actions than this, or more items in them, is left to Rhai, which frees those that it drops.
const MOST_ACTIONS: usize = 1000;
const MOST_ITEMS: usize = 10 * MAX_OPTIONS;

#[derive(Clone, Copy)]
pub enum Function {
    Roll,
    Draw,
    Ask,
    Next,
    EndTurn,
    EndGame,
    Win,
    Lose,
    Say,
}

/// Each, with its name and its number of parameters.
pub const FUNCTIONS: [(&str, usize, Function); 15] = [
    ("roll", 2, Function::Roll),
    ("roll", 3, Function::Roll),
    ("draw", 3, Function::Draw),
    ("ask", 3, Function::Ask),
    ("ask", 4, Function::Ask),
    ("next", 1, Function::Next),
    ("next", 2, Function::Next),
    ("end_turn", 0, Function::EndTurn),
    ("end_turn", 1, Function::EndTurn),
    ("end_game", 0, Function::EndGame),
    ("win", 0, Function::Win),
    ("win", 1, Function::Win),
    ("lose", 0, Function::Lose),
    ("say", 2, Function::Say),
    ("say", 3, Function::Say),
];

/// What a step has made and said.
#[derive(Default)]
pub struct Actions {
    pub made: Vec<Next>,
    pub says: Vec<Template>,
    /// The options and items in those.
    items: usize,
    /// By function, the steps of its name that have one parameter and two.
    steps: Vec<[Option<usize>; 2]>,
    templates: Memo<Template>,
    labels: Memo<Option<Arc<str>>>,
    sieve: Sieve,
}

impl Actions {
    pub fn new(blueprint: &Blueprint) -> Self {
        let steps = blueprint.functions.iter().map(|(name, _)| [1, 2].map(|count| blueprint.function(name, count)));
        Self { steps: steps.collect(), ..Self::default() }
    }

    /// Forgets the last step.
    #[inline]
    pub fn begin(&mut self) {
        self.made.clear();
        self.says.clear();
        self.items = 0;
    }
}

fn sure<T>(found: Option<T>) -> Outcome<T> {
    found.ok_or(Stop::Unusual)
}

fn player(value: Value) -> Outcome<usize> {
    sure(value.as_object().filter(|object| object.class <= PLAYER)).map(|object| object.index as usize)
}

fn count_up_to(value: Value, most: usize) -> Outcome<usize> {
    sure(value.as_number().and_then(|count| usize::try_from(count).ok()).filter(|&count| count <= most))
}

impl Stage {
    pub(super) fn call(&mut self, heap: &Heap, function: Function, arguments: &[Value]) -> Outcome {
        let next = match (function, arguments) {
            (Function::Say, &[.., about, text]) if self.actions.says.len() < MAX_SAYS => {
                player(arguments[0])?;
                let line = self.template(heap, text, player(about)?)?;
                self.actions.says.push(line);
                return Ok(Value::UNIT);
            }
            (Function::Roll, &[dice, then]) => {
                let dice = match heap.items(dice).filter(|kinds| kinds.len() <= MAX_DICE) {
                    Some(kinds) => kinds.iter().map(|&kind| self.die(heap, kind)).collect::<Outcome<_>>()?,
                    None => vec![Die::Numbered(6); count_up_to(dice, MAX_DICE)?],
                };
                after_throw(Throw::roll(dice), self.step(then, 2)?)
            }
            (Function::Roll, &[count, kind, then]) => after_throw(
                Throw::roll(vec![self.die(heap, kind)?; count_up_to(count, MAX_DICE)?]),
                self.step(then, 2)?,
            ),
            (Function::Draw, &[items, count, then]) => {
                let Datum::List(bag) = heap.to_datum(items, &mut self.words)? else { return Err(Stop::Unusual) };
                let count = count_up_to(count, bag.len().min(MAX_DICE))?;
                self.actions.items += bag.len();
                after_throw(Throw::Draw { bag: NamedDie::new("", &bag), count }, self.step(then, 2)?)
            }
            (Function::Ask, &[ref who @ .., prompt, options, then]) => {
                let prompt = self.template(heap, prompt, who.first().map_or(Ok(0), |&who| player(who))?)?;
                Next::Ask(self.question(heap, prompt, options, self.step(then, 2)?)?)
            }
            (Function::Next, &[then]) => Next::Call(Call::new(self.step(then, 1)?, None)),
            (Function::Next, &[then, value]) => {
                self.actions.items += value.weight();
                Next::Call(Call::new(self.step(then, 2)?, Some(heap.to_datum(value, &mut self.words)?)))
            }
            (Function::EndTurn, _) => Next::EndTurn(arguments.first().map(|&who| player(who)).transpose()?),
            (Function::EndGame, _) => Next::End(Ending::ByScore),
            (Function::Win, []) => Next::End(Ending::Won(vec![0])),
            (Function::Win, &[who]) if heap.items(who) != Some(&[]) => {
                let players = heap.items(who).unwrap_or(arguments).iter().map(|&one| player(one));
                Next::End(Ending::won_by(players.collect::<Outcome<_>>()?))
            }
            (Function::Lose, _) => Next::End(Ending::Lost),
            _ => return Err(Stop::Unusual),
        };
        let Actions { made, items, .. } = &mut self.actions;
        made.push(next);
        let is_small = made.len() <= MOST_ACTIONS && *items <= MOST_ITEMS;
        is_small.then(|| Value::object(ACTION, made.len() as u32 - 1)).ok_or(Stop::TooLarge)
    }

    #[inline]
    fn step(&self, value: Value, parameters: usize) -> Outcome<usize> {
        sure(value.as_function().and_then(|function| self.actions.steps[function][parameters - 1]))
    }

    #[inline]
    fn template(&mut self, heap: &Heap, text: Value, player: usize) -> Outcome<Template> {
        let parse = |text: &str| sure(Template::parse(text, 0, &self.blueprint).ok());
        Ok(self.actions.templates.get(heap, text, parse)?.about(player))
    }

    fn die(&self, heap: &Heap, kind: Value) -> Outcome<Die> {
        match heap.text(kind) {
            Some(name) => sure(self.blueprint.dice.iter().find(|die| die.name == name).cloned().map(Die::Named)),
            None => {
                sure(Some(count_up_to(kind, MAX_SIDES as usize)? as u32).filter(|&sides| sides > 0).map(Die::Numbered))
            }
        }
    }

    fn question(&mut self, heap: &Heap, prompt: Template, given: Value, step: usize) -> Outcome<Question> {
        let (items, numbers) = (heap.items(given).unwrap_or_default(), given.as_range().unwrap_or_default());
        let count = items.len() + numbers.size_hint().0;
        sure((1..=MAX_OPTIONS).contains(&count).then_some(()))?;
        let mut options = Vec::with_capacity(count);
        for item in items.iter().copied().chain(numbers.map(Value::number)) {
            options.push(self.option(heap, item, step)?);
        }
        self.actions.items += count;
        let (is_ordered, mut is_reordered) = (self.blueprint.is_ordered, false);
        let sifted = self.actions.sieve.sift(&mut options, is_ordered, &mut |_, _| is_reordered = true);
        sure((sifted.is_ok() && !is_reordered).then_some(Question { prompt, options, is_ordered }))
    }

    #[inline]
    fn option(&mut self, heap: &Heap, item: Value, step: usize) -> Outcome<Choice> {
        let (mut value, mut points, mut label) = (item, None, None);
        for &[key, entry] in heap.entries(item).unwrap_or_default() {
            match heap.text(key) {
                Some("value") => value = entry,
                Some("points") => {
                    points = Some(sure(entry.as_number().filter(|it| it.unsigned_abs() <= MAX_SCORE as u64))?)
                }
                Some("label") => label = self.actions.labels.get(heap, entry, |text| Ok(label_of(text)))?,
                _ => return Err(Stop::Unusual),
            }
        }
        if heap.items(value).is_some_and(|items| items.iter().any(|&item| heap.items(item).is_some())) {
            return Err(Stop::Unusual);
        }
        Ok(Choice { call: Call::new(step, Some(heap.to_datum(value, &mut self.words)?)), points, label })
    }
}
