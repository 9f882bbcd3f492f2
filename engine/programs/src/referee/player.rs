//! Chooses what to type: good moves, random ones, and when probing, illegal ones and junk.

use dicecup_games::observed::Offer;
use dicecup_rules::dice::ChaCha;

use super::adapter::{Adapter, Answer, Answers};
use super::interpretation::{Fit, Interpretation};
use super::probe::probes;

/// Out of 100, the moves that are random. Each seat takes one of these for a game.
const RANDOM_SHARES: [u32; 4] = [0, 10, 30, 100];
/// One prompt in so many is probed, in a game that is.
const PROBE_RARITY: u32 = 2;

/// What typing a line means.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Act {
    /// It makes no move, or only begins one.
    Nothing,
    /// It makes this move.
    Move(Offer),
    /// It takes up a roll that the program offers, although the rules allow none.
    ExtraRoll,
    /// It is illegal or junk, so the program must ask again.
    Probe,
}

/// A line, or several, to type.
#[derive(Debug, Clone)]
pub struct Reply {
    /// The text.
    pub text: String,
    /// What it means.
    pub act: Act,
}

/// The referee's side of one game.
pub struct Player<'a> {
    adapter: &'a Adapter,
    chance: ChaCha,
    random_shares: Vec<u32>,
    probes: bool,
    /// The step of the game at which the fields below hold.
    step: u32,
    /// The move that has been begun.
    plan: Option<Offer>,
    /// The moves that have been typed in full, and so were refused.
    refused: Vec<Offer>,
    /// The prompts that have been answered on the way to an extra roll. `None` once that has been tried.
    extra_roll: Option<Vec<usize>>,
    was_probed: bool,
}

impl<'a> Player<'a> {
    /// A player whose choices follow from the seed.
    pub fn new(adapter: &'a Adapter, seed: u64, probes: bool) -> Self {
        let mut chance = ChaCha::new(seed);
        let random_shares =
            adapter.names.players.iter().map(|_| RANDOM_SHARES[chance.index(RANDOM_SHARES.len())]).collect();
        let (plan, refused, extra_roll) = (None, Vec::new(), Some(Vec::new()));
        Self { adapter, chance, random_shares, probes, step: 0, plan, refused, extra_roll, was_probed: false }
    }

    /// The move that has been begun in this interpretation.
    pub fn plan(&self, interpretation: &Interpretation) -> Option<&Offer> {
        self.plan.as_ref().filter(|_| self.step == interpretation.steps)
    }

    /// Whether the rules allow another roll, which the referee has not passed up, and this prompt has none.
    pub fn misses_roll(&self, interpretation: &Interpretation, answers: &Answers) -> bool {
        let offers = interpretation.position.offers();
        let rerolls: Vec<&Offer> =
            offers.iter().filter(|offer| offer.rerolls && self.adapter.can_play(offer)).collect();
        let has_passed = self.step == interpretation.steps
            && (!self.refused.is_empty() || self.plan.as_ref().is_some_and(|plan| !plan.rerolls));
        !has_passed && !rerolls.is_empty() && rerolls.iter().all(|offer| answers.to(offer).is_none())
    }

    /// The reply to a prompt that has answers for moves. There is none if every move has been refused.
    pub fn reply(&mut self, interpretation: &Interpretation, prompt: usize) -> Option<Reply> {
        if self.step != interpretation.steps {
            (self.step, self.plan, self.extra_roll, self.was_probed) =
                (interpretation.steps, None, Some(Vec::new()), false);
            self.refused.clear();
        }
        let answers = &self.adapter.prompts[prompt].answers;
        let plain = |answer: &Answer, offer: &Offer, act| Reply {
            text: self.adapter.spell(answer, offer, interpretation.hand()),
            act,
        };
        match interpretation.fit(answers, self.adapter) {
            Some(Fit::Move) => self
                .probe(interpretation, answers)
                .or_else(|| self.extra_roll(interpretation, prompt))
                .or_else(|| self.play(interpretation, answers)),
            Some(Fit::Dice) => Some(plain(answers.to_roll()?, &Offer::default(), Act::Nothing)),
            Some(Fit::Skipped(offer)) => Some(plain(answers.to(&offer)?, &offer, Act::Move(offer.clone()))),
            None => Some(plain(answers.otherwise()?, &Offer::default(), Act::Nothing)),
        }
    }

