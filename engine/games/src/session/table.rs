//! One game in words: a position, its dialogue, and a report of each step for whoever wants one.

use std::rc::Rc;

use dicecup_rules::dialogue::wording::{not_a_face, refusal, too_many_faces};
use dicecup_rules::dialogue::{Awaited, Printed, Role, Sentence};
use dicecup_rules::game::{Action, Need, PlayError, Rewording, Seats, View};

use super::{Detail, SessionError};
use crate::definition::{Dialogue, Instance};
use crate::fields::GivenPosition;
use crate::position::{Position, SavedPosition, Step, Telling};
use crate::sketch::{Sketch, Taken};

/// A move that was made.
#[derive(Debug, Clone)]
pub struct MadeMove {
    /// By whom.
    pub seat: usize,
    /// Its place among the position's moves.
    pub index: usize,
    /// As it was typed.
    pub line: String,
}

/// One step of a game, or its start.
pub struct StepReport {
    /// The move, if it was one.
    pub made: Option<MadeMove>,
    /// What is seen after it, by whoever is to move. With secrets or a `screen`, it is by the person who was last asked,
    /// or else the first, if there is one.
    pub view: View,
    /// What the board shows besides.
    pub sketch: Sketch,
    /// The position, if a move is needed in it or the script draws it.
    pub position: Option<SavedPosition>,
    /// What a person with real dice would be asked, if a roll is needed.
    pub throw_prompt: Option<String>,
}

/// Why a line made no move.
#[derive(Debug)]
pub(super) enum Unplayed {
    /// It is a wrong input, which changed nothing.
    Refused(Sentence),
    /// The rules failed on it.
    Failed(PlayError),
}

/// A game in progress. A move is a line as it is typed.
pub struct Table {
    position: Box<dyn Position>,
    dialogue: Box<dyn Dialogue>,
    names: Rc<[String]>,
    words: Rewording,
    telling: Telling,
    /// The names that the steps are reported in, if they are reported.
    shown_names: Option<Vec<String>>,
    pub(super) reports: Vec<StepReport>,
    people: Seats,
    /// The person whom the reports are for, if there is one.
    viewer: Option<usize>,
    has_secrets: bool,
    may_undo: bool,
}

/// Whose eyes a dialogue is for: where only bots play, it shows everything.
fn audience(people: Seats) -> Seats {
    if people == Seats::NONE { Seats::ALL } else { people }
}

impl Table {
    /// Starts a game, and prints its opening.
    pub(super) fn new(
        game: &dyn Instance,
        [names, shown_names]: [Vec<String>; 2],
        people: Seats,
        given: Option<&GivenPosition>,
        detail: Detail,
        out: &mut Printed,
    ) -> Result<Self, SessionError> {
        let telling = if matches!(detail, Detail::Prompts) { Telling::Silent } else { Telling::Told };
        let position = match given {
            Some(given) => game.given_position(given, names.len(), telling)?,
            None => game.first_position(names.len(), telling)?,
        };
        position.rules().check_invariants(&*position)?;
        let (dialogue, words) =
            (game.dialogue(&*position, names.clone(), audience(people), out), game.rewording().clone());
        let (shown_names, viewer) = (
            matches!(detail, Detail::Steps(_)).then_some(shown_names),
            (0..names.len()).find(|&seat| people.has(seat)),
        );
        let (names, reports, has_secrets) = (names.into(), Vec::new(), game.has_secrets());
        let may_undo = !has_secrets;
        let mut table = Self {
            position,
            dialogue,
            names,
            words,
            telling,
            shown_names,
            reports,
            people,
            viewer,
            has_secrets,
            may_undo,
        };
        table.report(Taken::Start, None);
        table.take_forced_moves(out)?;
        Ok(table)
    }

    /// The same for people who need no session: their dice and lines are given straight to the table.
    pub fn of_people(game: &dyn Instance, names: Vec<String>, out: &mut Printed) -> Result<Self, SessionError> {
        let people = (0..names.len()).collect();
        Self::new(game, [names, Vec::new()], people, None, Detail::Lines, out)
    }

