//! The tables of a Yahtzee game: what each hand may keep, and what it scores where.

use dicecup_rules::game::{Cases, Multiset, Multisets, RulesError, Standard};

use super::{Category, CategorySet, Joker, Order, Part, Scoring, Settings, unknown_category};

/// The categories that a variant gives as functions.
pub trait Functions {
    /// How a function fails.
    type Error: From<RulesError>;

    /// What [`Scoring::Function`] number `function` pays for sorted `dice`, at most
    /// [`dicecup_rules::limits::POINTS`]. `name` is the category's final name.
    fn points(&mut self, function: usize, name: &str, dice: &[u8]) -> Result<u16, Self::Error>;
}

impl Functions for Standard {
    type Error = RulesError;

    fn points(&mut self, _function: usize, name: &str, _dice: &[u8]) -> Result<u16, RulesError> {
        Err(unknown_category(name, []))
    }
}

#[derive(Debug, Clone, PartialEq)]
struct Hand {
    /// By category, without a joker.
    points: Box<[u16]>,
    keeps: Box<[Multiset]>,
    /// For a Yahtzee, its own upper category; an empty set if that was removed.
    own_upper: Option<CategorySet>,
}

/// A Yahtzee game, ready to play.
#[derive(Debug, Clone, PartialEq)]
pub struct Yahtzee {
    pub(super) settings: Settings,
    /// Whom to tell of the cases of a variant's functions that play uses.
    pub cases: Cases,
    categories: Vec<Category>,
    handfuls: Multisets,
    first_hand: usize,
    hands: Vec<Hand>,
    /// By category, the one amount that a lower category pays, if it has only one.
    fixed_points: Vec<Option<u16>>,
    /// By category.
    best_hands: Vec<(Multiset, u16)>,
    upper: CategorySet,
    /// The Yahtzee category.
    all_alike: Option<usize>,
}

impl Yahtzee {
    /// Fills the tables.
    pub fn build<F: Functions>(settings: Settings, functions: &mut F) -> Result<Self, F::Error> {
        let categories = settings.categories.finish(settings.sides)?;
        let with_part = |part: Part| categories.iter().position(|category| category.part == part);
        let yahtzee_category = with_part(Part::Yahtzee);
        if yahtzee_category.is_none() && settings.joker != Joker::None {
            return Err(needs_yahtzee_category(&["joker"]).into());
        }
        if yahtzee_category.is_none() && settings.yahtzee_bonus > 0 {
            return Err(needs_yahtzee_category(&["yahtzee_bonus"]).into());
        }

        let dice = settings.dice as usize;
        let handfuls = Multisets::new(dice, settings.sides as usize);
        let mut hands = Vec::new();
        for faces in handfuls.of_length(dice).map(|hand| handfuls.faces(hand)) {
            let points = categories.iter().map(|category| match category.scoring {
                Scoring::Standard(pattern) => Ok(pattern.points(faces)),
                Scoring::Function(function) => functions.points(function, &category.name, faces),
            });
            let all_alike = faces[0] == faces[dice - 1];
            hands.push(Hand {
                points: points.collect::<Result<_, _>>()?,
                keeps: proper_subsets(&handfuls, faces),
                own_upper: all_alike.then(|| with_part(Part::Upper(faces[0])).into_iter().collect()),
            });
        }

        let upper: CategorySet = (0..categories.len()).filter(|&at| categories[at].is_upper()).collect();
        let fixed = |category: usize| {
            let mut paid = hands.iter().map(|hand| hand.points[category]).filter(|&points| points > 0);
            let first = paid.next()?;
            (!upper.has(category) && paid.all(|points| points == first)).then_some(first)
        };
        let fixed_points = (0..categories.len()).map(fixed).collect();
        let first_hand = handfuls.range(dice).start;
        let best = |category: usize| {
            let paid = hands.iter().zip(first_hand..).map(|(hand, at)| (Multiset::at(at), hand.points[category]));
            paid.max_by_key(|(_, points)| *points).unwrap_or((Multiset::EMPTY, 0))
        };
        let best_hands = (0..categories.len()).map(best).collect();
        let all_alike = yahtzee_category;
        Ok(Self {
            settings,
            cases: Cases::default(),
            categories,
            handfuls,
            first_hand,
            hands,
            fixed_points,
            best_hands,
            upper,
            all_alike,
        })
    }

    /// The scorecard's rows, upper ones first.
    #[inline]
    pub fn categories(&self) -> &[Category] {
        &self.categories
    }

