//! How a Yahtzee game goes from one position to the next.

use std::convert::Infallible;
use std::ops::RangeInclusive;

use dicecup_rules::game::{
    Copier, Events, Game, ListedSetting, Measure, Multiset, Need, Ranking, Settings as _, Throw, copier_of,
};

use super::{CategorySet, MAX_CATEGORIES, Yahtzee, measures};

/// A decision at Yahtzee.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Move {
    /// Keep these dice and roll the rest. Keeping all is legal but not listed: it ends the rolling.
    Keep(Multiset),
    /// Fill the category at this place on the card, from 0.
    Score(usize),
}

/// Why a move is not legal.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Refusal {
    /// Dice are still to be rolled, or the game is over.
    NotNow,
    /// The turn's rolls are used up.
    NoRollsLeft,
    /// The hand does not hold those dice.
    NotInHand,
    /// The card has no such row.
    NoSuchCategory,
    /// This category is filled.
    Filled(usize),
    /// The forced joker allows only these categories.
    ForcedJoker(CategorySet),
    /// The forced order allows only this category.
    OutOfOrder(usize),
}

/// A category that was just filled.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Scored {
    /// By whom.
    pub seat: usize,
    /// Which.
    pub category: usize,
    /// What was written in it.
    pub points: u16,
    /// The Yahtzee bonus that came with it.
    pub yahtzee_bonus: u32,
    /// The upper bonus, if this earned it.
    pub upper_bonus: u32,
}

/// One player's scorecard.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Card {
    /// The categories still to fill.
    pub open: CategorySet,
    /// What each category holds; 0 while it is open.
    pub points: [u16; MAX_CATEGORIES],
    /// The sum of the upper categories.
    pub upper: u32,
    /// The sum of the Yahtzee bonuses.
    pub yahtzee_bonus: u32,
    /// Everything, bonuses included.
    pub total: u32,
}

/// A position at Yahtzee.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct State {
    pub(super) cards: Vec<Card>,
    pub(super) seat: usize,
    pub(super) round: u32,
    pub(super) hand: Multiset,
    pub(super) dice_to_roll: u32,
    pub(super) rolls_left: u32,
    over: bool,
}

impl State {
    /// Whose turn it is.
    pub fn seat(&self) -> usize {
        self.seat
    }

    /// Every seat's card.
    pub fn cards(&self) -> &[Card] {
        &self.cards
    }

    /// The card of the player whose turn it is.
    #[inline]
    pub fn card(&self) -> &Card {
        &self.cards[self.seat]
    }

    /// The dice on the table: a full hand whenever a move is needed.
    pub fn hand(&self) -> Multiset {
        self.hand
    }

    /// How many dice are in the air.
    pub fn dice_to_roll(&self) -> u32 {
        self.dice_to_roll
    }

    /// How many more times dice may be rolled in this turn.
    pub fn rolls_left(&self) -> u32 {
        self.rolls_left
    }

    #[inline]
    fn awaits_move(&self) -> bool {
        self.dice_to_roll == 0 && !self.over
    }
}

impl Yahtzee {
    /// Whether the Yahtzee category of a card holds points.
    #[inline]
    pub fn has_scored_yahtzee(&self, card: &Card) -> bool {
        self.yahtzee_category().is_some_and(|category| card.points[category] > 0)
    }

    /// The Yahtzee bonus that scoring a full hand on this card earns.
    #[inline]
    pub fn yahtzee_bonus(&self, card: &Card, hand: Multiset) -> u32 {
        if self.is_yahtzee(hand) && self.has_scored_yahtzee(card) { self.settings.yahtzee_bonus } else { 0 }
    }

    /// The upper bonus that a subtotal earns.
    #[inline]
    pub fn upper_bonus(&self, subtotal: u32) -> u32 {
        if subtotal >= self.settings.upper_threshold { self.settings.upper_bonus } else { 0 }
    }

    /// Writes a hand into a category, as if for seat 0.
    #[inline]
    pub fn fill_card(&self, card: &mut Card, hand: Multiset, category: usize) -> Scored {
        let points = self.points(card.open, hand, category);
        let yahtzee_bonus = self.yahtzee_bonus(card, hand);
        let bonus_before = self.upper_bonus(card.upper);
        if self.upper_categories().has(category) {
            card.upper += u32::from(points);
        }
        let upper_bonus = self.upper_bonus(card.upper) - bonus_before;
        card.open = card.open.without(CategorySet::only(category));
        card.points[category] = points;
        card.yahtzee_bonus += yahtzee_bonus;
        card.total += u32::from(points) + yahtzee_bonus + upper_bonus;
        Scored { seat: 0, category, points, yahtzee_bonus, upper_bonus }
    }

    #[inline]
    fn pass_turn(&self, state: &mut State) {
        if state.seat + 1 < state.cards.len() {
            state.seat += 1;
        } else if state.card().open.is_empty() {
            state.over = true;
            return;
        } else {
            state.seat = 0;
            state.round += 1;
        }
        state.hand = Multiset::EMPTY;
        state.dice_to_roll = self.settings.dice;
        state.rolls_left = self.settings.rolls - 1;
    }
}

#[allow(clippy::inline_always, reason = "a simulation then keeps the state in registers")]
impl Game for Yahtzee {
    type State = State;
    type Move = Move;
    type Refusal = Refusal;
    type Event = Scored;
    type Error = Infallible;

    const FAMILY: &'static str = "yahtzee";

