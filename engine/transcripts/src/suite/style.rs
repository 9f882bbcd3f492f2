//! Ways to play at random. Fair dice and random moves seldom give six of a kind or a long turn, so most are lopsided.

use dicecup_games::session::SessionError;
use dicecup_rules::dice::ChaCha;
use dicecup_rules::game::{Die, Need};

use super::play::{Act, Seen, Watched};

/// A line that hardly any question takes.
pub const NONSENSE: &str = "nonsense";
const OTHER_WRONG_LINES: [&str; 4] = ["", "0", "99", "1 1 1 1 1 1 1"];

#[derive(Clone, Copy)]
enum Dice {
    Fair,
    /// The same face in the whole throw.
    Alike,
    /// The same one in every throw.
    Favourite,
    TwoFaces,
    Straight,
    High,
    Low,
}

#[derive(Clone, Copy)]
enum Moves {
    Random,
    First,
    Last,
    MostPoints,
    LeastPoints,
}

/// How to play for a while.
pub struct Style {
    dice: Dice,
    moves: Moves,
    /// In eighths, how often each keeps to its way.
    steadiness: [u32; 2],
    favourite: usize,
    /// Whether it types a wrong line now and then.
    pub errs: bool,
    lines: Vec<String>,
}

fn face_count(die: &Die) -> usize {
    if die.faces.is_empty() { die.sides as usize } else { die.faces.len() }
}

/// The lowest side of one of a die's faces, which is the side that a transcript means by that face's name.
pub fn side_of_face(die: &Die, face: usize) -> u32 {
    let face = face % face_count(die);
    die.faces.get(face).map_or(face as u32 + 1, |face| face.side)
}

impl Style {
    pub fn fair() -> Self {
        Self {
            dice: Dice::Fair,
            moves: Moves::Random,
            steadiness: [0; 2],
            favourite: 0,
            errs: false,
            lines: Vec::new(),
        }
    }

    pub fn any(chance: &mut ChaCha) -> Self {
        let dice = [
            Dice::Fair,
            Dice::Alike,
            Dice::Alike,
            Dice::Favourite,
            Dice::TwoFaces,
            Dice::Straight,
            Dice::High,
            Dice::Low,
        ];
        let moves =
            [Moves::Random, Moves::First, Moves::Last, Moves::MostPoints, Moves::MostPoints, Moves::LeastPoints];
        Self {
            dice: dice[chance.index(dice.len())],
            moves: moves[chance.index(moves.len())],
            steadiness: [(); 2].map(|()| [4, 6, 7, 8][chance.index(4)]),
            favourite: chance.index(1 << 20),
            ..Self::fair()
        }
    }

    /// Takes the next act of a game that is not over.
    pub fn act(
        &mut self,
        watched: &mut Watched,
        chance: &mut ChaCha,
        seen: &mut Seen,
    ) -> (Act, Result<(), SessionError>) {
        if let Need::Move { .. } = watched.need() {
            let act = Act::Line(self.line(watched, chance));
            let taken = watched.take(&act, seen);
            return (act, taken);
        }
        let way = if chance.roll(8) <= self.steadiness[0] { self.dice } else { Dice::Fair };
        let [one, other] = [(); 2].map(|()| chance.index(1 << 20));
        let side = |at: usize, die: &Die| {
            let (faces, nearly_first) = (face_count(die), usize::from(chance.roll(4) == 1));
            let face = match way {
                Dice::Fair => chance.index(faces),
                Dice::Alike => one,
                Dice::Favourite => self.favourite,
                Dice::TwoFaces => [one, other][chance.index(2)],
                Dice::Straight => one % 3 + at,
                Dice::High => faces.saturating_sub(1 + nearly_first),
                Dice::Low => nearly_first,
            };
            side_of_face(die, face)
        };
        watched.throw(side, seen)
    }

    fn line(&mut self, watched: &Watched, chance: &mut ChaCha) -> String {
        let position = watched.position();
        if self.errs && chance.roll(4) == 1 {
            if watched.is_scripted() {
                return NONSENSE.to_owned();
            }
            // A line that was right earlier is wrong in ways of its own, such as a category that has been filled.
            let number = chance.roll(13).to_string();
            let earlier = self.lines.get(chance.index(self.lines.len() + 1)).unwrap_or(&number);
            return [NONSENSE, earlier, &number, OTHER_WRONG_LINES[chance.index(OTHER_WRONG_LINES.len())]]
                [chance.index(4)]
            .to_owned();
        }
        let count = position.move_count();
        let by_points = |sign: i64, chance: &mut ChaCha| {
            let points: Vec<i64> = position.moves().iter().map(|it| sign * it.points).collect();
            let first = chance.index(points.len());
            (first..points.len()).chain(0..first).max_by_key(|&at| points[at]).unwrap_or(0)
        };
        let line =
            position.spell(match if chance.roll(8) <= self.steadiness[1] { self.moves } else { Moves::Random } {
                Moves::Random => chance.index(count),
                Moves::First => 0,
                Moves::Last => count - 1,
                Moves::MostPoints => by_points(1, chance),
                Moves::LeastPoints => by_points(-1, chance),
            });
        self.lines.extend(self.errs.then(|| line.clone()));
        line
    }
}
