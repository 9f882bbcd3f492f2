//! `say`, and the functions whose results steps return, for compiled code. Each takes just what Rhai's does.

use std::sync::Arc;

use dicecup_rules::game::{Datum, Note};
use dicecup_script::compiler::{Heap, Memo, Outcome, Stop, Value};

use super::{ACTION, PLAYER, SECRET_ACTION, Stage};
use crate::games::own::blueprint::{Blueprint, MAX_SCORE, MAX_SIDES, NamedDie};
use crate::games::own::effect::{Call, Chance, Choice, Effect, Ending, Next, Question, Root};
use crate::games::own::paint::painted;
use crate::games::own::question::Sieve;
use crate::games::own::script::actions::{MAX_DICE, MAX_OPTIONS, after_throw, can_be_secret, label_of, viewers};
use crate::games::own::script::handles::note_of;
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
    Tell,
    Note,
    Paint,
    SeenBy,
    AskEach,
}

/// Each, with its name and its number of parameters.
pub const FUNCTIONS: [(&str, usize, Function); 21] = [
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
    ("tell", 3, Function::Tell),
    ("note", 2, Function::Note),
    ("note", 3, Function::Note),
    ("paint", 2, Function::Paint),
    ("seen_by", 2, Function::SeenBy),
    ("ask_each", 4, Function::AskEach),
];

/// What a step has made and said.
#[derive(Default)]
pub struct Actions {
    /// How many actions it has made. The first is in its effect, and the others are here.
    count: usize,
    pub later: Vec<Next>,
    /// How many of its effect's lines it has said.
    pub says: usize,
    pub notes: Vec<Note>,
    /// The actions that `seen_by` has been called on, with its players.
    secret: Vec<(Value, Arc<[usize]>)>,
    /// The options and items in its actions.
    items: usize,
    /// By function, the steps of its name that have one parameter and two.
    steps: Vec<[Option<usize>; 2]>,
    templates: Memo<Template>,
    labels: Memo<Option<Arc<str>>>,
    sieve: Sieve,
}

impl Actions {
    pub fn new(blueprint: &Blueprint, entries: &[(&str, usize)]) -> Self {
        let steps = entries.iter().map(|(name, _)| [1, 2].map(|count| blueprint.function(name, count)));
        Self { steps: steps.collect(), ..Self::default() }
    }

    /// An action as it was before any `seen_by`, and the players of that.
    #[inline]
    pub fn in_the_open(&self, action: Value) -> (Value, Option<Arc<[usize]>>) {
        let secret = action.as_object().filter(|object| object.class == SECRET_ACTION);
        secret.map_or((action, None), |object| {
            let (open, players) = self.secret[object.index as usize].clone();
            (open, Some(players))
        })
    }

    /// Forgets the last step.
    #[inline]
    pub fn begin(&mut self) {
        self.later.clear();
        self.notes.clear();
        self.secret.clear();
        (self.count, self.says, self.items) = (0, 0, 0);
    }
}

fn sure<T>(found: Option<T>) -> Outcome<T> {
    found.ok_or(Stop::Unusual)
}

fn player(value: Value) -> Outcome<usize> {
    sure(value.as_object().filter(|object| object.class <= PLAYER)).map(|object| object.index as usize)
}

/// A player, or an array of them.
fn players(heap: &Heap, who: Value) -> Outcome<Vec<usize>> {
    heap.items(who).unwrap_or(&[who]).iter().map(|&one| player(one)).collect()
}

fn count_up_to(value: Value, most: usize) -> Outcome<usize> {
    sure(value.as_number().and_then(|count| usize::try_from(count).ok()).filter(|&count| count <= most))
}

impl Stage {
    /// `effect` is that of an earlier run of the step. Most of it is as this run wants it, and is kept.
    pub(super) fn call(
        &mut self,
        heap: &mut Heap,
        (slots, effect): (&[Datum], &mut Effect),
        function: Function,
        arguments: &[Value],
    ) -> Outcome {
        if matches!(function, Function::Tell | Function::SeenBy | Function::AskEach) && !self.blueprint.has_secrets {
            return Err(Stop::Unusual);
        }
        match (function, arguments) {
            (Function::Say | Function::Tell, &[.., about, text]) => {
                let (at, about) = (self.actions.says, player(arguments[0]).and(player(about))?);
                let line = self.template(heap, text).ok().filter(|_| at < MAX_SAYS).ok_or(Stop::Unusual)?;
                match effect.says.get_mut(at) {
                    Some(old) => old.copy_from(line, about),
                    None => effect.says.push(line.clone().about(about)),
                }
                effect.says[at].is_private = matches!(function, Function::Tell);
                if self.blueprint.layout.conceals_any() {
                    let read = |slot: usize| {
                        self.fields.read(heap, slots, slot).and_then(|it| heap.to_datum(it, &mut self.words))
                    };
                    effect.says[at] = effect.says[at].with_secrets(&self.blueprint, read)?;
                }
                self.actions.says += 1;
                return Ok(Value::UNIT);
            }
            (Function::Note | Function::Paint | Function::SeenBy, _) => {
                return self.call_rare(heap, effect, function, arguments);
            }
            _ => {}
        }
        if self.actions.count == 0 {
            // What a failure has left half made must not be taken for an earlier run's.
            self.make(heap, &mut effect.next, function, arguments).inspect_err(|_| effect.next = Next::FirstTurn)?;
        } else {
            let mut next = Next::FirstTurn;
            self.make(heap, &mut next, function, arguments)?;
            self.actions.later.push(next);
        }
        let Actions { count, items, .. } = &mut self.actions;
        *count += 1;
        (*count <= MOST_ACTIONS && *items <= MOST_ITEMS)
            .then(|| Value::object(ACTION, *count as u32 - 1))
            .ok_or(Stop::TooLarge)
    }

