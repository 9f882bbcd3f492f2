//! What a bot can see and do in every family, whether Rhai runs it or it is compiled.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use rhai::{Dynamic, Map};

use dicecup_rules::dice::ChaCha;
use dicecup_rules::game::{Action, ActionKind, Datum, Ranking};
use dicecup_script::{Native, Sandbox};

use super::seen::{Seeing, Seen};
use crate::fields::{BotFunction, Described, MOVES, all_properties};

/// What one call of `choose` has depended on.
#[derive(Default)]
pub struct Trace {
    /// Places among the properties, in the order first read.
    pub reads: Vec<usize>,
    /// Whether it has turned `game` into text, which shows all of it.
    pub has_read_all: bool,
    /// Whether it has looked ahead, which depends on all that the rules have.
    pub has_looked_ahead: bool,
    pub has_drawn: bool,
}

type Details = Rc<dyn Fn(&Dynamic) -> Native<Datum>>;

/// A [`BotFunction`] of the game that is being played.
pub enum Function {
    Move(&'static ActionKind),
    MoveOfNumber(&'static ActionKind),
    MoveOfValue(&'static ActionKind, Details),
    Method { name: &'static str, parameters: usize, reads: Vec<usize>, method: usize },
}

/// What one bot's functions share.
pub struct BotContext {
    pub family: &'static str,
    pub ranking: Ranking,
    /// The names of the properties, and the place of [`MOVES`] among them.
    pub properties: Vec<Arc<str>>,
    pub moves: usize,
    pub functions: Vec<Function>,
    pub sandbox: Rc<Sandbox>,
    /// The position, while Rhai runs `choose`.
    pub position: RefCell<Option<Rc<dyn Seen>>>,
    /// A copy of the seat's generator.
    pub generator: RefCell<ChaCha>,
    /// Of the last call.
    pub trace: RefCell<Trace>,
}

impl BotContext {
    pub fn new<G: Described>(game: Arc<G>, sandbox: Rc<Sandbox>) -> (Rc<Self>, Rc<Seeing<G>>) {
        let (properties, mut methods) = (all_properties(&*game), Vec::new());
        let names: Vec<Arc<str>> = properties.iter().map(|property| Arc::clone(&property.name)).collect();
        let place = |name: &&str| names.iter().position(|known| **known == **name).expect("the game has that property");
        let function = |function: BotFunction<G>| match function {
            BotFunction::Move(kind) => Function::Move(kind),
            BotFunction::MoveOfNumber(kind) => Function::MoveOfNumber(kind),
            BotFunction::MoveOfValue(kind, details) => {
                let game = Arc::clone(&game);
                Function::MoveOfValue(kind, Rc::new(move |value| details(&game, value)))
            }
            BotFunction::Method { name, parameters, reads, call } => {
                methods.push(call);
                Function::Method {
                    name,
                    parameters,
                    reads: reads.iter().map(place).collect(),
                    method: methods.len() - 1,
                }
            }
        };
        let context = Self {
            family: G::FAMILY,
            ranking: game.ranking(),
            functions: G::functions().into_iter().map(function).collect(),
            moves: place(&MOVES),
            properties: names,
            sandbox,
            position: RefCell::default(),
            generator: ChaCha::new(0).into(),
            trace: RefCell::default(),
        };
        (context.into(), Seeing { game, properties, methods }.into())
    }

    /// Forgets what the last call depended on.
    #[inline]
    pub fn begin_call(&self) {
        let trace = &mut *self.trace.borrow_mut();
        trace.reads.clear();
        (trace.has_drawn, trace.has_read_all, trace.has_looked_ahead) = (false, false, false);
    }

    /// Notes that what the script is being told depends on this property. Remembered answers rely on it.
    #[inline]
    pub fn depends_on(&self, property: usize) {
        let reads = &mut self.trace.borrow_mut().reads;
        if !reads.contains(&property) {
            reads.push(property);
        }
    }

    /// Notes that the script looks ahead, and gives the sandbox that pays for that.
    pub fn looking_ahead(&self) -> &Sandbox {
        self.trace.borrow_mut().has_looked_ahead = true;
        &self.sandbox
    }

    /// A method of `game`.
    pub fn call(&self, position: &dyn Seen, method: usize, reads: &[usize], arguments: &[Dynamic]) -> Native<i64> {
        for &property in reads {
            self.depends_on(property);
        }
        position.call(method, arguments)
    }

    /// What points are worth to the bot.
    pub fn merit(&self, points: i64) -> i64 {
        if self.ranking == Ranking::Lowest { points.saturating_neg() } else { points }
    }

    /// Draws from the copy of the generator.
    fn draw<T>(&self, draw: impl FnOnce(&mut ChaCha) -> T) -> T {
        self.trace.borrow_mut().has_drawn = true;
        draw(&mut self.generator.borrow_mut())
    }

    pub fn rand(&self, count: i64) -> Native<i64> {
        let sides = u32::try_from(count).ok().filter(|&sides| sides > 0);
        let sides = sides.ok_or_else(|| format!("`rand` needs a number from 1 to {}, not {count}", u32::MAX))?;
        Ok(i64::from(self.draw(|generator| generator.roll(sides))) - 1)
    }

    pub fn playouts(&self, position: &dyn Seen, first: &Action, count: i64) -> Native<Dynamic> {
        let (playouts, mut means) =
            (self.draw(|generator| position.playouts(first, count, generator, &self.sandbox))?, Map::new());
        means.insert("win".into(), playouts.mean_win().into());
        means.insert("score".into(), playouts.mean_score().into());
        Ok(means.into())
    }
}
