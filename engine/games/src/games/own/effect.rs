//! All that one run of a step did. Players are counted in seats after the mover.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;

use dicecup_rules::game::{Datum, Note, Uncompared};

use super::template::Template;
use super::throw::Throw;

/// Where the tree keeps what a step has done, once that has been looked up. It is no part of a value.
pub type Root = Uncompared<Cell<Option<u32>>>;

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
    /// These players, if any.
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
    /// At least one. All are answered unseen, and then the step of their options gets the answers.
    AskEach(Vec<Question>),
    Call(Call),
    /// The turn goes to this player, or else to the next.
    EndTurn(Option<usize>),
    /// `setup` has returned nothing.
    #[default]
    FirstTurn,
    End(Ending),
}

impl Next {
    /// What it asks.
    #[inline]
    pub fn questions(&self) -> &[Question] {
        match self {
            Self::Ask(question) => std::slice::from_ref(question),
            Self::AskEach(questions) => questions,
            _ => &[],
        }
    }

    /// Asks each of these players, which are none at all for a step that then gets no answers.
    pub fn ask_each(questions: Vec<Question>, step: usize) -> Self {
        if questions.is_empty() {
            Self::Call(Call::new(step, Some(Datum::List([].into()))))
        } else {
            Self::AskEach(questions)
        }
    }
}

/// What a step wrote, said and returned.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Effect {
    /// Slots with their new values.
    pub writes: Vec<(usize, Datum)>,
    pub says: Vec<Template>,
    pub next: Next,
    /// The only players who see the result of that throw or question, unless all do.
    pub seen_by: Option<Arc<[usize]>>,
    pub notes: Vec<Note>,
}

impl Effect {
    /// A copy that knows no tree.
    pub fn without_roots(&self) -> Self {
        let copy = self.clone();
        match &copy.next {
            Next::Chance(Chance { root, .. }) | Next::Call(Call { root, .. }) => root.0.set(None),
            next => next.questions().iter().flat_map(|it| &it.options).for_each(|option| option.call.root.0.set(None)),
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
            Next::Call(call) => call.bytes(),
            next => {
                next.questions().iter().map(|it| it.prompt.bytes() + it.options.iter().map(option).sum::<usize>()).sum()
            }
        };
        let writes: usize = self.writes.iter().map(|(_, value)| 2 * value.bytes()).sum();
        size_of::<Self>()
            + next
            + writes
            + self.notes.len() * 4 * size_of::<Note>()
            + self.says.iter().map(Template::bytes).sum::<usize>()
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
