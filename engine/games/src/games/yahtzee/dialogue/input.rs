//! Reads what is typed at the re-roll and category prompts.

use dicecup_rules::dialogue::typed::{numbers, repeated, trimmed};
use dicecup_rules::dialogue::wording::refusal;
use dicecup_rules::dialogue::{Narrated, Sentence};
use dicecup_rules::game::{Game, Multiset};
use dicecup_rules::text::{joined, same_name};

use super::examples::Examples;
use super::wording::{self, word_all, word_keep, word_skip};
use crate::games::yahtzee::rules::{CategorySet, Move, Refusal, State, Yahtzee};

/// For each position, whether its die is rolled again. `None` if the line is not about the dice.
pub fn dice_to_roll(game: &Yahtzee, line: &str, faces: &[u8]) -> Option<Result<Vec<bool>, Sentence>> {
    let line = trimmed(line).to_lowercase();
    let rolls_all = word_all().is_typed(game.rewording(), &line);
    let mut again = vec![rolls_all; faces.len()];
    if line.is_empty() || rolls_all || word_skip().is_typed(game.rewording(), &line) {
        return Some(Ok(again));
    }
    let keep = word_keep().text(game.rewording()).to_lowercase();
    if line == keep {
        return Some(Err(wording::keep_what(Examples::of(game).keep, word_skip())));
    }
    if let Some(kept) = line.strip_prefix(&keep).and_then(numbers) {
        again.fill(true);
        for face in kept {
            let Some(leftmost) = (0..faces.len()).find(|&at| again[at] && faces[at] == face) else {
                // No die has a face of 11 or more, so that is faces written together.
                return Some(Err(if face > 10 {
                    wording::keep_what(Examples::of(game).keep, word_skip())
                } else {
                    wording::cannot_keep(joined(faces, " "))
                }));
            };
            again[leftmost] = false;
        }
        return Some(Ok(again));
    }
    let positions = numbers(&line)?;
    if positions.iter().any(|&position| !(1..=faces.len()).contains(&position.into())) {
        return Some(Err(match faces.len() {
            1 => wording::bad_position_of_one(),
            2 => wording::bad_position_of_two(),
            dice => wording::bad_position(dice),
        }));
    }
    if let Some(position) = repeated(&positions) {
        return Some(Err(wording::repeated_position(position, Examples::of(game).keep)));
    }
    for position in positions {
        again[usize::from(position) - 1] = true;
    }
    Some(Ok(again))
}

/// The legal move that a line means, or why there is none.
pub fn read(game: &Yahtzee, state: &State, faces: &[u8], line: &str) -> Result<Move, Sentence> {
    let line = trimmed(line);
    let at_category_prompt = |reason: Sentence| refusal(reason, wording::category_help());
    let category = match (state.rolls_left(), dice_to_roll(game, line, faces)) {
        (1.., Some(again)) => {
            let kept: Vec<u8> = faces.iter().zip(again?).filter(|(_, again)| !again).map(|(&face, _)| face).collect();
            return Ok(Move::Keep(game.handfuls().find(&kept).unwrap_or(Multiset::EMPTY)));
        }
        (1.., None) => named(game, state, line)?.ok_or_else(|| {
            let Examples { positions, keep, .. } = Examples::of(game);
            if line.to_lowercase().starts_with(&word_keep().text(game.rewording()).to_lowercase()) {
                wording::keep_what(keep, word_skip())
            } else {
                wording::not_understood(positions, keep, word_all(), word_skip())
            }
        })?,
        (0, None) => named(game, state, line)?.ok_or_else(|| at_category_prompt(wording::no_such_category()))?,
        (0, Some(_)) => match numbers(line).as_deref() {
            Some(&[number]) => usize::from(number).wrapping_sub(1),
            _ if line.is_empty() => return Err(at_category_prompt(wording::no_category_given())),
            _ => return Err(at_category_prompt(wording::no_rolls_left())),
        },
    };
    match game.check(state, Move::Score(category)) {
        Ok(()) => Ok(Move::Score(category)),
        Err(Refusal::Filled(_) | Refusal::OutOfOrder(_)) if let Some(next) = game.next_in_order(state.card().open) => {
            Err(wording::out_of_order(&game.categories()[next].name))
        }
        Err(Refusal::Filled(category)) => Err(wording::filled(&game.categories()[category].name)),
        Err(Refusal::ForcedJoker(allowed)) => Err(wording::forced_joker(game, allowed)),
        Err(_) => Err(at_category_prompt(wording::no_such_category())),
    }
}

/// The category with this name, else the one open category that begins so, else a filled one that does.
fn named(game: &Yahtzee, state: &State, line: &str) -> Result<Option<usize>, Sentence> {
    let names = || game.categories().iter().map(|category| category.name.as_str());
    if let Some(exact) = names().position(|name| same_name(name, line)) {
        return Ok(Some(exact));
    }
    let plain = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase();
    let prefix = plain(line);
    let fits: CategorySet =
        names().enumerate().filter(|(_, name)| plain(name).starts_with(&prefix)).map(|(at, _)| at).collect();
    let open = CategorySet(fits.0 & game.in_turn(state.card().open).0);
    match open.len() {
        0 => Ok(fits.iter().next()),
        1 => Ok(open.iter().next()),
        _ => Err(wording::ambiguous(wording::names(game, open))),
    }
}