    #[inline(never)]
    fn call_rare(&mut self, heap: &mut Heap, effect: &Effect, function: Function, arguments: &[Value]) -> Outcome {
        match (function, arguments) {
            (Function::Note, &[game, name, ref count @ ..]) if self.actions.notes.len() < MAX_SAYS => {
                let count = sure(count.first().map_or(Some(1), |count| count.as_number()))?;
                self.actions
                    .notes
                    .push(player(game).and(sure(heap.text(name).and_then(|name| note_of(name, count).ok())))?);
                Ok(Value::UNIT)
            }
            (Function::Paint, &[text, styles]) => {
                let text = sure(heap.text(text).map(str::to_owned).or_else(|| Some(text.as_number()?.to_string())))?;
                heap.new_text(&sure(painted(&text, sure(heap.text(styles))?).ok())?)
            }
            (Function::SeenBy, &[action, who]) if self.actions.secret.len() < MOST_ACTIONS => {
                let open = self.actions.in_the_open(action).0;
                let place = sure(open.as_object().filter(|object| object.class == ACTION))?.index as usize;
                sure(
                    can_be_secret(place.checked_sub(1).map_or(&effect.next, |at| &self.actions.later[at]))
                        .then_some(()),
                )?;
                self.actions.secret.push((open, viewers(players(heap, who)?)));
                Ok(Value::object(SECRET_ACTION, self.actions.secret.len() as u32 - 1))
            }
            _ => Err(Stop::Unusual),
        }
    }

    fn make(&mut self, heap: &Heap, next: &mut Next, function: Function, arguments: &[Value]) -> Outcome<()> {
        *next = match (function, arguments) {
            (Function::Roll, &[dice, then]) if let Some(kinds) = heap.items(dice) => {
                return self.roll(
                    heap,
                    next,
                    sure(Some(kinds.len()).filter(|&count| count <= MAX_DICE))?,
                    |at| kinds[at],
                    then,
                );
            }
            (Function::Roll, &[count, ref kind @ .., then]) => {
                let kind = kind.first().copied().unwrap_or(Value::number(6));
                let count = count_up_to(count, MAX_DICE)?;
                if count == 0 {
                    self.die(heap, kind)?;
                }
                return self.roll(heap, next, count, |_| kind, then);
            }
            (Function::Draw, &[items, count, then]) => {
                let Datum::List(bag) = heap.to_datum(items, &mut self.words)? else { return Err(Stop::Unusual) };
                let count = count_up_to(count, bag.len().min(MAX_DICE))?;
                self.actions.items += bag.len();
                after_throw(Throw::Draw { bag: NamedDie::new("", &bag), count }, self.step(then, 2)?)
            }
            (Function::Ask, &[ref who @ .., prompt, options, then]) => {
                let (step, who) = (self.step(then, 2)?, who.first().map_or(Ok(0), |&who| player(who))?);
                let (is_ordered, prompt) = (self.blueprint.is_ordered, self.template(heap, prompt)?);
                if !matches!(next, Next::Ask(_)) {
                    *next = Next::Ask(Question { prompt: prompt.clone(), options: Vec::new(), is_ordered });
                }
                let Next::Ask(question) = next else { return Err(Stop::Unusual) };
                question.prompt.copy_from(prompt, who);
                return self.offer(heap, &mut question.options, options, step);
            }
            (Function::Next, &[then]) => match (self.step(then, 1)?, &next) {
                (step, Next::Call(old)) if old.step == step => return Ok(()),
                (step, _) => Next::Call(Call::new(step, None)),
            },
            (Function::Next, &[then, value]) => {
                self.actions.items += value.weight();
                Next::Call(Call::new(self.step(then, 2)?, Some(heap.to_datum(value, &mut self.words)?)))
            }
            (Function::EndTurn, _) => Next::EndTurn(arguments.first().map(|&who| player(who)).transpose()?),
            (Function::EndGame, _) => Next::End(Ending::ByScore),
            (Function::Win, []) => Next::End(Ending::Won(vec![0])),
            (Function::Win, &[who]) => Next::End(Ending::won_by(players(heap, who)?)),
            (Function::AskEach, &[who, prompt, options, then]) => {
                let (step, players, mut offered) = (self.step(then, 2)?, players(heap, who)?, Vec::new());
                sure((viewers(players.clone()).len() == players.len()).then_some(()))?;
                self.offer(heap, &mut offered, options, step)?;
                self.actions.items += players.len() * offered.len();
                let (is_ordered, prompt) = (self.blueprint.is_ordered, self.template(heap, prompt)?);
                let question =
                    |player| Question { prompt: prompt.clone().about(player), options: offered.clone(), is_ordered };
                Next::ask_each(players.into_iter().map(question).collect(), step)
            }
            (Function::Lose, _) => Next::End(Ending::Lost),
            _ => return Err(Stop::Unusual),
        };
        Ok(())
    }

