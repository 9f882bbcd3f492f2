//! All that one run of a step did. Players are counted in seats after the mover.

use std::cell::Cell;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::rc::Rc;
use std::sync::Arc;

use dicecup_rules::game::Datum;

use super::template::Template;
use super::throw::Throw;

/// Where the tree keeps what a step has done, once that has been looked up. It is no part of a value.
#[derive(Clone, Default)]
pub struct Root(pub Cell<Option<u32>>);

impl fmt::Debug for Root {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Root")
    }
}

impl PartialEq for Root {
    fn eq(&self, _other: &Self) -> bool {
        true
    }
}

impl Eq for Root {}

impl Hash for Root {
    fn hash<H: Hasher>(&self, _state: &mut H) {}
}

/// A step with its argument.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Call {
    pub step: usize,
    pub argument: Option<Datum>,
    pub root: Root,
}

impl Call {
    pub fn new(step: usize, argument: Option<Datum>) -> Self {
        Self { step, argument, root: Root::default() }
    }

    /// About how much memory it takes.
    pub fn bytes(&self) -> usize {
        size_of::<Self>() + self.argument.as_ref().map_or(0, Datum::bytes)
    }
}

/// A throw, and the step that gets its faces.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Chance {
    pub throw: Throw,
    pub step: usize,
    pub root: Root,
}

/// One option of a question.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Choice {
    /// Its argument is the option's value.
    pub call: Call,
    pub points: Option<i64>,
    pub label: Option<Arc<str>>,
}

impl Choice {
    pub fn value(&self) -> &Datum {
        self.call.argument.as_ref().expect("an option's step gets its value")
    }
}

/// A decision, with at least one option. The prompt's player makes it.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Question {
    pub prompt: Template,
    pub options: Vec<Choice>,
    /// Whether an array's items are typed in their order.
    pub is_ordered: bool,
}

/// Who has won.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Ending {
    /// Whoever has the best score.
    ByScore,
    /// These players.
    Won(Vec<usize>),
    /// All but the mover.
    Lost,
}

impl Ending {
    pub fn won_by(mut players: Vec<usize>) -> Self {
        players.sort_unstable();
        players.dedup();
        Self::Won(players)
    }
}

/// What a step returns.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
#[repr(u64)]
pub enum Next {
    Chance(Chance),
    Ask(Question),
    Call(Call),
    /// The turn goes to this player, or else to the next.
    EndTurn(Option<usize>),
    /// `setup` has returned nothing.
    #[default]
    FirstTurn,
    End(Ending),
}

/// What a step wrote, said and returned.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Effect {
    /// Slots with their new values.
    pub writes: Vec<(usize, Datum)>,
    pub says: Vec<Template>,
    pub next: Next,
}

impl Effect {
    /// A copy that knows no tree.
    pub fn without_roots(&self) -> Self {
        let copy = self.clone();
        match &copy.next {
            Next::Chance(Chance { root, .. }) | Next::Call(Call { root, .. }) => root.0.set(None),
            Next::Ask(question) => question.options.iter().for_each(|option| option.call.root.0.set(None)),
            Next::EndTurn(_) | Next::FirstTurn | Next::End(_) => {}
        }
        copy
    }

    /// About how much memory it takes.
    pub fn bytes(&self) -> usize {
        let option = |choice: &Choice| {
            size_of::<Choice>() + choice.call.bytes() + choice.label.as_ref().map_or(0, |label| label.len())
        };
        let next = match &self.next {
            Next::Chance(chance) => chance.throw.bytes(),
            Next::Ask(question) => question.prompt.bytes() + question.options.iter().map(option).sum::<usize>(),
            Next::Call(call) => call.bytes(),
            Next::EndTurn(_) | Next::FirstTurn | Next::End(_) => 0,
        };
        let writes: usize = self.writes.iter().map(|(_, value)| 2 * value.bytes()).sum();
        size_of::<Self>() + next + writes + self.says.iter().map(Template::bytes).sum::<usize>()
    }
}

/// Why a step runs.
#[derive(Debug, Clone, Copy)]
pub enum Cue<'a> {
    Call(&'a Call),
    /// A throw has settled on these faces.
    Landed(&'a Chance, &'a [u32]),
}

impl Cue<'_> {
    pub fn step(self) -> usize {
        match self {
            Self::Call(call) => call.step,
            Self::Landed(chance, _) => chance.step,
        }
    }

    pub fn argument(self) -> Option<Datum> {
        match self {
            Self::Call(call) => call.argument.clone(),
            Self::Landed(chance, settled) => Some(chance.throw.faces(settled)),
        }
    }
}

/// A step that has just run.
pub struct Run<'a> {
    /// The slots whose earlier values it read, in that order.
    pub reads: &'a [usize],
    pub effect: Rc<Effect>,
    pub operations: u64,
    /// Whether it ran as compiled code.
    pub is_compiled: bool,
    /// Whether it did something that its effect does not hold.
    pub has_printed: bool,
}
