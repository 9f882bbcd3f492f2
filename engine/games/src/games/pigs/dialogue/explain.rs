//! The rules of a Pigs game in words, for `list` and `/help`.

use dicecup_rules::dialogue::Sentence;
use dicecup_rules::dialogue::wording::{dice, unit};
use dicecup_rules::game::{Game, Rewording};
use dicecup_rules::text::{counted, joined};

use super::wording::{has_pigs, thrown};
use crate::games::pigs::rules::{Outcome, Pigs, Win};

/// A die with more rolls than this is summed up in the rules, not listed.
const ROLLS_LISTED: usize = 36;

fn effect(outcome: Outcome) -> String {
    match outcome {
        Outcome::Points(gained) => format!("{gained} {}", standard(&unit(gained))),
        Outcome::Pass => "ends the turn".to_owned(),
        Outcome::Bust => "ends the turn and loses its points".to_owned(),
        Outcome::Wipeout => "ends the turn and loses the whole score".to_owned(),
    }
}

pub fn rules(game: &Pigs) -> String {
    let settings = game.settings();
    let rolled = if has_pigs(game) { format!("the {}", standard(&thrown(game))) } else { dice(settings.dice) };
    let choice = if settings.hold {
        "A turn opens with a roll, unasked. After each roll that scores, roll again or hold to bank the turn's points."
    } else {
        "Nobody decides anything: a player rolls until the turn ends."
    };
    let target = format!("{} {}", settings.target, standard(&unit(settings.target)));
    let win = match settings.win {
        Win::AtOnce => format!("Whoever reaches {target}, the turn's included, wins at once."),
        Win::OnHold => format!("Whoever banks {target} wins."),
    };
    let rolls = game.rolls().of_length(settings.dice as usize);
    let mut effects: Vec<(Outcome, Vec<String>)> =
        game.outcome_chances().iter().map(|(outcome, _)| (*outcome, Vec::new())).collect();
    let listed = game.rolls().range(settings.dice as usize).len() <= ROLLS_LISTED;
    for roll in rolls.filter(|_| listed) {
        let names = game.rolls().faces(roll).iter().map(|&place| &game.face(place).name);
        if let Some((_, rolls)) = effects.iter_mut().find(|(outcome, _)| Some(*outcome) == game.outcome(roll)) {
            rolls.push(joined(names, " + "));
        }
    }
    let rows = effects.iter().zip(game.outcome_chances()).take(ROLLS_LISTED).map(|((outcome, rolls), (_, chance))| {
        let rolls = if listed { format!(" ({})", rolls.join(", ")) } else { String::new() };
        format!("{:5.1}%  {}{rolls}", 100.0 * chance, effect(*outcome))
    });
    let unlisted = game.outcome_chances().get(ROLLS_LISTED..).filter(|rest| !rest.is_empty()).map(|rest| {
        let chance: f64 = rest.iter().map(|(_, chance)| chance).sum();
        format!("{:5.1}%  {}, not listed", 100.0 * chance, counted(rest.len() as u64, "other outcome"))
    });
    format!(
        "2 to {} players take turns to roll {rolled}. {choice} {win}\n{}",
        game.seats().end(),
        joined(rows.chain(unlisted), "\n")
    )
}

/// The rules are told in English, whatever words a script has given the dialogue.
fn standard(sentence: &Sentence) -> String {
    sentence.text(&Rewording::default())
}
