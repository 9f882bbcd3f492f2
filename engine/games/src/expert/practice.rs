//! One table at which the model plays itself, and the samples that come of it.

use dicecup_rules::dice::ChaCha;
use dicecup_rules::game::{Datum, Need, PlayError};

use super::features::Feature;
use super::learner::Sample;
use super::model::{Model, Outlook, POINT};
use super::net::CERTAIN;
use super::sampling::{Choices, draw};
use super::search::{Leaf, Search};
use crate::position::{Position, SavedPosition, Step};

/// Positions that wait for what follows them. The later ones would add little.
const LONGEST_TRAIL: usize = 96;

/// The moves that are tried for one decision. More games pay better than a wider search.
const BUDGET: usize = 32;
/// The work of beginning a game, of keeping a position, and of each of its features.
const GAME_WORK: u64 = 1000;
const VISIT_WORK: u64 = 200;
const FEATURE_WORK: u64 = 5;
/// That of a decision's log and options where there are secrets, in estimates.
const SECRETS_WORK: usize = 4;

/// What all tables are told for one round.
pub struct Orders {
    pub model: Model,
    /// What each table does, in the steps of [`dicecup_rules::solve::Size`].
    pub work: u64,
    /// Of a thousand searches, how many are overruled at random.
    pub exploring: u32,
    /// The positions after which a game is given up.
    pub longest_game: u32,
    /// One position in so many is kept for a survey.
    pub surveying: Option<usize>,
    /// How much of a target comes from later positions.
    pub lambda: f64,
    /// See [`super::sampling`].
    pub sharpness: i64,
}

/// A position that the net has valued.
struct Visit {
    features: Box<[Feature]>,
    /// The seat that it was read for.
    seat: usize,
    /// Only a visit of the same thread may give it a target. With secrets that is its seat, since another knows other things.
    thread: usize,
    /// The scores in it, in the places that an outlook has for them.
    scores: Outlook,
    /// What the best play from it led to, which is empty until that is known, and whether play went on from there.
    next: Outlook,
    is_followed: bool,
}

/// What a table has to show for one round.
#[derive(Default)]
pub struct Harvest {
    pub samples: Vec<Sample>,
    /// The inputs of some positions.
    pub inputs: Vec<Vec<Datum>>,
    /// The ends of its games.
    pub endings: Vec<Outlook>,
    pub work: u64,
}

/// A table, which any thread may go on with.
pub struct Practice {
    generator: ChaCha,
    /// `None` between games.
    saved: Option<SavedPosition>,
    length: u32,
    trail: Vec<Visit>,
    /// How far its last round went over.
    debt: u64,
    pub harvest: Harvest,
}

impl Practice {
    pub fn new(generator: ChaCha) -> Self {
        Self { generator, saved: None, length: 0, trail: Vec::new(), debt: 0, harvest: Harvest::default() }
    }

    /// Drops what was read with an earlier encoder.
    pub fn forget(&mut self) {
        self.trail.clear();
    }

    /// Plays for one round. `opening` is this thread's start of a game.
    pub fn play(&mut self, opening: &dyn Position, orders: &Orders) -> Result<(), PlayError> {
        let mut search =
            Search { work: self.debt, lessons: Some(Vec::new()), ..Search::new(&orders.model, orders.model.goal) };
        let mut position = opening.fork();
        self.saved.take().inspect(|saved| position.restore(saved));
        while search.work < orders.work {
            if position.need() == Need::Over || self.length > orders.longest_game {
                if position.need() == Need::Over {
                    let end = Outlook::of_end(&*position);
                    self.trail
                        .iter_mut()
                        .filter(|visit| visit.next.0.is_empty())
                        .for_each(|visit| visit.next = end.clone());
                    self.harvest.endings.push(end);
                }
                self.settle(orders, self.trail.len());
                (position, self.length) = (opening.fork(), 0);
                search.work += GAME_WORK;
                continue;
            }
            if position.rules().has_secrets() {
                self.advance_unseen(&mut *position, &mut search, orders)?;
            } else {
                position = self.advance(position, &mut search, orders)?;
            }
            if self.trail.len() == LONGEST_TRAIL {
                self.settle(orders, LONGEST_TRAIL * 3 / 4);
            }
            self.length += 1;
        }
        self.harvest.work += search.work - self.debt;
        (self.saved, self.debt) = (Some(position.save()), search.work - orders.work);
        Ok(())
    }

    /// Goes from one position that the net values to the next.
    fn advance(
        &mut self,
        mut position: Box<dyn Position>,
        search: &mut Search,
        orders: &Orders,
    ) -> Result<Box<dyn Position>, PlayError> {
        let mut visit = self.visit(&*position, search, orders);
        // Without decisions, it learns what each turn begins with.
        let only_turn = (!position.rules().has_decisions()).then(|| (position.round(), position.turn()));
        while let Need::Roll { sides } = position.need()
            && only_turn.is_none_or(|turn| turn == (position.round(), position.turn()))
        {
            search.apply(&mut *position, Step::Roll(self.generator.roll(sides)))?;
        }
        let next = if position.move_count() == 0 {
            search.look(position)
        } else if self.generator.roll(1000) > orders.exploring {
            search.best(&*position, BUDGET)?
        } else {
            self.explore(position, &mut visit, search)?
        };
        visit.next = next.outlook;
        self.trail.push(visit);
        for (position, outlook) in search.lessons.replace(Vec::new()).into_iter().flatten() {
            let outlook: Vec<f64> = outlook.0.iter().map(|&part| part as f64).collect();
            let sample = self.visit(&*position, search, orders).sample(&outlook, &orders.model);
            self.harvest.samples.push(sample);
        }
        Ok(next.position)
    }

