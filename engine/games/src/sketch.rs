//! What the full-screen board shows of a step besides the view, as plain values that any thread can draw.

use std::sync::Arc;

use dicecup_rules::dialogue::{Narrated, Scene};
use dicecup_rules::game::{PlayError, Reading};

pub use crate::paint::{Colour, Line, Paint, Span};

/// What has just been done at a table.
#[derive(Debug, Clone, Copy)]
pub enum Taken<'a> {
    /// Nothing: the game has begun.
    Start,
    /// A die has shown this side.
    Roll(u32),
    /// A player has typed a move.
    Move {
        /// Who.
        seat: usize,
        /// What.
        line: &'a str,
    },
}

/// A step, with the position after it.
pub struct Stepped<'a, G: Narrated> {
    /// The position.
    pub scene: Scene<'a, G>,
    /// What the dialogue remembers.
    pub narrator: &'a G::Narrator,
    /// The step.
    pub taken: Taken<'a>,
    /// What it brought about.
    pub events: &'a [G::Event],
}

/// A game that the board can show.
pub trait Sketched: Narrated {
    /// What is remembered from one step to the next.
    type Sketcher: Default;

    /// Its script's picture of a position from one seat, for so many columns and rows, if a sketch says that it has one.
    fn screen(
        &self,
        _state: &Self::State,
        _seat: usize,
        _names: &[String],
        _size: [usize; 2],
    ) -> Result<Vec<Line>, PlayError> {
        Ok(Vec::new())
    }

    /// Sketches a step. Without a picture of its own, a game is played by its listed moves.
    fn sketch(_sketcher: &mut Self::Sketcher, step: &Stepped<Self>) -> Sketch {
        let Scene { game, state, .. } = step.scene;
        let choice = |line: String| Choice { label: line.clone(), line, ..Choice::default() };
        Sketch {
            choices: game.moves(state).map(|listed| choice(game.spell(state, listed))).collect(),
            ..Sketch::default()
        }
    }
}

/// One step.
#[derive(Debug, Clone, Default)]
pub struct Sketch {
    /// The table as a turn ended, if one did.
    pub turn_end: Option<Tableau>,
    /// The table as it now stands.
    pub now: Tableau,
    /// Whether that is worth seeing even if nobody is asked anything.
    pub is_worth_seeing: bool,
    /// How many rounds there are, if that is fixed.
    pub rounds: Option<u32>,
    /// The question, if a move is needed.
    pub prompt: String,
    /// The moves that are offered.
    pub choices: Vec<Choice>,
    /// Whether [`Sketched::screen`] draws it.
    pub has_screen: bool,
    /// Whether a script draws it in any way, so that its fields are not listed.
    pub is_drawn: bool,
}

/// The table at one moment.
#[derive(Debug, Clone, Default)]
pub struct Tableau {
    /// What players have done since the last.
    pub deeds: Vec<Deed>,
    /// The dice.
    pub dice: Vec<ShownDie>,
    /// Whether they have just landed.
    pub is_throw: bool,
    /// The rest.
    pub picture: Picture,
    /// A script's `board` in its colours, if it has any.
    pub painted: Option<Arc<[Line]>>,
    /// In a game with secrets, the latest that the viewer has seen, each with whose it is. It stands for the deeds.
    pub log: Option<Vec<(usize, Arc<str>)>>,
    /// The same of what everybody has seen.
    pub public_log: Vec<(usize, Arc<str>)>,
}

/// Whether something went well.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Tone {
    /// Neither.
    #[default]
    Plain,
    /// It did.
    Good,
    /// It did not.
    Bad,
}

/// A few words to add to what a player has done in this turn.
#[derive(Debug, Clone)]
pub struct Deed {
    /// Who.
    pub seat: usize,
    /// What comes before the text if it is the turn's first.
    pub opening: &'static str,
    /// What does otherwise.
    pub separator: &'static str,
    /// The words.
    pub text: String,
    /// How it went.
    pub tone: Tone,
}

impl Deed {
    /// One without an opening.
    pub fn new(seat: usize, separator: &'static str, text: String, tone: Tone) -> Self {
        Self { seat, opening: "", separator, text, tone }
    }
}

/// A die on the table.
#[derive(Debug, Clone, Default)]
pub struct ShownDie {
    /// Empty while it is in the air.
    pub face: String,
    /// Its name, where the dice differ.
    pub kind: String,
    /// Whether it stays while the others are rolled.
    pub is_held: bool,
    /// What is drawn in the place of its face, if anything.
    pub symbol: Option<String>,
    /// Its colour.
    pub paint: Paint,
}

impl ShownDie {
    /// A plain die.
    pub fn showing(face: &impl ToString) -> Self {
        Self { face: face.to_string(), ..Self::default() }
    }
}

/// A move that the board offers.
#[derive(Debug, Clone, Default)]
pub struct Choice {
    /// What is typed for it.
    pub line: String,
    /// What it is called.
    pub label: String,
    /// The words beside that.
    pub note: String,
    /// What it is worth, if that is shown.
    pub points: Option<i64>,
    /// Its category, or the index of its set of tiles.
    pub target: usize,
    /// The key that makes it at once. Without one, it is picked with the cursor.
    pub key: Option<char>,
    /// What to ask before it is made.
    pub caution: Option<String>,
}

/// One player's column on a scorecard.
#[derive(Debug, Clone)]
pub struct Column {
    /// By category; `None` while it is open.
    pub points: Vec<Option<u16>>,
    /// The category that was filled last.
    pub latest: Option<usize>,
    /// The upper subtotal.
    pub upper: u32,
    /// Whether that can still earn the bonus.
    pub can_reach_bonus: bool,
    /// The bonuses for further Yahtzees.
    pub further_bonus: u32,
}

/// Everyone's scorecard.
#[derive(Debug, Clone)]
pub struct Card {
    /// Their names.
    pub categories: Arc<[String]>,
    /// How many of them are upper ones.
    pub upper: usize,
    /// The subtotal that earns the upper bonus, and that bonus, if there is one.
    pub bonus: Option<(u32, u32)>,
    /// Whether further Yahtzees earn one.
    pub has_further_bonus: bool,
    /// By seat.
    pub columns: Vec<Arc<Column>>,
    /// In this turn.
    pub rolls_left: u32,
}

/// What differs from one family of games to the next.
#[derive(Debug, Clone)]
pub enum Picture {
    /// A scorecard.
    Card(Card),
    /// Tiles. Each set of open ones is a bit for each tile.
    Tiles {
        /// How many a board has.
        count: u32,
        /// Those that are in play.
        open: usize,
        /// By seat, where each player keeps a board.
        boards: Vec<usize>,
    },
    /// A race to a score.
    Race {
        /// That score.
        target: u32,
        /// The points of this turn.
        at_risk: u32,
        /// Whether players may hold.
        can_bank: bool,
    },
    /// What a script has drawn, if anything.
    Script(Arc<str>),
}

impl Default for Picture {
    fn default() -> Self {
        Self::Script(Arc::default())
    }
}

impl Picture {
    /// Whether it shows a field of the view. The board lists all others.
    pub fn shows(&self, field: &Reading) -> bool {
        match self {
            Self::Card(_) => ["rolls_left", "upper", "open"].contains(&&*field.name),
            Self::Tiles { .. } => *field.name == *"open",
            Self::Race { .. } => *field.name == *"turn_points",
            Self::Script(_) => false,
        }
    }
}
