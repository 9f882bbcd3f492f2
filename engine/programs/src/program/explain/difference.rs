//! Finds the first place where a program's output leaves the model's.

use super::show;
use crate::process::Stream;
use crate::program::Match;
use crate::program::matching::Cursor;
use crate::program::model::Model;
use crate::program::run::Tape;

/// The first difference on one stream.
#[derive(Clone, Copy)]
pub struct Difference<'a> {
    pub model: &'a Model,
    pub tape: &'a Tape,
    pub mode: Match,
    pub stream: Stream,
    pub at: Cursor,
}

impl<'a> Difference<'a> {
    pub fn on(stream: Stream, model: &'a Model, tape: &'a Tape, mode: Match) -> Option<Self> {
        let at = Cursor::default().advanced(mode, &model.output[stream], &tape.output[stream]);
        let differs = at.wanted < model.output[stream].len() || at.is_astray(stream, model, tape);
        differs.then_some(Self { model, tape, mode, stream, at })
    }

    /// The differences on both streams, the earlier first. After one input, a wrong or missing
    /// error message explains why the game then went another way. A misplaced message is one difference.
    pub fn all(model: &'a Model, tape: &'a Tape, mode: Match) -> Vec<Self> {
        let on = |stream| Self::on(stream, model, tape, mode);
        let mut both: Vec<Self> = [Stream::Err, Stream::Out].into_iter().filter_map(on).collect();
        both.sort_by_key(|difference| (difference.cue(), !difference.went_to_other_stream()));
        if let [first, second] = both[..] {
            both.retain(|difference| {
                !first.explains(difference) && (first.explains(&second) || !second.explains(difference))
            });
        }
        both
    }

    /// The earlier of the two streams' differences.
    pub fn first(model: &'a Model, tape: &'a Tape, mode: Match) -> Option<Self> {
        Self::all(model, tape, mode).first().copied()
    }

    /// Whether the other stream's difference is only the text that is missing from this one.
    fn explains(&self, other: &Self) -> bool {
        let line = String::from_utf8_lossy(&other.got()[show::line_around(other.got(), other.at.got)]);
        self.stream != other.stream
            && self.went_to_other_stream()
            && line.contains(&*String::from_utf8_lossy(self.wanted_text()))
    }

    /// All of the model's stream.
    pub fn wanted(&self) -> &'a [u8] {
        &self.model.output[self.stream]
    }

    /// All of the program's stream.
    pub fn got(&self) -> &'a [u8] {
        &self.tape.output[self.stream]
    }

    pub fn wanted_rest(&self) -> &'a [u8] {
        &self.wanted()[self.at.wanted..]
    }

    pub fn got_rest(&self) -> &'a [u8] {
        &self.got()[self.at.got..]
    }

    /// Whether the program's output is right as far as it goes, and then stops.
    pub fn is_cut_short(&self) -> bool {
        let on = |stream| Self::on(stream, self.model, self.tape, self.mode);
        Stream::BOTH.into_iter().filter_map(on).all(|difference| difference.got_rest().is_empty())
            && on(Stream::Out).is_some_and(|difference| !difference.wanted_rest().trim_ascii().is_empty())
    }

    /// The prompt or line of the model that holds this byte.
    pub fn wanted_piece(&self, offset: usize) -> std::ops::Range<usize> {
        let cue = self.model.cue_at(self.stream, offset);
        let answer_start = cue.checked_sub(1).map_or(0, |before| self.model.cues[before].ends[self.stream]);
        let line = show::line_around(self.wanted(), offset);
        line.start.max(answer_start)..line.end.min(self.model.cues[cue].ends[self.stream])
    }

    /// The text of the prompt or line that should have been printed here.
    pub fn wanted_text(&self) -> &'a [u8] {
        self.wanted()[self.wanted_piece(self.at.wanted)].trim_ascii()
    }

    /// Whether the other stream has that text, and should not.
    pub fn went_to_other_stream(&self) -> bool {
        let (text, other) = (String::from_utf8_lossy(self.wanted_text()), self.stream.other());
        let has_it = |output: &[u8]| String::from_utf8_lossy(output).contains(&*text);
        !self.wanted_rest().is_empty() && has_it(&self.tape.output[other]) && !has_it(&self.model.output[other])
    }

    /// The cue that led to it. Text that should not be there may come before the model has any.
    pub fn cue(&self) -> usize {
        let by_model = self.model.cue_at(self.stream, self.at.wanted);
        if self.got_rest().is_empty() { by_model } else { by_model.min(self.tape.cue_at(self.stream, self.at.got)) }
    }
}
