//! The rules of a Yahtzee game in words, for `list` and `/help`.

use dicecup_rules::dialogue::wording::dice;
use dicecup_rules::game::Ranking;
use dicecup_rules::text::{counted, joined};

use crate::games::yahtzee::rules::{Joker, Order, Pattern, Scoring, Yahtzee};

fn pays(game: &Yahtzee, category: usize) -> String {
    match game.categories()[category].scoring {
        Scoring::Standard(Pattern::Face(face)) => format!("the sum of the {face}s"),
        Scoring::Standard(Pattern::OfAKind(size)) => format!("the sum of all dice, given {size} alike"),
        Scoring::Standard(Pattern::FullHouse) => "25 for three of one face and two of another".to_owned(),
        Scoring::Standard(Pattern::Straight { length, points }) => format!("{points} for {length} in a row"),
        Scoring::Standard(Pattern::AllAlike) => "50 for all dice alike".to_owned(),
        Scoring::Standard(Pattern::Sum) => "the sum of all dice".to_owned(),
        Scoring::Function(_) => match game.best_hand(category) {
            (_, 0) => "nothing".to_owned(),
            (hand, most) => format!("up to {most}, as for {}", joined(game.handfuls().faces(hand), " ")),
        },
    }
}

pub fn rules(game: &Yahtzee) -> String {
    let settings = game.settings();
    let again = match settings.rolls {
        1 => String::new(),
        rolls => format!(" roll any of them again up to {},", counted((rolls - 1).into(), "time")),
    };
    let category = if settings.order == Order::Forced { "the first open category" } else { "one open category" };
    let best = if settings.winner == Ranking::Lowest { "lowest" } else { "highest" };
    let mut lines = vec![format!(
        "Any number of players. On your turn, roll {} with {},{again} and fill {category}. One that \
         scores 0 is cancelled. When all are filled, the {best} total wins.",
        dice(settings.dice),
        counted(settings.sides.into(), "side"),
    )];
    lines.extend(
        game.categories()
            .iter()
            .enumerate()
            .map(|(at, category)| format!("{:4}  {}: {}", at + 1, category.name, pays(game, at))),
    );
    if settings.upper_bonus > 0 && !game.upper_categories().is_empty() {
        let (threshold, last) = (settings.upper_threshold, game.upper_categories().len());
        lines.push(format!("{threshold} or more in categories 1 to {last} earns a bonus of {}.", settings.upper_bonus));
    }
    if settings.yahtzee_bonus > 0 {
        lines.push(format!(
            "Once the Yahtzee category holds points, each further Yahtzee earns {}.",
            settings.yahtzee_bonus
        ));
    }
    let joker = "Once the Yahtzee category and its own upper category are filled, a Yahtzee is a joker: it counts \
                 for any lower category with fixed points.";
    match settings.joker {
        Joker::None => {}
        Joker::Forced if settings.order == Order::Free => {
            lines.push(format!("{joker} It must go in its own upper category if that is open, else in a lower one."));
        }
        Joker::Free | Joker::Forced => lines.push(joker.to_owned()),
    }
    lines.join("\n")
}