    fn listed_settings(&self) -> Vec<ListedSetting> {
        self.settings.listed()
    }

    fn seats(&self) -> RangeInclusive<usize> {
        1..=usize::MAX
    }

    fn start(&self, seats: usize, _events: &mut impl Events<Scored>) -> Result<State, Infallible> {
        let card = Card {
            open: self.all_categories(),
            points: [0; MAX_CATEGORIES],
            upper: 0,
            yahtzee_bonus: 0,
            total: self.upper_bonus(0),
        };
        Ok(State {
            cards: vec![card; seats],
            seat: 0,
            round: 1,
            hand: Multiset::EMPTY,
            dice_to_roll: self.settings.dice,
            rolls_left: self.settings.rolls - 1,
            over: false,
        })
    }

    #[inline]
    fn need(&self, state: &State) -> Need {
        if state.dice_to_roll > 0 {
            Need::Roll { sides: self.settings.sides }
        } else if state.over {
            Need::Over
        } else {
            Need::Move { seat: state.seat }
        }
    }

    #[inline(always)]
    fn roll(&self, state: &mut State, side: u32, _events: &mut impl Events<Scored>) -> Result<(), Infallible> {
        state.hand = self.handfuls().with_die(state.hand, side as u8);
        state.dice_to_roll -= 1;
        Ok(())
    }

    fn turn(&self, state: &State) -> usize {
        state.seat()
    }

    fn throw(&self, state: &State) -> Throw {
        Throw::numbered(self.settings.sides, state.dice_to_roll() as usize)
    }

    fn copier(&self, state: &State) -> Copier<State> {
        copier_of(state)
    }

    #[inline(always)]
    fn move_count(&self, state: &State) -> usize {
        if !state.awaits_move() {
            return 0;
        }
        let keeps = if state.rolls_left > 0 { self.keeps(state.hand).len() } else { 0 };
        self.allowed(state.card().open, state.hand).len() + keeps
    }

    #[inline(always)]
    fn nth_move(&self, state: &State, index: usize) -> Move {
        let allowed = self.allowed(state.card().open, state.hand);
        match index.checked_sub(allowed.len()) {
            Some(keep) => Move::Keep(self.keeps(state.hand)[keep]),
            None => Move::Score(allowed.iter().nth(index).unwrap_or_default()),
        }
    }

    fn check(&self, state: &State, chosen: Move) -> Result<(), Refusal> {
        if !state.awaits_move() {
            return Err(Refusal::NotNow);
        }
        let open = state.card().open;
        let allowed = self.allowed(open, state.hand);
        match chosen {
            Move::Keep(_) if state.rolls_left == 0 => Err(Refusal::NoRollsLeft),
            Move::Keep(kept) if kept == state.hand || self.keeps(state.hand).contains(&kept) => Ok(()),
            Move::Keep(_) => Err(Refusal::NotInHand),
            Move::Score(category) if allowed.has(category) => Ok(()),
            Move::Score(category) if open.has(category) => {
                Err(self.next_in_order(open).map_or(Refusal::ForcedJoker(allowed), Refusal::OutOfOrder))
            }
            Move::Score(category) if category < self.categories().len() => Err(Refusal::Filled(category)),
            Move::Score(_) => Err(Refusal::NoSuchCategory),
        }
    }

    #[inline(always)]
    fn play(&self, state: &mut State, chosen: Move, events: &mut impl Events<Scored>) -> Result<(), Infallible> {
        match chosen {
            Move::Keep(kept) => {
                state.rolls_left = if kept == state.hand { 0 } else { state.rolls_left - 1 };
                state.dice_to_roll = self.settings.dice - self.handfuls().faces(kept).len() as u32;
                state.hand = kept;
            }
            Move::Score(category) => {
                let scored =
                    Scored { seat: state.seat, ..self.fill_card(&mut state.cards[state.seat], state.hand, category) };
                self.pass_turn(state);
                events.add(|| scored);
            }
        }
        Ok(())
    }

    /// With the Yahtzee bonus, but without the upper bonus.
    fn move_points(&self, state: &State, chosen: Move) -> i64 {
        let card = state.card();
        match chosen {
            Move::Keep(_) => 0,
            Move::Score(category) => {
                i64::from(self.points(card.open, state.hand, category))
                    + i64::from(self.yahtzee_bonus(card, state.hand))
            }
        }
    }

    #[inline]
    fn seat_count(&self, state: &State) -> usize {
        state.cards.len()
    }

    #[inline]
    fn score(&self, state: &State, seat: usize) -> i64 {
        state.cards[seat].total.into()
    }

    fn round(&self, state: &State) -> u32 {
        state.round
    }

    fn last_round(&self) -> Option<u32> {
        Some(self.categories().len() as u32)
    }

    #[inline]
    fn ranking(&self) -> Ranking {
        self.settings.winner
    }

    fn most_sides(&self) -> u32 {
        self.settings.sides
    }

    fn measures(&self) -> Vec<Measure> {
        measures::of(self)
    }

    #[inline]
    fn measure(&self, state: &State, seat: usize, values: &mut Vec<i64>) {
        let card = &state.cards[seat];
        values.extend(card.points[..self.categories().len()].iter().map(|&points| i64::from(points)));
        values.extend([i64::from(card.upper >= self.settings.upper_threshold), card.yahtzee_bonus.into()]);
    }

    fn unlisted_move(&self, state: &State) -> Option<Move> {
        (state.awaits_move() && state.rolls_left > 0).then_some(Move::Keep(state.hand))
    }
}
