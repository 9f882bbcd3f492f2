//! Turns the steps that a session reports into frames: one for each moment that a player should see.

use std::sync::Arc;

use dicecup_games::position::SavedPosition;
use dicecup_games::session::{MadeMove, StepReport};
use dicecup_games::sketch::{Card, Choice, Deed, Line, Picture, ShownDie, Tableau, Tone};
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
    /// The person in this frame's seat, who is to have the screen next. Only what everybody knows is shown.
    Keyboard,
    Over {
        winners: Vec<usize>,
    },
}

/// A script's picture.
#[derive(Clone)]
pub enum Screen {
    /// Its `screen` is asked for this position, once the size is known.
    Live(SavedPosition),
    Drawn(Arc<[Line]>),
}

/// One moment of a game.
#[derive(Clone, Default)]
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
    /// What a script draws in the picture's place.
    pub screen: Option<Screen>,
    /// In a game with secrets, what the viewer has seen lately, each line with whose it is.
    pub log: Option<Vec<(usize, Arc<str>)>>,
    /// How many lines of that are new.
    pub news: usize,
    /// Whose view it is.
    pub viewer: usize,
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

    fn show(&mut self, Tableau { deeds, dice, is_throw, picture, painted, log, .. }: Tableau) {
        for Deed { seat, opening, separator, text, tone } in deeds {
            let (turn, text) = (&mut self.deeds[seat], printable(&text));
            let whole =
                if turn.is_open { format!("{}{separator}{text}", turn.text) } else { format!("{opening}{text}") };
            let start = whole.char_indices().rev().nth(TURN_CHARS).map_or(0, |(at, _)| at);
            *turn = LatestTurn { text: whole[start..].into(), tone, is_open: true };
        }
        let last = self.log.as_ref().and_then(|log| log.last());
        self.news = log
            .iter()
            .flatten()
            .rev()
            .take_while(|line| last.is_none_or(|last| !Arc::ptr_eq(&last.1, &line.1)))
            .count();
        (self.dice, self.is_throw, self.picture, self.log) = (dice, is_throw, picture, log);
        if !matches!(self.screen, Some(Screen::Live(_))) {
            self.screen = painted.map(Screen::Drawn);
        }
    }

    fn list_fields(&mut self, view: &View, is_drawn: bool) {
        let listed = |Reading { name, value, .. }: &Reading| {
            (name.replace('_', " "), shortened(&value.typed(), FIELD_CHARS).into_owned())
        };
        self.fields = view.fields().filter(|field| !is_drawn && !self.picture.shows(field)).map(listed).collect();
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
    /// Whether people must not see each other's views.
    pub passes_keyboard: bool,
    has_begun: bool,
    pub history: History,
}

impl Follower {
    pub fn new(origin: Arc<Transcript>, names: Vec<String>, passes_keyboard: bool) -> Self {
        let frame = Frame { deeds: vec![LatestTurn::default(); names.len()], ..Frame::default() };
        Self {
            frame,
            passes_keyboard,
            has_begun: false,
            history: History { origin, names, moves: Vec::new(), positions: Vec::new() },
        }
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
        frame.screen = position.clone().filter(|_| sketch.has_screen).map(Screen::Live);
        self.history.positions.extend(position.filter(|_| matches!(view.need, Need::Move { .. })));
        let is_first = !std::mem::replace(&mut self.has_begun, true);
        if std::mem::replace(&mut frame.viewer, view.seat) != view.seat || is_first {
            let (seat, round, scores, moves, turns) =
                (view.seat, view.round, view.scores.clone(), self.history.moves.len(), frame.turns);
            let cover = Frame {
                ask: Ask::Keyboard,
                seat,
                viewer: seat,
                round,
                scores,
                moves,
                turns,
                log: Some(sketch.now.public_log.clone()),
                ..Frame::default()
            };
            frames.extend(self.passes_keyboard.then(|| Arc::new(cover)));
            frame.fields.retain(|_| !self.passes_keyboard);
        }
        (frame.moves, frame.rounds) = (self.history.moves.len(), sketch.rounds);
        frame.scores.clone_from(&view.scores);
        if let Some(tableau) = sketch.turn_end {
            frame.show(tableau);
            frames.push(Arc::new(frame.clone()));
            frame.deeds.iter_mut().for_each(|turn| turn.is_open = false);
            frame.turns += 1;
        }
        frame.show(sketch.now);
        frame.list_fields(&view, sketch.is_drawn);
        (frame.round, frame.seat) = (view.round, if let Need::Move { seat } = view.need { seat } else { view.turn });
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
