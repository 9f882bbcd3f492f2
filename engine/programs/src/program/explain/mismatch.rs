//! Tells of a difference: its place, its cause and the lines around it.

use dicecup_transcripts::check::Kind;
use dicecup_transcripts::check::diff::LEGEND;

use super::difference::Difference;
use super::finding::Finding;
use super::{cause, classify, show};
use crate::program::Match;
use crate::program::matching::skip_blanks;
use crate::program::run::Tape;
use crate::program::vocabulary::Vocabulary;

/// `plain` is the run without escape codes.
pub fn finding(difference: &Difference, plain: &Tape, vocabulary: &Vocabulary) -> Finding {
    let Difference { model, mode, stream, at, .. } = *difference;
    let (wanted, got) = (difference.wanted(), difference.got());
    let mut details = format!("(- expected, + printed; {LEGEND})\n{}", show::side_by_side(wanted, got, at));
    // A slip in the layout must not hide a wrong word further on.
    let in_words = Difference::on(stream, model, plain, Match::Loose);
    let next_line = show::line_around(wanted, at.wanted).end;
    let is_further_on = |later: &Difference| {
        // A line that should have ended is shown already, with the word that follows.
        let is_shown = later.at.wanted <= skip_blanks(wanted, at.wanted) && line_of(later) == line_of(difference);
        !is_shown && (later.at.wanted >= next_line && next_line < wanted.len() || line_of(later) > line_of(difference))
    };
    match in_words.filter(|_| mode == Match::Exact) {
        None if mode == Match::Exact => {
            let rest =
                if Difference::first(model, plain, Match::Loose).is_none() { "the output" } else { stream.name() };
            details.extend([
                "The rest of ",
                rest,
                " is right, apart from white space, letter case, colour or quotes.\n",
            ]);
        }
        Some(later) if is_further_on(&later) => {
            details.extend([
                "Further on, ",
                &message(&later),
                "\n",
                &show::side_by_side(wanted, later.got(), later.at),
            ]);
            details.push_str(&show::following(wanted, later.got(), later.at));
        }
        _ => details.push_str(&show::following(wanted, got, at)),
    }
    let mut causes = vec![classify::cause_of(difference, vocabulary)];
    if causes[0].kind == Kind::Layout {
        causes.extend(in_words.map(|hidden| classify::cause_of(&hidden, vocabulary)));
    }
    Finding::new(model, difference.cue(), message(difference), details, causes)
}

/// The program's line, from 1.
fn line_of(difference: &Difference) -> usize {
    difference.got()[..difference.at.got].split(|&byte| byte == b'\n').count()
}

fn message(difference: &Difference) -> String {
    let (got, at) = (difference.got(), difference.at.got);
    let column = String::from_utf8_lossy(&got[show::line_around(got, at).start..at]).chars().count() + 1;
    let (stream, line) = (difference.stream.name(), line_of(difference));
    format!("{stream} differs at line {line}, column {column}: {}", cause::name(difference))
}
