//! What each picture is drawn from.

use std::borrow::Cow;

use dicecup_games::sketch::{Choice, Picture, ShownDie};

use crate::board::app::GameView;
use crate::board::frames::{Ask, Frame};

/// A frame as it is to be seen at this instant.
pub struct Shot<'a> {
    pub frame: Cow<'a, Frame>,
    pub view: &'a GameView,
    pub names: &'a [String],
    /// Whether a person is choosing, so that there is a cursor.
    pub is_asked: bool,
}

/// Some other face, so that a die is seen to roll. A word just blinks.
fn tumbling(die: &ShownDie, position: usize, tumble: usize) -> ShownDie {
    let face = match die.face.parse::<usize>() {
        _ if die.is_held => die.face.clone(),
        Ok(face) => ((face % 6 + position * 5 + tumble * (position % 2 * 4 + 1)) % 6 + 1).to_string(),
        Err(_) => " ".repeat(die.face.chars().count()),
    };
    ShownDie { face, symbol: die.symbol.as_ref().map(|symbol| " ".repeat(symbol.chars().count())), ..die.clone() }
}

impl<'a> Shot<'a> {
    pub fn of(view: &'a GameView) -> Self {
        let (frame, names) = (view.frame(), &view.history().names);
        let (Some(tumble), Some(before)) = (
            view.tumble,
            view.shown.checked_sub(1).map(|at| &view.frames[at]).filter(|it| !matches!(it.ask, Ask::Keyboard)),
        ) else {
            return Self { frame: Cow::Borrowed(frame), view, names, is_asked: view.asks_person() };
        };
        // Nothing that follows from the dice is shown before they are.
        let frame = Frame {
            dice: frame.dice.iter().enumerate().map(|(position, die)| tumbling(die, position, tumble)).collect(),
            seat: frame.seat,
            ask: Ask::Nothing,
            prompt: String::new(),
            choices: Vec::new(),
            ..Frame::clone(before)
        };
        Self { frame: Cow::Owned(frame), view, names, is_asked: false }
    }

    /// The choice under the cursor, if there is one.
    pub fn chosen(&self) -> Option<&Choice> {
        self.frame.choices.get(self.view.cursor).filter(|_| self.is_asked)
    }

    /// Whether the option under the cursor takes the die at `index`, in an own game whose options are all some of the dice.
    pub fn takes_die(&self, index: usize) -> bool {
        let places = |choice: &Choice| {
            choice.line.split(' ').try_fold(Vec::new(), |mut places, face| {
                let dice = &self.frame.dice;
                places.push((0..dice.len()).find(|at| dice[*at].face == face && !places.contains(at))?);
                Some(places)
            })
        };
        matches!(self.frame.picture, Picture::Script(_))
            && self.chosen().and_then(places).is_some_and(|places| places.contains(&index))
            && self.frame.choices.iter().all(|choice| places(choice).is_some())
    }

    /// The seat whose turn is shown, until the game is over.
    pub fn mover(&self) -> Option<usize> {
        Some(self.frame.seat).filter(|_| !matches!(self.frame.ask, Ask::Over { .. }))
    }
}