    fn pick<'o, T>(&mut self, items: &'o [T]) -> Option<&'o T> {
        (!items.is_empty()).then(|| &items[self.chance.index(items.len())])
    }

    fn probe(&mut self, interpretation: &Interpretation, answers: &Answers) -> Option<Reply> {
        if !self.probes || self.was_probed || self.chance.roll(PROBE_RARITY) > 1 {
            return None;
        }
        self.was_probed = true;
        let sorts = probes(interpretation, answers, self.adapter);
        let sort = self.pick(&sorts)?;
        let probe = self.pick(sort)?;
        Some(Reply { text: probe.text.clone(), act: if probe.is_extra_roll { Act::ExtraRoll } else { Act::Probe } })
    }

    /// Takes up a roll after the last, at a prompt that is for nothing else.
    fn extra_roll(&mut self, interpretation: &Interpretation, prompt: usize) -> Option<Reply> {
        let answers = &self.adapter.prompts[prompt].answers;
        let mut answered = self.extra_roll.take().filter(|answered| !answered.contains(&prompt))?;
        if interpretation.position.offers().iter().any(|offer| answers.completing(offer).is_some()) {
            return None;
        }
        let illegal = interpretation.position.illegal_offers();
        let offer = illegal
            .iter()
            .find(|offer| offer.rerolls && !interpretation.keeps_all(offer) && self.adapter.can_play(offer))?;
        let text = self.adapter.spell(answers.to(offer)?, offer, interpretation.hand());
        answered.push(prompt);
        self.extra_roll = answers.completing(offer).is_none().then_some(answered);
        Some(Reply { text, act: Act::ExtraRoll })
    }

    /// A good move or a random one. Each kind is as likely as the next, however many moves it has.
    fn choose(&mut self, interpretation: &Interpretation, places: &[usize], offers: &[Offer]) -> Option<usize> {
        let fitting: Vec<usize> = if self.chance.roll(100) <= self.random_shares[interpretation.position.view().turn] {
            let mut kinds: Vec<&str> = places.iter().map(|&place| offers[place].kind).collect();
            kinds.dedup();
            let kind = *self.pick(&kinds)?;
            places.iter().copied().filter(|&place| offers[place].kind == kind).collect()
        } else {
            let merits = interpretation.position.merits();
            let best = places.iter().map(|&place| merits[place]).max();
            places.iter().copied().filter(|&place| Some(merits[place]) == best).collect()
        };
        self.pick(&fitting).copied()
    }

    fn play(&mut self, interpretation: &Interpretation, answers: &Answers) -> Option<Reply> {
        let (adapter, offers, illegal) =
            (self.adapter, interpretation.position.offers(), interpretation.position.illegal_offers());
        // Keeping all dice leads on to the prompt for a score.
        let stand =
            offers.iter().chain(&illegal).find(|offer| interpretation.keeps_all(offer) && answers.to(offer).is_some());
        let can_begin = |offer: &Offer| answers.to(offer).is_some() || stand.is_some() && !offer.rerolls;
        let is_open =
            |offer: &Offer| can_begin(offer) && !interpretation.keeps_all(offer) && !self.refused.contains(offer);
        // Where Enter alone means "score", it cannot also be an empty list of dice to keep.
        let is_taken = |offer: &Offer| {
            let spell = |answer| adapter.spell(answer, offer, interpretation.hand());
            let own = answers.completing(offer).filter(|answer| offer.items.is_empty() && answer.has_holes());
            own.is_some_and(|own| answers.without_holes().any(|other| spell(other) == spell(own)))
        };
        let mut places: Vec<usize> =
            (0..offers.len()).filter(|&place| is_open(&offers[place]) && !is_taken(&offers[place])).collect();
        if offers.iter().any(|offer| adapter.can_play(offer)) {
            places.retain(|&place| adapter.can_play(&offers[place]));
        }
        let planned = places.iter().copied().find(|&place| self.plan.as_ref() == Some(&offers[place]));
        let offer = &offers[planned.or_else(|| self.choose(interpretation, &places, offers))?];
        if let Some(answer) = answers.completing(offer) {
            self.plan = None;
            self.refused.push(offer.clone());
            return Some(Reply {
                text: adapter.spell(answer, offer, interpretation.hand()),
                act: Act::Move(offer.clone()),
            });
        }
        self.plan = Some(offer.clone());
        let typed = if answers.to(offer).is_some() { offer } else { stand? };
        Some(Reply { text: adapter.spell(answers.to(typed)?, typed, interpretation.hand()), act: Act::Nothing })
    }
}