    /// Every category.
    #[inline]
    pub fn all_categories(&self) -> CategorySet {
        CategorySet((1 << self.categories.len()) - 1)
    }

    /// The categories that count toward the upper bonus.
    #[inline]
    pub fn upper_categories(&self) -> CategorySet {
        self.upper
    }

    /// The category that unlocks the joker and the Yahtzee bonus.
    #[inline]
    pub fn yahtzee_category(&self) -> Option<usize> {
        self.all_alike
    }

    /// The settings that the tables were built from.
    #[inline]
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// The numbering of hands and keeps.
    #[inline]
    pub fn handfuls(&self) -> &Multisets {
        &self.handfuls
    }

    #[inline]
    fn hand(&self, hand: Multiset) -> &Hand {
        &self.hands[hand.index() - self.first_hand]
    }

    /// What may be kept of a full hand, short of all of it, by length and then faces.
    #[inline]
    pub fn keeps(&self, hand: Multiset) -> &[Multiset] {
        &self.hand(hand).keeps
    }

    /// Whether all the dice of a full hand are alike. No other hand's points depend on the card.
    #[inline]
    pub fn is_yahtzee(&self, hand: Multiset) -> bool {
        self.hand(hand).own_upper.is_some()
    }

    /// The last of the hands that pay the most in a category, and what they pay.
    pub fn best_hand(&self, category: usize) -> (Multiset, u16) {
        self.best_hands[category]
    }

    /// The hand's own upper category, if it is a Yahtzee that the joker rule applies to.
    #[inline]
    fn under_joker_rule(&self, open: CategorySet, hand: Multiset) -> Option<CategorySet> {
        let own_upper = self.hand(hand).own_upper?;
        (self.settings.joker != Joker::None && !open.has(self.all_alike?)).then_some(own_upper)
    }

    /// Whether a full hand is a joker when these categories are open.
    #[inline]
    pub fn is_joker(&self, open: CategorySet, hand: Multiset) -> bool {
        self.under_joker_rule(open, hand).is_some_and(|own_upper| own_upper.without(open) == own_upper)
    }

    /// The one category that this turn must fill, in a game with a forced order.
    #[inline]
    pub fn next_in_order(&self, open: CategorySet) -> Option<usize> {
        if self.settings.order == Order::Forced { open.iter().next() } else { None }
    }

    /// The open categories that the order lets this turn fill.
    #[inline]
    pub fn in_turn(&self, open: CategorySet) -> CategorySet {
        self.next_in_order(open).map_or(open, CategorySet::only)
    }

    /// The open categories that a full hand may be scored in.
    #[inline]
    pub fn allowed(&self, open: CategorySet, hand: Multiset) -> CategorySet {
        if self.settings.order == Order::Forced {
            std::hint::cold_path();
            return self.in_turn(open);
        }
        match self.under_joker_rule(open, hand) {
            Some(own_upper) if self.settings.joker == Joker::Forced => {
                let in_order = [CategorySet(own_upper.0 & open.0), open.without(self.upper)];
                in_order.into_iter().find(|choice| !choice.is_empty()).unwrap_or(open)
            }
            _ => open,
        }
    }

    /// What a full hand writes in a category when these are open, without any bonus.
    #[inline]
    pub fn points(&self, open: CategorySet, hand: Multiset, category: usize) -> u16 {
        let usual = self.hand(hand).points[category];
        if !self.is_joker(open, hand) {
            usual
        } else if self.upper.has(category) && self.settings.joker == Joker::Forced {
            0
        } else {
            self.fixed_points[category].unwrap_or(usual)
        }
    }
}

fn needs_yahtzee_category(setting: &'static [&'static str; 1]) -> RulesError {
    let message = format!("`{}` needs the Yahtzee category: rename or replace it, but do not remove it", setting[0]);
    RulesError::Unsound { message, suspects: setting }
}

fn proper_subsets(handfuls: &Multisets, faces: &[u8]) -> Box<[Multiset]> {
    let subset = |picked: u32| {
        let kept = faces.iter().enumerate().filter(|(at, _)| picked >> at & 1 == 1);
        kept.fold(Multiset::EMPTY, |kept, (_, &face)| handfuls.with_die(kept, face))
    };
    let mut subsets: Vec<Multiset> = (0..(1 << faces.len()) - 1).map(subset).collect();
    subsets.sort_unstable();
    subsets.dedup();
    subsets.into()
}