    #[inline]
    fn step(&self, value: Value, parameters: usize) -> Outcome<usize> {
        sure(value.as_function().and_then(|function| self.actions.steps[function][parameters - 1]))
    }

    #[inline]
    fn template(&mut self, heap: &Heap, text: Value) -> Outcome<&Template> {
        self.actions.templates.get(heap, text, |text| sure(Template::parse(text, 0, &self.blueprint).ok()))
    }

    #[inline]
    fn roll(
        &self,
        heap: &Heap,
        next: &mut Next,
        count: usize,
        kind: impl Fn(usize) -> Value,
        then: Value,
    ) -> Outcome<()> {
        let step = self.step(then, 2)?;
        let is_kind = |(at, die): (usize, &Die)| match die {
            Die::Numbered(sides) => kind(at) == Value::number((*sides).into()),
            Die::Named(die) => heap.bytes(kind(at)) == Some(die.name.as_bytes()),
        };
        if let Next::Chance(Chance { throw: Throw::Roll { dice, are_alike }, step: old, root }) = next
            && *old == step
        {
            if dice.len() == count && dice.iter().enumerate().all(is_kind) {
                return Ok(());
            }
            if *are_alike && count > 0 && (0..count).all(|at| is_kind((at, &dice[0]))) {
                dice.truncate(count);
                (dice.len()..count).for_each(|_| dice.push(dice[0].clone()));
                *root = Root::default();
                return Ok(());
            }
        }
        *next = after_throw(Throw::roll((0..count).map(|at| self.die(heap, kind(at))).collect::<Outcome<_>>()?), step);
        Ok(())
    }

    fn die(&self, heap: &Heap, kind: Value) -> Outcome<Die> {
        match heap.text(kind) {
            Some(name) => sure(self.blueprint.dice.iter().find(|die| die.name == name).cloned().map(Die::Named)),
            None => {
                sure(Some(count_up_to(kind, MAX_SIDES as usize)? as u32).filter(|&sides| sides > 0).map(Die::Numbered))
            }
        }
    }

    fn offer(&mut self, heap: &Heap, options: &mut Vec<Choice>, given: Value, step: usize) -> Outcome<()> {
        let (items, numbers) = (heap.items(given).unwrap_or_default(), given.as_range().unwrap_or_default());
        let count = items.len() + numbers.size_hint().0;
        sure((1..=MAX_OPTIONS).contains(&count).then_some(()))?;
        self.actions.items += count;
        // The first few of options that have been sifted need no sifting.
        let mut are_sifted = count <= options.len();
        options.resize_with(count, || Choice {
            call: Call::new(step, Some(Datum::Number(0))),
            points: None,
            label: None,
        });
        for (option, at) in options.iter_mut().zip(0..) {
            let item = items.get(at as usize).copied().unwrap_or(Value::number(numbers.start + at));
            are_sifted &= self.overwrite_option(heap, option, item, step)?;
        }
        let (sieve, mut is_reordered) = (&mut self.actions.sieve, false);
        let is_fit =
            are_sifted || sieve.sift(options, self.blueprint.is_ordered, &mut |_, _| is_reordered = true).is_ok();
        sure((is_fit && !is_reordered).then_some(()))
    }

    /// Says whether its value is as it was.
    #[inline]
    fn overwrite_option(&mut self, heap: &Heap, option: &mut Choice, item: Value, step: usize) -> Outcome<bool> {
        let (mut value, mut label) = (item, None);
        option.points = None;
        for &[key, entry] in heap.entries(item).unwrap_or_default() {
            match heap.bytes(key) {
                Some(b"value") => value = entry,
                Some(b"points") => {
                    option.points = Some(sure(entry.as_number().filter(|it| it.unsigned_abs() <= MAX_SCORE as u64))?);
                }
                Some(b"label") => label = Some(entry),
                _ => return Err(Stop::Unusual),
            }
        }
        let label = label.map_or(Ok(&None), |label| self.actions.labels.get(heap, label, |text| Ok(label_of(text))))?;
        if option.label.as_ref().map(Arc::as_ptr) != label.as_ref().map(Arc::as_ptr) {
            option.label.clone_from(label);
        }
        if heap.items(value).is_some_and(|items| items.iter().any(|&item| heap.items(item).is_some())) {
            return Err(Stop::Unusual);
        }
        let is_same = heap.overwrite(sure(option.call.argument.as_mut())?, value, &mut self.words)?;
        if !is_same || option.call.step != step {
            (option.call.step, option.call.root) = (step, Root::default());
        }
        Ok(is_same)
    }
}
