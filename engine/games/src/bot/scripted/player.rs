//! A script in a seat.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;

use rhai::{Dynamic, Map, Position};

use dicecup_rules::dice::ChaCha;
use dicecup_rules::game::Action;
use dicecup_script::compiler::{Outcome, Stop};
use dicecup_script::values::describe;
use dicecup_script::{Caller, Fault, Options, Sandbox, Script, ScriptMove, Source, register_data, unit_help};

use super::answers::Answers;
use super::compiled::{Answer, CompiledBot};
use super::context::{BotContext, Trace};
use super::functions;
use super::seen::Seeing;
use crate::bot::{Bot, BotError};
use crate::fields::{Described, legal, meant, plain_rules, position_notes};

const UNUSED_HELP: &str =
    "dicecup calls only `fn choose(game)`: call this from there, remove it, or begin its name with `_`";

/// One seat's bot. It stays on the thread that loaded it.
pub struct ScriptedBot<G: Described> {
    script: Script,
    pub(super) context: Rc<BotContext>,
    seeing: Rc<Seeing<G>>,
    compiled: Option<CompiledBot>,
    /// `this`.
    memory: Dynamic,
    caller: Caller,
    /// Where `choose` begins.
    start: Position,
    /// Whether the top level must run again before the next game.
    is_stale: bool,
    has_hidden_state: bool,
    /// Whether the next call would start as every remembered one did: with `this` empty, and the top level run.
    is_settled: bool,
    /// What the top level took in the last call, if it had to run again.
    top_level_operations: u64,
    /// Whether `data` may be called.
    is_top_level: Rc<Cell<bool>>,
    /// `None` where remembering is of no use.
    answers: Option<Answers<G>>,
}

impl<G: Described> ScriptedBot<G> {
    /// Compiles a bot and runs its top level. It is ready for its first game.
    pub fn load(source: &Source, game: Arc<G>, options: &Options) -> Result<Self, Fault> {
        let sandbox = Sandbox::new(source, options);
        let (context, seeing) = BotContext::new(game, sandbox.clone());
        let is_top_level = Rc::new(Cell::new(true));
        let (has_hidden_state, has_captured, script, start) = sandbox.enter(|| {
            let script = Script::parse(source, &sandbox, |engine| {
                let rules = seeing.game.rules_for_bot(engine);
                functions::register(engine, &context, rules);
                register_data(engine, source, &sandbox, &is_top_level);
            })?;
            let start = find_choose(&script)?;
            script.warn_of_slips("choose", UNUSED_HELP);
            script.run()?;
            Ok::<_, Fault>((script.has_hidden_state(), script.has_captured(), script, start))
        })?;
        is_top_level.set(false);
        let compiled = options.compiles.then(|| CompiledBot::new(&script, &context, &plain_rules(&*seeing.game)));
        let mut bot = Self {
            // Its top level must run for each game. It has been compiled only to find the lines that say why.
            compiled: compiled.filter(|_| !has_hidden_state),
            seeing,
            caller: Caller::new(&script),
            script,
            context,
            memory: Map::new().into(),
            answers: (!has_captured && options.cache.limit() > 0 && options.coverage.is_none())
                .then(|| Answers::new(&options.cache)),
            start,
            is_top_level,
            is_stale: has_hidden_state,
            has_hidden_state,
            is_settled: false,
            top_level_operations: 0,
        };
        // Its first game starts like any other, with no memory to free that it could be credited with.
        bot.begin();
        Ok(bot)
    }

    /// Whether its next decision may depend on its last.
    pub(super) fn remembers(&self) -> bool {
        self.is_stale || !self.has_blank_memory()
    }

    fn has_blank_memory(&self) -> bool {
        self.memory.as_map_ref().is_ok_and(|map| map.is_empty())
    }

    /// Its operations in this game.
    pub(super) fn operations(&self) -> u64 {
        self.script.sandbox.operations()
    }

    fn forget(&mut self, constants_too: bool) {
        // Dropping can take as much stack as running. Nothing is left to do if it fails.
        let _ = self.script.sandbox.enter(|| {
            self.memory = Map::new().into();
            self.caller.clear();
            if constants_too {
                self.script.forget();
            }
            Ok::<_, Fault>(())
        });
        self.is_stale = false;
        self.compiled.iter_mut().for_each(|compiled| compiled.is_overgrown = false);
    }

