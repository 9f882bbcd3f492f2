//! The last round at a table of two or more, played for the win.
//!
//! Each player who is still to play has one category left, and knows the score to beat. So a turn is worked out from
//! what its final score would be worth, and that from the turns that follow.

use std::cmp::Ordering;

use rustc_hash::FxHashMap;

use dicecup_rules::game::{Game, Multiset};
use dicecup_rules::solve::Goal;

use crate::games::yahtzee::rules::{Card, Move, State, Yahtzee};

/// Chances this close count as equal, so that the score decides.
const TOLERANCE: f64 = 1e-12;

/// The best final score so far, with how many have it.
type Lead = Option<(i64, usize)>;

/// What a turn comes to.
#[derive(Debug, Clone, Copy, Default)]
struct Prospect {
    /// The mover's share of the win.
    own: f64,
    /// That of each earlier player who has the lead.
    leader: f64,
    /// The mover's final score, turned so that more is better.
    merit: f64,
}

impl Prospect {
    fn is_better(self, other: Self) -> bool {
        if (self.own - other.own).abs() > TOLERANCE {
            self.own > other.own
        } else {
            self.merit > other.merit + TOLERANCE
        }
    }
}

/// What has been worked out for one mover.
#[derive(Default)]
pub struct LastRound {
    cards: Vec<Card>,
    /// By the rolls that are left after it, what each keep comes to. A whole hand is what it is worth as it lies.
    keeps: Vec<Vec<Prospect>>,
    /// By the seat that is next and the lead, the share of each who has that lead.
    leaders: FxHashMap<(usize, Lead), f64>,
}

fn joined(game: &Yahtzee, lead: Lead, score: i64) -> (Ordering, Lead) {
    let (best, count) = lead.unwrap_or((score, 0));
    match game.ranking().best_first(score, best) {
        Ordering::Less => (Ordering::Less, Some((score, 1))),
        Ordering::Equal => (Ordering::Equal, Some((best, count + 1))),
        Ordering::Greater => (Ordering::Greater, lead),
    }
}

impl LastRound {
    /// The mover's chance after each legal move, and the move to make, if this is such a round.
    pub fn value(&mut self, game: &Yahtzee, state: &State) -> Option<(Vec<f64>, Move)> {
        if state.cards().len() < 2 || state.card().open.len() > 1 {
            return None;
        }
        if self.cards != state.cards() {
            (self.cards, self.leaders) = (state.cards().to_vec(), FxHashMap::default());
            let earlier = state.cards()[..state.seat()].iter();
            let lead = earlier.fold(None, |lead, card| joined(game, lead, card.total.into()).1);
            self.keeps = self.turn(game, state.seat(), lead);
        }
        let prospect = |legal: Move| match legal {
            Move::Keep(kept) if kept != state.hand() => self.keeps[state.rolls_left() as usize - 1][kept.index()],
            _ => self.keeps[0][state.hand().index()],
        };
        let best =
            game.moves(state).reduce(|best, next| if prospect(next).is_better(prospect(best)) { next } else { best });
        Some((game.legal_moves(state).map(|legal| prospect(legal).own).collect(), best?))
    }

    fn leader_share(&mut self, game: &Yahtzee, seat: usize, lead: Lead) -> f64 {
        if seat == self.cards.len() {
            return lead.map_or(0.0, |(_, count)| 1.0 / count as f64);
        }
        self.leaders.get(&(seat, lead)).copied().unwrap_or_else(|| {
            let share =
                self.turn(game, seat, lead).last().map_or(0.0, |first_roll| first_roll[Multiset::EMPTY.index()].leader);
            self.leaders.insert((seat, lead), share);
            share
        })
    }

    fn turn(&mut self, game: &Yahtzee, seat: usize, lead: Lead) -> Vec<Vec<Prospect>> {
        let (handfuls, dice, sides) = (game.handfuls(), game.settings().dice as usize, game.settings().sides);
        let mut prospects = vec![Prospect::default(); handfuls.count()];
        for hand in handfuls.of_length(dice) {
            let mut card = self.cards[seat].clone();
            let category = card.open.iter().next().unwrap_or_default();
            game.fill_card(&mut card, hand, category);
            let (place, next) = joined(game, lead, card.total.into());
            let share = self.leader_share(game, seat + 1, next);
            prospects[hand.index()] = Prospect {
                own: if place.is_le() { share } else { 0.0 },
                leader: if place.is_ge() { share } else { 0.0 },
                merit: Goal::Score.merit(game.ranking(), card.total.into()),
            };
        }
        let mut by_rolls: Vec<Vec<Prospect>> = Vec::new();
        for _ in 0..game.settings().rolls {
            if let Some(later) = by_rolls.last() {
                for hand in handfuls.of_length(dice) {
                    let keeps = game.keeps(hand).iter().map(|kept| later[kept.index()]);
                    let stay = by_rolls[0][hand.index()];
                    prospects[hand.index()] =
                        keeps.fold(stay, |best, next| if next.is_better(best) { next } else { best });
                }
            }
            for kept in (0..dice).rev().flat_map(|length| handfuls.of_length(length)) {
                let mean = |part: fn(&Prospect) -> f64| {
                    let faces = (1..=sides).map(|face| part(&prospects[handfuls.with_die(kept, face as u8).index()]));
                    faces.sum::<f64>() / f64::from(sides)
                };
                prospects[kept.index()] =
                    Prospect { own: mean(|it| it.own), leader: mean(|it| it.leader), merit: mean(|it| it.merit) };
            }
            by_rolls.push(prospects.clone());
        }
        by_rolls
    }
}