    /// A copy that goes on by itself, and reports no steps.
    pub fn fork(&self, telling: Telling) -> Self {
        let (position, dialogue, names) = (self.position.fork(), self.dialogue.fork(), Rc::clone(&self.names));
        Self {
            position,
            dialogue,
            names,
            words: self.words.clone(),
            telling,
            shown_names: None,
            reports: Vec::new(),
            ..*self
        }
    }

    /// Whether the last move that a person typed may be taken back. With secrets, not once more has been revealed.
    pub fn may_undo(&self) -> bool {
        self.may_undo
    }

    /// Whether the dialogue shows the question that is asked.
    fn shows_question(&self) -> bool {
        !self.has_secrets || !matches!(self.position.need(), Need::Move { seat } if !audience(self.people).has(seat))
    }

    /// The position.
    pub fn position(&self) -> &dyn Position {
        &*self.position
    }

    /// By seat.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// The place of the move that a line means, if a move is needed and it means one.
    pub fn read(&self, line: &str) -> Option<usize> {
        matches!(self.position.need(), Need::Move { .. }).then(|| self.dialogue.read(&*self.position, line).ok())?
    }

    /// That move as a bot knows it.
    pub fn action(&self, line: &str) -> Option<Action> {
        self.read(line).map(|index| self.position.moves().swap_remove(index).action)
    }

    /// Lines that could be typed now.
    pub fn completions(&self) -> Vec<String> {
        self.awaited(&*self.position).map_or_else(|| self.dialogue.completions(&*self.position), Awaited::completions)
    }

    /// What can be typed now, in words.
    pub(super) fn help(&self) -> Sentence {
        self.awaited(&*self.position).map_or_else(|| self.dialogue.help(&*self.position), |awaited| awaited.help())
    }

    /// The sides that a line gives for some or all of the throw that is needed, or why it gives none.
    pub fn read_throw(&self, line: &str) -> Result<Vec<u32>, Sentence> {
        let (mut words, mut position, mut thrown) = (Awaited::words(line), self.position.fork(), Vec::new());
        while let Some(awaited) = self.awaited(&*position).filter(|_| !words.is_empty()) {
            let side = awaited.take_side(&mut words).ok_or_else(|| refusal(not_a_face(), awaited.help()))?;
            // A die of one side, such as the last item in a bag, lands without being supplied.
            thrown.extend((awaited.sides() > 1).then_some(side));
            // The last die would set the rules going.
            if awaited.count() == 1 || position.apply(Step::Roll(side), Telling::Silent).is_err() {
                break;
            }
        }
        match (&thrown[..], &words[..]) {
            ([], _) => Err(self.help()),
            (_, []) => Ok(thrown),
            _ => Err(too_many_faces(self.awaited(&*self.position).map_or(0, |awaited| awaited.count()))),
        }
    }

    /// Asks for the move that is needed, or for the throw of real dice.
    pub fn prompt(&self, out: &mut Printed) {
        match self.throw_prompt() {
            Some(prompt) => out.say(None, &prompt),
            None if self.shows_question() => self.dialogue.prompt(&*self.position, out),
            None => {}
        }
    }

    /// Applies the die that is needed, and tells of it.
    pub fn roll(&mut self, side: u32, out: &mut Printed) -> Result<(), PlayError> {
        self.apply(Step::Roll(side))?;
        self.tell(Taken::Roll(side), None, out);
        self.take_forced_moves(out)
    }

    /// Makes a seat's move, and tells of it. A bot's line is shown, since no terminal echoes it.
    pub(super) fn play(&mut self, seat: usize, line: &str, is_bots: bool, out: &mut Printed) -> Result<(), Unplayed> {
        let index = self.dialogue.read(&*self.position, line).map_err(Unplayed::Refused)?;
        if is_bots && self.telling == Telling::Told && self.shows_question() {
            out.mark_line(Role::BotLine, line);
        }
        self.apply(Step::Move(index)).map_err(Unplayed::Failed)?;
        self.tell(Taken::Move { seat, line }, Some(index), out);
        self.take_forced_moves(out).map_err(Unplayed::Failed)
    }

