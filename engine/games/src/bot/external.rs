//! A bot that is another program: it is sent a line of JSON for each decision, and answers with a move's index.

use std::cell::RefCell;
use std::fmt::Debug;
use std::rc::{Rc, Weak};
use std::sync::{Arc, Mutex, PoisonError};

use rhai::Dynamic;
use serde_json::{Value, json};

use dicecup_rules::dice::ChaCha;
use dicecup_rules::game::{Ranking, Reading};
use dicecup_rules::text::quoted;
use dicecup_script::Plain;

use super::{Bot, BotError};
use crate::fields::{Described, MOVES, Property, all_properties, plain_rules, view, with_position_notes};

/// A program that has been started. Errors are the end of a sentence about it.
pub trait Conversation: Send {
    /// Sends a line, and gives the line that comes back.
    fn ask(&mut self, line: String) -> Result<String, String>;
}

/// The means to start a program.
pub trait Launcher: Debug + Send + Sync {
    /// Starts one copy.
    fn start(&self) -> Result<Box<dyn Conversation>, String>;
}

struct Started {
    /// `None` once it has failed, since its next answer might belong to the last question.
    conversation: Option<Box<dyn Conversation>>,
    game_number: u64,
}

/// A program with its copies, of which each thread uses one for all seats, unless the game has secrets.
pub struct Program {
    launcher: Box<dyn Launcher>,
    /// The names under which a move may have its details.
    move_properties: Vec<&'static str>,
    idle: Mutex<Vec<Started>>,
}

impl Debug for Program {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.launcher.fmt(f)
    }
}

/// A copy that one thread is using. It then goes on to whichever thread needs one next.
struct Loan {
    program: Arc<Program>,
    copy: RefCell<Started>,
}

thread_local! {
    static LOANS: RefCell<Vec<Weak<Loan>>> = const { RefCell::new(Vec::new()) };
}

impl Drop for Loan {
    fn drop(&mut self) {
        let copy = self.copy.get_mut();
        let copy = Started { conversation: copy.conversation.take(), ..*copy };
        self.program.idle.lock().unwrap_or_else(PoisonError::into_inner).push(copy);
    }
}

impl Program {
    /// Starts nothing yet.
    pub fn new(launcher: Box<dyn Launcher>, move_properties: Vec<&'static str>) -> Self {
        Self { launcher, move_properties, idle: Mutex::default() }
    }

    /// Ends the copies that no thread is using, as dropping it would.
    pub fn dismiss(&self) {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner).clear();
    }

    /// A copy that sat in two seats would see the secrets of both.
    fn lend(self: &Arc<Self>, is_shared: bool) -> Rc<Loan> {
        LOANS.with_borrow_mut(|loans| {
            loans.retain(|loan| loan.strong_count() > 0);
            let known =
                loans.iter().filter_map(Weak::upgrade).find(|loan| is_shared && Arc::ptr_eq(&loan.program, self));
            known.unwrap_or_else(|| {
                let idle = self.idle.lock().unwrap_or_else(PoisonError::into_inner).pop();
                let copy = idle.unwrap_or(Started { conversation: None, game_number: 0 }).into();
                let loan = Rc::new(Loan { program: Arc::clone(self), copy });
                loans.push(Rc::downgrade(&loan));
                loan
            })
        })
    }
}

impl Loan {
    fn take_conversation(&self) -> Result<Box<dyn Conversation>, String> {
        self.copy.borrow_mut().conversation.take().map_or_else(|| self.program.launcher.start(), Ok)
    }
}

/// One seat's bot.
pub struct ExternalBot<G: Described> {
    loan: Rc<Loan>,
    properties: Vec<Property<G>>,
    rules: Value,
}

impl<G: Described> ExternalBot<G> {
    /// Starts the program, unless this thread has a copy.
    pub fn new(program: &Arc<Program>, game: &G) -> Result<Self, BotError> {
        let loan = program.lend(!game.has_secrets());
        let conversation = loan.take_conversation().map_err(BotError::Program)?;
        loan.copy.borrow_mut().conversation = Some(conversation);
        Ok(Self { loan, properties: all_properties(game), rules: to_json(&plain_rules(game).into()) })
    }

    fn question(&self, game: &G, state: &G::State) -> String {
        let number = self.loan.copy.borrow().game_number;
        // A game's own field takes the place of a key of its name. No field's name has a hyphen.
        let mut line = json!({"game": number, "game-number": number, "family": G::FAMILY, "rules": self.rules});
        for Reading { name, value, .. } in view(game, &self.properties, state, game.seat_to_move(state)).properties {
            line[&*name] = to_json(&value.to_dynamic());
        }
        let describe = |listed: G::Move| {
            let (action, points) = (game.action(state, listed), game.move_points(state, listed));
            let merit = if game.ranking() == Ranking::Lowest { points.saturating_neg() } else { points };
            let mut entry =
                json!({"move": action.to_string(), "kind": action.kind.name, "points": points, "merit": merit});
            for &name in &self.loan.program.move_properties {
                let details = action.argument.as_ref().filter(|_| action.kind.property == Some(name));
                entry[name] = details.map_or(Value::Null, |details| to_json(&details.to_dynamic()));
            }
            entry
        };
        line[MOVES] = game.moves(state).map(describe).collect();
        line.to_string()
    }

    fn ask(&self, game: &G, state: &G::State) -> Result<G::Move, String> {
        let mut conversation = self.loan.take_conversation()?;
        let (answer, count) = (conversation.ask(self.question(game, state))?, game.move_count(state));
        let Some(index) =
            answer.trim().trim_start_matches('\u{feff}').parse().ok().filter(|&index: &usize| index < count)
        else {
            return Err(format!(
                "it answered {}, where a move's index from 0 to {} was wanted; anything else belongs on stderr",
                quoted(answer.trim()),
                count - 1
            ));
        };
        self.loan.copy.borrow_mut().conversation = Some(conversation);
        Ok(game.nth_move(state, index))
    }
}

impl<G: Described> Bot<G> for ExternalBot<G> {
    fn begin(&mut self) {
        self.loan.copy.borrow_mut().game_number += 1;
    }

    fn choose(&mut self, game: &G, state: &G::State, _generator: &mut ChaCha) -> Result<G::Move, BotError> {
        self.ask(game, state).map_err(|message| BotError::Program(with_position_notes(&message, game, state)))
    }
}

fn to_json(value: &Dynamic) -> Value {
    if let Ok(items) = value.as_array_ref() {
        items.iter().map(to_json).collect()
    } else if let Ok(map) = value.as_map_ref() {
        map.iter().map(|(key, item)| (key.as_str(), to_json(item))).collect()
    } else {
        let scalar = value.as_int().map(Value::from).or_else(|_| value.as_bool().map(Value::from));
        scalar.unwrap_or_else(|_| value.to_string().into())
    }
}
