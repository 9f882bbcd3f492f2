//! Turns the steps that a session reports into frames: one for each moment that a player should see.

use std::sync::Arc;

use dicecup_games::position::SavedPosition;
use dicecup_games::session::{MadeMove, StepReport};
use dicecup_games::sketch::{Card, Choice, Deed, Picture, ShownDie, Tableau, Tone};
use dicecup_rules::game::{Need, Reading, View};
use dicecup_rules::text::{printable, shortened};
use dicecup_transcripts::transcript::Transcript;

/// Characters that are kept of what a player did in one turn.
const TURN_CHARS: usize = 240;
/// Characters of a field that a frame keeps, which is more than a screen shows.
const FIELD_CHARS: usize = 100;

/// What a player did in their latest turn.
#[derive(Debug, Clone, Default)]
pub struct LatestTurn {
    pub text: Arc<str>,
    pub tone: Tone,
    /// Whether that turn is still going on.
    pub is_open: bool,
}

/// What a moment waits for.
#[derive(Debug, Clone, Default)]
pub enum Ask {
    /// Nothing: it is only there to be seen.
    #[default]
    Nothing,
    Move,
    /// What real dice show.
    Throw,
    Over {
        winners: Vec<usize>,
    },
}

/// One moment of a game.
#[derive(Debug, Clone, Default)]
pub struct Frame {
    pub round: u32,
    pub rounds: Option<u32>,
    /// Who must move, or whose deed is shown.
    pub seat: usize,
    /// By seat.
    pub scores: Vec<i64>,
    /// By seat.
    pub deeds: Vec<LatestTurn>,
    pub dice: Vec<ShownDie>,
    /// Whether the dice have just landed.
    pub is_throw: bool,
    pub picture: Picture,
    /// The names and values of the view's fields that the picture does not show.
    pub fields: Vec<(String, String)>,
    pub ask: Ask,
    pub prompt: String,
    pub choices: Vec<Choice>,
    /// How many moves came before it.
    pub moves: usize,
    /// How many turns have ended before it.
    pub turns: usize,
}

impl Frame {
    /// Whether dice can be held and the others rolled again.
    pub fn can_hold(&self) -> bool {
        matches!((&self.ask, &self.picture), (Ask::Move, Picture::Card(Card { rolls_left: 1.., .. })))
    }

    fn show(&mut self, Tableau { deeds, dice, is_throw, picture }: Tableau) {
        for Deed { seat, opening, separator, text, tone } in deeds {
            let (turn, text) = (&mut self.deeds[seat], printable(&text));
            let whole =
                if turn.is_open { format!("{}{separator}{text}", turn.text) } else { format!("{opening}{text}") };
            let start = whole.char_indices().rev().nth(TURN_CHARS).map_or(0, |(at, _)| at);
            *turn = LatestTurn { text: whole[start..].into(), tone, is_open: true };
        }
        (self.dice, self.is_throw, self.picture) = (dice, is_throw, picture);
    }

    fn list_fields(&mut self, view: &View) {
        let listed = |Reading { name, value, .. }: &Reading| {
            (name.replace('_', " "), shortened(&value.typed(), FIELD_CHARS).into_owned())
        };
        self.fields = view.fields().filter(|field| !self.picture.shows(field)).map(listed).collect();
    }
}

/// The decisions of one game, which any thread can value.
#[derive(Clone)]
pub struct History {
    /// Its rules, and any position that it began from.
    pub origin: Arc<Transcript>,
    /// By seat, as the board shows them.
    pub names: Vec<String>,
    pub moves: Vec<MadeMove>,
    /// The position before each of those, and then any that waits for a move.
    pub positions: Vec<SavedPosition>,
}

/// Follows one game from step to step.
pub struct Follower {
    frame: Frame,
    pub history: History,
}

impl Follower {
    pub fn new(origin: Arc<Transcript>, names: Vec<String>) -> Self {
        let frame = Frame { deeds: vec![LatestTurn::default(); names.len()], ..Frame::default() };
        Self { frame, history: History { origin, names, moves: Vec::new(), positions: Vec::new() } }
    }

    /// The frames of the next steps. The last one says what the game waits for.
    pub fn follow(&mut self, steps: Vec<StepReport>) -> Vec<Arc<Frame>> {
        let (mut frames, count) = (Vec::new(), steps.len());
        for (step, number) in steps.into_iter().zip(1..) {
            self.take(step, number == count, &mut frames);
        }
        frames
    }

    fn take(&mut self, step: StepReport, is_last: bool, frames: &mut Vec<Arc<Frame>>) {
        let (StepReport { made, view, sketch, position, throw_prompt }, frame) = (step, &mut self.frame);
        self.history.moves.extend(made);
        self.history.positions.extend(position);
        (frame.moves, frame.rounds) = (self.history.moves.len(), sketch.rounds);
        frame.scores.clone_from(&view.scores);
        if let Some(tableau) = sketch.turn_end {
            frame.show(tableau);
            frames.push(Arc::new(frame.clone()));
            frame.deeds.iter_mut().for_each(|turn| turn.is_open = false);
            frame.turns += 1;
        }
        frame.show(sketch.now);
        frame.list_fields(&view);
        (frame.round, frame.seat) = (view.round, view.seat);
        let (ask, prompt) = match view.need {
            Need::Roll { .. } if is_last => (Ask::Throw, throw_prompt.unwrap_or_default().trim().to_owned()),
            Need::Roll { .. } => (Ask::Nothing, sketch.prompt),
            Need::Move { .. } => (Ask::Move, sketch.prompt),
            Need::Over => (Ask::Over { winners: view.winners }, sketch.prompt),
        };
        if sketch.is_worth_seeing || !matches!(ask, Ask::Nothing) {
            frames.push(Arc::new(Frame { ask, prompt, choices: sketch.choices, ..frame.clone() }));
        }
    }
}
