//! What a referee can check at Yahtzee.

use dicecup_rules::game::{Datum, Game, Multiset, Need, longest_run};

use crate::games::yahtzee::rules::{Move, Part, Pattern, Scoring, State, Yahtzee};
use crate::observed::{Field, Legend, Miss, Moment, MoveKind, Observable, Offer, Values};

const KEEP: MoveKind = MoveKind {
    name: "keep",
    holes: &["rerolled", "kept", "rerolled_faces", "kept_faces", "flags", "count"],
    items: None,
};
const SCORE: MoveKind = MoveKind { name: "score", holes: &["number", "category", "open_number"], items: None };
const KEEP_NONE: &str = "keep none";
const KEEP_ALL: &str = "keep all";

const EXAMPLE: &str = r#"reads:
  - "Dice: {dice}"
  - "{player} scores {points} in {category}"
  - "Total for {player}: {score}"
  - "{winner} wins"
prompts:
  "Press Enter to roll": ""
  "Dice to roll again, or Enter:": {keep: "{rerolled}", score: ""}
  "Category:": {score: "{number}"}
"#;

/// So many of a face in each upper category earn the standard bonus.
const PAR_COUNT: i64 = 3;

impl Yahtzee {
    fn score_name(&self, category: usize) -> String {
        format!("{} {}", SCORE.name, self.categories()[category].name)
    }

    /// What filling a category gains over what a fair player gets there.
    fn gain(&self, state: &State, category: usize) -> i64 {
        let points = self.move_points(state, Move::Score(category));
        match self.categories()[category].part {
            Part::Upper(face) => 2 * (points - PAR_COUNT * i64::from(face)) + 4,
            Part::Yahtzee => points - 8,
            Part::Lower if self.categories()[category].scoring == Scoring::Standard(Pattern::Sum) => points - 27,
            Part::Lower => points - i64::from(self.best_hand(category).1) / 2,
        }
    }

    /// Four in a row while a straight is open, and else the most dice alike.
    fn good_keep(&self, state: &State) -> Option<Multiset> {
        let open = || state.card().open.iter().map(|category| &self.categories()[category]);
        let wants_run = open().any(|category| matches!(category.scoring, Scoring::Standard(Pattern::Straight { .. })));
        let promise = |kept: &Multiset| {
            let faces = self.handfuls().faces(*kept);
            let run = longest_run(faces.iter().map(|&face| face.into()));
            match faces {
                [first, .., last] if first != last && wants_run && run == faces.len() && run >= 4 => 100,
                [first, ..] if faces.iter().all(|face| face == first) => {
                    let is_open = open().any(|category| category.part == Part::Upper(*first));
                    10 * faces.len() + usize::from(*first) + if is_open { 15 } else { 0 }
                }
                _ => 0,
            }
        };
        self.keeps(state.hand()).iter().copied().max_by_key(promise)
    }
}

impl Observable for Yahtzee {
    fn legend(&self) -> Legend {
        let scores = (0..self.categories().len()).map(|category| self.score_name(category));
        Legend {
            moves: vec![KEEP, SCORE],
            move_names: Some(scores.chain([KEEP_NONE, KEEP_ALL].map(str::to_owned)).collect()),
            fields: vec![
                Field::number("points", "what a category holds or would pay"),
                Field::number("upper", "the sum of the upper categories"),
                Field::number("bonus", "the upper bonus"),
                Field::number("total", "the same as the score"),
            ],
            categories: self.categories().iter().map(|category| category.name.clone()).collect(),
            face_words: Vec::new(),
            hand: Some(self.settings().dice as usize),
            example: EXAMPLE.to_owned(),
        }
    }

    fn has_busts(&self) -> bool {
        false
    }

    fn offer(&self, state: &State, chosen: Move) -> Offer {
        match chosen {
            Move::Keep(kept) => Offer {
                kind: KEEP.name,
                name: [(Multiset::EMPTY, KEEP_NONE), (state.hand(), KEEP_ALL)]
                    .into_iter()
                    .find_map(|(special, name)| (kept == special).then(|| name.to_owned())),
                items: self.handfuls().faces(kept).iter().map(u8::to_string).collect(),
                rerolls: true,
                ..Offer::default()
            },
            Move::Score(category) => Offer {
                kind: SCORE.name,
                name: Some(self.score_name(category)),
                number: category + 1,
                open_number: state.card().open.iter().position(|open| open == category).map_or(0, |place| place + 1),
                category: Some(category),
                ..Offer::default()
            },
        }
    }

    fn illegal_offers(&self, state: &State) -> Vec<Offer> {
        let count = self.categories().len();
        let moves = (0..count).map(Move::Score).chain([Multiset::EMPTY, state.hand()].map(Move::Keep));
        let illegal = moves
            .filter(|&chosen| self.check(state, chosen).is_err())
            .map(|chosen| self.offer(state, chosen).illegal(Miss::Used));
        let open_number = state.card().open.len() + 1;
        let past_range = Offer { kind: SCORE.name, number: count + 1, open_number, ..Offer::default() };
        illegal.chain([past_range.illegal(Miss::PastRange)]).collect()
    }

    fn good_move(&self, state: &State) -> Option<Move> {
        let best = self.allowed(state.card().open, state.hand()).iter().max_by_key(|&at| self.gain(state, at))?;
        let is_perfect = self.move_points(state, Move::Score(best)) >= self.best_hand(best).1.into();
        let is_small =
            matches!(self.categories()[best].scoring, Scoring::Standard(Pattern::Straight { length: 4, .. }));
        let rolls_on = state.rolls_left() > 0 && (!is_perfect || is_small);
        if rolls_on { self.good_keep(state).map(Move::Keep) } else { Some(Move::Score(best)) }
    }

    /// Many programs add the bonuses only at the end.
    fn values(&self, moment: &Moment<Self>, field: &str, seat: usize) -> Values {
        let card = &moment.state.cards()[seat];
        let bonus = self.upper_bonus(card.upper);
        let (right, for_now) = match field {
            "points" => return Values::numbers(moment.events.iter().map(|scored| scored.points)),
            "upper" => return Values::numbers([card.upper]),
            "bonus" => (bonus, vec![0]),
            _ => (card.total, [bonus, card.yahtzee_bonus, bonus + card.yahtzee_bonus].map(|b| card.total - b).into()),
        };
        let for_now = for_now.into_iter().map(|value| Datum::Number(value.into())).collect();
        // Too many points in an upper category earn the bonus too soon.
        let after_fault = vec![Datum::Number(i64::from(right) + i64::from(self.settings().upper_bonus - bonus))];
        Values { for_now, after_fault, ..Values::numbers([right]) }
    }

    /// A program may list what the hand would pay, and may show an open category as 0 or −1.
    fn category_points(&self, state: &State, category: usize, seat: usize) -> Values {
        let card = &state.cards()[seat];
        let has_hand = self.need(state) == Need::Move { seat };
        let would_pay = has_hand.then(|| i64::from(self.points(card.open, state.hand(), category)));
        if card.open.has(category) {
            return Values::numbers(would_pay.into_iter().chain([0, -1]));
        }
        let held = i64::from(card.points[category]);
        let with_bonus = (self.yahtzee_category() == Some(category)).then(|| held + i64::from(card.yahtzee_bonus));
        Values::numbers([held].into_iter().chain(with_bonus).chain(would_pay))
    }
}