    /// In a game with secrets the rules ask even where there is one option, so that the others cannot tell. A person
    /// need not type that.
    fn take_forced_moves(&mut self, out: &mut Printed) -> Result<(), PlayError> {
        while self.has_secrets
            && let Need::Move { seat } = self.position.need()
            && self.people.has(seat)
            && !self.position.has_choice()
        {
            let line = self.position.spell(0);
            if self.telling == Telling::Told {
                self.dialogue.tell_only_move(&*self.position, out);
            }
            self.apply(Step::Move(0))?;
            self.may_undo = false;
            self.tell(Taken::Move { seat, line: &line }, Some(0), out);
        }
        Ok(())
    }

    /// Takes a person's line for the move that is needed, and says whether it was accepted. A wrong one changes nothing.
    pub fn type_line(&mut self, line: &str, out: &mut Printed) -> Result<bool, PlayError> {
        let Need::Move { seat } = self.position.need() else { return Ok(false) };
        match self.play(seat, line, false, out) {
            Ok(()) => Ok(true),
            Err(Unplayed::Refused(refusal)) => {
                out.refuse(refusal);
                Ok(false)
            }
            Err(Unplayed::Failed(error)) => Err(error),
        }
    }

    fn apply(&mut self, step: Step) -> Result<(), PlayError> {
        let scores =
            |position: &dyn Position| (0..position.seats()).map(|seat| position.score(seat)).collect::<Vec<_>>();
        let is_typed = self.has_secrets && matches!(self.position.need(), Need::Move { seat } if self.people.has(seat));
        let before = is_typed.then(|| scores(&*self.position));
        self.position.apply(step, self.telling)?;
        if self.has_secrets {
            let position = &*self.position;
            let is_quiet = before == Some(scores(position)) && !position.rules().has_revealed(position, self.people);
            self.may_undo = is_quiet && position.need() != Need::Over;
        }
        self.position.rules().check_invariants(&*self.position)
    }

    /// Tells the result of a game that is over.
    pub fn end(&self, out: &mut Printed) {
        self.dialogue.end(&*self.position, out);
    }

    fn tell(&mut self, taken: Taken, index: Option<usize>, out: &mut Printed) {
        if self.telling == Telling::Told {
            self.dialogue.tell(&*self.position, taken, out);
            self.report(taken, index);
        }
    }

    fn report(&mut self, taken: Taken, index: Option<usize>) {
        let Some(names) = &self.shown_names else { return };
        let made = match (taken, index) {
            (Taken::Move { seat, line }, Some(index)) => Some(MadeMove { seat, index, line: line.to_owned() }),
            _ => None,
        };
        if let Need::Move { seat } = self.position.need()
            && self.people.has(seat)
        {
            self.viewer = Some(seat);
        }
        let audience = self.viewer.map_or(Seats::ALL, |seat| [seat].into_iter().collect());
        let sketch = self.dialogue.sketch(&*self.position, taken, names, audience);
        let view = self.position.view(self.viewer.filter(|_| self.has_secrets || sketch.has_screen));
        let position = (matches!(view.need, Need::Move { .. }) || sketch.has_screen).then(|| self.position.save());
        let throw_prompt = self.throw_prompt().map(|prompt| prompt.text(&self.words));
        self.reports.push(StepReport { made, view, sketch, position, throw_prompt });
    }

    fn throw_prompt(&self) -> Option<Sentence> {
        Some(self.awaited(&*self.position)?.prompt(&self.names[self.position.turn()]))
    }

    fn awaited(&self, position: &dyn Position) -> Option<Awaited> {
        position.throw().map(|throw| Awaited::new(throw, &self.names))
    }
}