    /// Runs `choose`, and remembers the answer if it follows from what was read.
    #[inline(never)]
    pub(super) fn call(&mut self, state: &G::State, generator: &mut ChaCha) -> Result<G::Move, BotError> {
        let (was_blank, before) = (self.has_blank_memory(), self.operations());
        self.is_settled = false;
        let (chosen, action, is_compiled) = match self.run_compiled(state, generator) {
            Some(Ok((chosen, action))) => (chosen, action, true),
            outcome => {
                let (chosen, action) = self.interpret(state, generator)?;
                if let (Some(compiled), Some(Err(stop))) = (&self.compiled, outcome) {
                    compiled.note_fallback(stop);
                }
                (chosen, Some(action), false)
            }
        };
        let Trace { has_drawn, has_read_all, has_looked_ahead, ref reads } = *self.context.trace.borrow();
        if has_drawn {
            generator.clone_from(&self.context.generator.borrow());
        }
        self.is_settled = self.has_blank_memory();
        let operations = self.operations() - before - self.top_level_operations;
        if let Some(answers) = &mut self.answers {
            // Listing the moves to look them up would take as long as the compiled call does.
            let is_worth_it = !is_compiled || !reads.contains(&self.context.moves);
            if is_worth_it
                && was_blank
                && self.is_settled
                && !has_drawn
                && !has_read_all
                && !has_looked_ahead
                && !self.script.sandbox.take_printed()
            {
                let action = action.unwrap_or_else(|| self.seeing.game.action(state, chosen));
                answers.add(&self.seeing.at(state), reads, (action, operations), chosen);
            }
            answers.trial.count_miss(is_compiled);
            self.answers.take_if(|answers| answers.trial.has_failed());
        }
        Ok(chosen)
    }

    /// Gives the move, with the action that the script made if it did not take a listed one.
    #[inline]
    fn run_compiled(&mut self, state: &G::State, generator: &ChaCha) -> Option<Outcome<(G::Move, Option<Action>)>> {
        let Self { compiled, seeing, script, memory, .. } = self;
        let game = &*seeing.game;
        let answered = compiled.as_mut()?.choose(&seeing.at(state), generator, memory);
        Some(answered.and_then(|(answer, this, operations)| {
            let answer = match answer {
                Answer::Listed(index) => (game.nth_move(state, index), None),
                Answer::Made(action) => (meant(game, state, &action).map_err(|_| Stop::Unusual)?, Some(action)),
            };
            script.sandbox.spend(operations);
            if let Some(this) = this {
                *memory = this;
            }
            Ok(answer)
        }))
    }

    #[inline(never)]
    fn interpret(&mut self, state: &G::State, generator: &ChaCha) -> Result<(G::Move, Action), Fault> {
        let Self { script, context, seeing, memory, caller, start, is_top_level, .. } = self;
        let sandbox = &script.sandbox;
        let answered = sandbox.enter(|| {
            let before = sandbox.operations();
            if self.has_hidden_state && !std::mem::replace(&mut self.is_stale, true) {
                // Whether or not it has run before, so that the budget does not depend on that.
                is_top_level.set(true);
                script.run()?;
            }
            self.top_level_operations = sandbox.operations() - before;
            is_top_level.set(false);
            sandbox.take_printed();
            context.begin_call();
            context.generator.borrow_mut().clone_from(generator);
            let result = context.lend(&seeing.at(state), |game| caller.call(script, "choose", memory, game));
            let value: Dynamic = script.settle(result, *start)?;
            let Some(returned) = value.read_lock::<ScriptMove>() else {
                let message = format!("`choose` must return a move, not {}", describe(&value));
                return Err(script.fault(*start, message).help(unit_help(&value)));
            };
            let illegal = |message: String| script.fault(returned.made_at.or_else(*start), message);
            Ok((legal(&*seeing.game, state, &returned.action).map_err(illegal)?, returned.action.clone()))
        });
        answered.map_err(|fault| position_notes(&*seeing.game, state).iter().fold(fault, Fault::note))
    }
}

impl<G: Described> Bot<G> for ScriptedBot<G> {
    /// The bot forgets everything, and has its whole budget.
    fn begin(&mut self) {
        if self.remembers() {
            self.forget(self.has_hidden_state);
        }
        self.is_settled = !self.has_hidden_state;
        self.script.sandbox.refill();
    }

    fn choose(&mut self, game: &G, state: &G::State, generator: &mut ChaCha) -> Result<G::Move, BotError> {
        // A call that is not legal here, or that the budget does not cover, must run to give its error.
        if self.is_settled
            && let Some(answers) = &mut self.answers
            && let Some((chosen, operations)) = answers.find(&self.seeing.at(state), game, state)
            && self.script.sandbox.spend(operations)
        {
            return Ok(chosen);
        }
        match self.script.probes().cloned() {
            Some(probes) => probes.counting(|| self.call(state, generator)),
            None => self.call(state, generator),
        }
    }

    fn is_spent(&self) -> bool {
        self.script.sandbox.is_spent()
    }

    fn constants(&self) -> Vec<String> {
        self.script.constant_names().map(str::to_owned).collect()
    }
}

impl<G: Described> Drop for ScriptedBot<G> {
    fn drop(&mut self) {
        self.forget(true);
    }
}

fn find_choose(script: &Script) -> Result<Position, Fault> {
    let help = Some("a bot has a function `fn choose(game) { … }` that returns a move");
    match script.functions_named("choose").min_by_key(|function| function.params.len().abs_diff(1)) {
        Some(function) if function.params.len() == 1 => Ok(function.body.start_position()),
        Some(function) => {
            Err(script.fault(function.body.start_position(), "`choose` must have one parameter").help(help))
        }
        None => {
            let names = script.ast.iter_functions().map(|function| function.name);
            let near =
                dicecup_rules::text::nearest("choose", names).and_then(|name| script.functions_named(name).next());
            let position = near.map_or(Position::NONE, |function| function.body.start_position());
            Err(script.fault(position, "the script has no function `choose`").help(help))
        }
    }
}