    /// Goes past the next decision, in a game with secrets.
    fn advance_unseen(
        &mut self,
        position: &mut dyn Position,
        search: &mut Search,
        orders: &Orders,
    ) -> Result<(), PlayError> {
        while position.move_count() < 2 {
            let step = match position.need() {
                Need::Roll { sides } => Step::Roll(self.generator.roll(sides)),
                Need::Move { .. } => Step::Move(0),
                Need::Over => return Ok(()),
            };
            search.apply(position, step)?;
        }
        let choices = Choices::new(&orders.model, position, &mut search.scratch);
        let mut outlooks = choices.outlooks(&mut search.scratch);
        search.count_estimates(outlooks.len() + SECRETS_WORK);
        let drawn =
            draw(choices.weights(&outlooks, orders.model.goal, orders.sharpness).into_iter(), &mut self.generator);
        let is_followed = self.generator.roll(1000) > orders.exploring;
        let chosen = if is_followed { drawn } else { self.generator.index(outlooks.len()) };
        if let Some(before) = self.trail.iter_mut().rfind(|visit| visit.seat == choices.seat) {
            (before.next, before.is_followed) = (outlooks.swap_remove(drawn), is_followed);
        }
        choices.read(chosen, &mut search.scratch);
        let visit = self.keep(position, choices.seat, search, orders);
        self.trail.push(Visit { thread: visit.seat, ..visit });
        search.apply(position, Step::Move(chosen))
    }

    /// Gives what the best line is worth, with the end of another: one move in it, mostly an early one, is random.
    fn explore(
        &mut self,
        mut position: Box<dyn Position>,
        visit: &mut Visit,
        search: &mut Search,
    ) -> Result<Leaf, PlayError> {
        let mut best_outlook = None;
        loop {
            let mut branches = search.branches(&*position, BUDGET)?;
            let best = search.best_of(&*position, &branches);
            let outlook = best_outlook.get_or_insert_with(|| branches[best].leaf.outlook.clone());
            search.apply(&mut *position, Step::Move(best))?;
            if position.move_count() == 0 || self.generator.roll(2) == 1 {
                let other = self.generator.index(branches.len());
                visit.is_followed = other == best;
                return Ok(Leaf { outlook: outlook.clone(), ..branches.swap_remove(other).leaf });
            }
        }
    }

    fn visit(&mut self, position: &dyn Position, search: &mut Search, orders: &Orders) -> Visit {
        orders.model.read(position, position.turn(), &mut search.scratch);
        self.keep(position, position.turn(), search, orders)
    }

    /// The visit of what the scratch holds.
    fn keep(&mut self, position: &dyn Position, seat: usize, search: &mut Search, orders: &Orders) -> Visit {
        search.work += VISIT_WORK + FEATURE_WORK * search.scratch.features.len() as u64;
        if orders.surveying.is_some_and(|one_in| self.generator.index(one_in) == 0) {
            self.harvest.inputs.push(search.scratch.inputs.clone());
        }
        let seats = 0..position.seats();
        Visit {
            features: search.scratch.features.as_slice().into(),
            seat,
            thread: 0,
            scores: Outlook(seats.clone().map(|_| 0).chain(seats.map(|seat| position.score(seat) * POINT)).collect()),
            next: Outlook::default(),
            is_followed: true,
        }
    }

    /// Makes samples of the first so many visits, whose targets blend all that followed them.
    fn settle(&mut self, orders: &Orders, count: usize) {
        let (mut threads, mut targets) = (vec![Vec::<f64>::new(); orders.model.seats], Vec::new());
        for (at, visit) in self.trail.iter().enumerate().rev() {
            let later = &mut threads[visit.thread];
            let lambda = if visit.is_followed && !later.is_empty() { orders.lambda } else { 0.0 };
            later.resize(visit.next.0.len(), 0.0);
            later
                .iter_mut()
                .zip(&visit.next.0)
                .for_each(|(later, &next)| *later = lambda * *later + (1.0 - lambda) * next as f64);
            targets.extend((at < count).then(|| later.clone()));
        }
        let visits = self.trail.drain(..count).zip(targets.iter().rev()).filter(|(_, target)| !target.is_empty());
        self.harvest.samples.extend(visits.map(|(visit, outlook)| visit.sample(outlook, &orders.model)));
    }
}

impl Visit {
    fn sample(self, outlook: &[f64], model: &Model) -> Sample {
        let (seats, unit) = (model.seats, (model.score_unit * POINT) as f64);
        let in_turn = || (self.seat..seats).chain(0..self.seat);
        let wins = in_turn().map(|seat| outlook[seat] / CERTAIN as f64);
        let to_come = in_turn().map(|seat| (outlook[seats + seat] - self.scores.score(seat) as f64) / unit);
        Sample { targets: wins.chain(to_come).map(|target| target as f32).collect(), features: self.features }
    }
}
