//! A position at Yahtzee, as a user gives it. It says little of the other players: they are given the same
//! categories, and nothing in the upper part.

use dicecup_rules::game::Game;
use dicecup_rules::text::{counted, did_you_mean, quoted, same_name};

use super::{Card, CategorySet, Order, State, Yahtzee};
use crate::fields::{Given, PositionError, PositionReader};

/// More than a game can give, and little enough to add to.
const MAX_SCORE: i64 = 500_000_000;
/// Whether the Yahtzee category holds points, which a bot cannot read but the bonus depends on.
const HAS_YAHTZEE: &str = "yahtzee_scored";

impl Yahtzee {
    fn given_category(&self, item: &Given) -> Result<usize, PositionError> {
        let names = || self.categories().iter().map(|category| category.name.as_str());
        let text = item.to_string();
        let numbered = || item.number_in(&(1..=names().len() as i64)).map(|number| number as usize - 1);
        names().position(|name| same_name(name, text.trim())).or_else(numbered).ok_or_else(|| {
            PositionError::at(
                "open",
                &format!("has {}, which is no category{}", quoted(&text), did_you_mean(&text, names())),
            )
        })
    }

    fn given_open(&self, given: &PositionReader) -> Result<CategorySet, PositionError> {
        let count = self.categories().len();
        let round = given.number("round", 1..=count as i64)?.map(|round| round as usize);
        let last = |left: usize| (count - left..count).collect::<CategorySet>();
        let is_forced = self.settings.order == Order::Forced;
        let Some(items) = given.list("open")? else {
            return match round.unwrap_or(1) {
                round if round == 1 || is_forced => Ok(last(count + 1 - round)),
                round => Err(PositionError::at(
                    "round",
                    &format!("is {round}, so `open` must say which categories are left"),
                )),
            };
        };
        let open: CategorySet = items.iter().map(|item| self.given_category(item)).collect::<Result<_, _>>()?;
        let complaint = match round {
            _ if open.len() < items.len() => "has a category twice".to_owned(),
            _ if open.is_empty() => "is empty, so the game is over".to_owned(),
            _ if is_forced && open != last(open.len()) => {
                "must be the last categories, since the order is forced".to_owned()
            }
            Some(round) if round + open.len() != count + 1 => {
                format!("has {}, which makes it round {}, not {round}", open.len(), count + 1 - open.len())
            }
            _ => return Ok(open),
        };
        Err(PositionError::at("open", &complaint))
    }

    /// The mover's card, with the least total that it can have.
    fn given_card(&self, given: &PositionReader, blank: &Card) -> Result<Card, PositionError> {
        let mut card = Card { open: self.given_open(given)?, ..blank.clone() };
        let filled = self.upper_categories().without(card.open);
        let most: i64 = filled.iter().map(|category| i64::from(self.best_hand(category).1)).sum();
        card.upper = given.number("upper", 0..=most)?.unwrap_or(0) as u32;
        card.total = card.upper + self.upper_bonus(card.upper);
        if given.read(HAS_YAHTZEE, "true or false", |value| value.text()?.to_lowercase().parse().ok())? == Some(true) {
            let category = self.yahtzee_category().filter(|&category| !card.open.has(category));
            let category =
                category.ok_or_else(|| PositionError::at(HAS_YAHTZEE, "is true, but no Yahtzee category is filled"))?;
            card.points[category] = self.best_hand(category).1;
            card.total += u32::from(card.points[category]);
        }
        Ok(card)
    }
}

impl Yahtzee {
    /// The state that a user has written.
    pub fn given_state(&self, given: &PositionReader) -> Result<State, PositionError> {
        let Ok(mut state) = self.start(given.seats, &mut ());
        let (seat, own) = (given.seat()?, self.given_card(given, state.card())?);
        let one_more_filled = own.open.iter().skip(1).collect();
        for (at, (card, score)) in state.cards.iter_mut().zip(given.scores(0..=MAX_SCORE)?).enumerate() {
            card.open = if at < seat { one_more_filled } else { own.open };
            if at == seat {
                *card = own.clone();
            }
            let (least, total) = (card.total, score.map_or(card.total, |score| score as u32));
            if total < least {
                let key = if given.take("scores").is_some() { "scores" } else { "score" };
                return Err(PositionError::at(
                    key,
                    &format!("gives seat {at} {total}, but its card holds at least {least}"),
                ));
            }
            card.total = total;
        }
        (state.seat, state.round) = (seat, (self.categories().len() + 1 - own.open.len()) as u32);
        let most_rolls = i64::from(state.rolls_left);
        let Some(faces) = given.dice(self.settings.sides)? else {
            // Before the first roll, a person counts that one too.
            return match given.number("rolls_left", 0..=most_rolls + 1)? {
                Some(left) if left < most_rolls => {
                    Err(PositionError::at("rolls_left", &format!("is {left}, so `dice` must give the hand")))
                }
                _ => Ok(state),
            };
        };
        state.hand =
            self.handfuls().find(&faces).filter(|_| faces.len() == self.settings.dice as usize).ok_or_else(|| {
                let found = counted(faces.len() as u64, "face");
                PositionError::at("dice", &format!("has {found}, but a hand has {}", self.settings.dice))
            })?;
        (state.dice_to_roll, state.rolls_left) =
            (0, given.number("rolls_left", 0..=most_rolls)?.unwrap_or(most_rolls) as u32);
        Ok(state)
    }
}
