//! The ways in which a program breaks the rules.

use dicecup_rules::text::quoted;

/// One kind of fault.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum FaultKind {
    Crash,
    Hang,
    Flood,
    Endless,
    PlayGoesOn,
    EndedEarly,
    WrongWinner,
    WrongPlayer,
    WrongScore,
    WrongValue,
    ImpossibleRoll,
    KeptDieChanged,
    ExtraRoll,
    MissingRoll,
    LegalMoveRefused,
    IllegalMoveAccepted,
    UnfairDie,
}

impl FaultKind {
    /// Its name in reports, and what it means.
    pub fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Crash => ("crash", "the program crashed"),
            Self::Hang => ("hang", "the program neither asked nor ended"),
            Self::Flood => ("flood", "the program printed without end"),
            Self::Endless => ("endless-game", "the game did not end"),
            Self::PlayGoesOn => ("play-goes-on", "play went on after the game was over"),
            Self::EndedEarly => ("ended-early", "the game ended before it was over"),
            Self::WrongWinner => ("wrong-winner", "the wrong winner was named"),
            Self::WrongPlayer => ("wrong-player", "the wrong player had the turn"),
            Self::WrongScore => ("wrong-score", "a score or its points were wrong"),
            Self::WrongValue => ("wrong-value", "a printed value was wrong"),
            Self::ImpossibleRoll => ("impossible-roll", "the game's dice cannot give this roll"),
            Self::KeptDieChanged => ("kept-die-changed", "a kept die changed"),
            Self::ExtraRoll => ("extra-roll", "dice were rolled when no roll was due"),
            Self::MissingRoll => ("missing-roll", "a move was asked for when dice were due"),
            Self::LegalMoveRefused => ("legal-move-refused", "a legal move was refused"),
            Self::IllegalMoveAccepted => ("illegal-move-accepted", "an illegal move or junk had an effect"),
            Self::UnfairDie => ("unfair-die", "the dice are not fair"),
        }
    }

    /// Whether it shows without any help from the adapter's patterns.
    pub fn is_of_process(self) -> bool {
        matches!(self, Self::Crash | Self::Hang | Self::Flood)
    }

    /// Whether it is what the program would do if it had another position than the rules.
    fn is_of_other_position(self) -> bool {
        use FaultKind::{EndedEarly, LegalMoveRefused, MissingRoll, PlayGoesOn, WrongPlayer, WrongWinner};
        matches!(self, PlayGoesOn | EndedEarly | WrongWinner | WrongPlayer | MissingRoll | LegalMoveRefused)
    }

    /// Whether a later fault in the same game may be only a result of this one.
    pub fn explains(self, later: Self) -> bool {
        matches!(self, Self::WrongScore | Self::WrongValue) && later.is_of_other_position()
            || (self, later) == (Self::WrongValue, Self::WrongScore)
    }

    /// Whether it may be the late effect of a probe that seemed to change nothing.
    pub fn may_follow_probe(self) -> bool {
        matches!(self, Self::WrongScore | Self::WrongValue) || self.is_of_other_position()
    }
}

/// One fault in one game.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Fault {
    /// Its kind.
    pub kind: FaultKind,
    /// What the program printed or did.
    pub printed: String,
    /// What the rules give.
    pub expected: String,
    /// The move that led to it, if one did.
    pub after: Option<String>,
    /// The last probe before it, which may have done more than it showed.
    pub probe: Option<String>,
    /// Where it ends on the screen.
    pub end: Option<usize>,
}

/// Something on the screen.
#[derive(Clone, Copy)]
pub struct Place<'a> {
    /// The text.
    pub text: &'a str,
    /// Its end on the screen.
    pub end: usize,
    /// The pattern that read it, by its place in the adapter.
    pub pattern: Option<usize>,
}

impl Fault {
    /// A fault whose place on the screen is not known yet.
    pub fn new(kind: FaultKind, expected: impl Into<String>) -> Self {
        Self { kind, printed: String::new(), expected: expected.into(), after: None, probe: None, end: None }
    }

    /// The same at a place, unless it has one. The text there is what was printed, unless the fault says so itself.
    #[must_use]
    pub fn at(mut self, place: Place) -> Self {
        if self.printed.is_empty() {
            place.text.trim().clone_into(&mut self.printed);
        }
        Self { end: self.end.or(Some(place.end)), ..self }
    }

    /// The same with what the program printed or did.
    #[must_use]
    pub fn printed(self, printed: impl Into<String>) -> Self {
        Self { printed: printed.into(), ..self }
    }

    /// The same, blamed on a probe.
    #[must_use]
    pub fn of_probe(self, probe: &str) -> Self {
        let kind = if self.kind.is_of_process() { self.kind } else { FaultKind::IllegalMoveAccepted };
        let expected = format!("no change after {}, and so {}", quoted(probe), self.expected);
        Self { kind, expected, after: Some(format!("typing {}", quoted(probe))), probe: None, ..self }
    }

    /// The same with the move that led to it.
    #[must_use]
    pub fn after(self, after: Option<String>) -> Self {
        Self { after, ..self }
    }
}
