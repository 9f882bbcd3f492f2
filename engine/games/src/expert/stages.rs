//! Fits a model to the games that it plays against itself, with TD(λ).
//!
//! In each round, every table plays for a counted amount of work, while the net learns from the rounds before. So the
//! result does not depend on which thread does what. Random games first show what the inputs are like. A short
//! training then shows what they are like in good play, and the real one starts afresh.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use dicecup_rules::dice::ChaCha;
use dicecup_rules::game::{Datum, PlayError, Ranking};
use dicecup_rules::solve::Goal;

use super::Training;
use super::crew::Crew;
use super::learner::{Learner, Sample};
use super::model::{MOST_SCORE_UNIT, Model, Outlook, POINT};
use super::net::CERTAIN;
use super::practice::{Harvest, Orders, Practice};
use super::survey::survey;
use crate::position::{Opening, Position, ROUND_INPUT};

/// In the steps of [`dicecup_rules::solve::Size`].
const USUAL_WORK: f64 = 19e9;
const TABLES: usize = 32;
/// The most work in one round, and the fewest rounds in a stage.
const ROUND_WORK: f64 = 1e7;
const LEAST_ROUNDS: f64 = 300.0;
/// The work of learning beside that of playing. More would learn the luck of single games by heart.
const LEARNING_SHARE: f64 = 0.18;
const BATCH: usize = 128;
/// The size of the first steps. It falls evenly to 0.
const RATE: f64 = 0.0015;
/// How much of a target comes from later positions, at the start of a stage and at its end.
const LAMBDA: [f64; 2] = [0.9, 0.45];
/// What a lead of one unit of score adds to a chance, likewise. Playing for points is a start that soon pays.
const SCORE_WEIGHT: [f64; 2] = [0.2, 0.01];
/// How much the best move is favoured where there are secrets, likewise. With more, it learns only to beat itself.
const SHARPNESS: [f64; 2] = [10.0, 40.0];
/// Of a thousand searches, how many are overruled at random.
const EXPLORING: u32 = 25;
/// One position in so many is surveyed.
const SURVEYED: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Random,
    Short,
    Real,
}

/// The latest samples.
#[derive(Default)]
struct Recent {
    samples: VecDeque<Sample>,
    /// How many numbers they hold.
    size: usize,
}

impl Recent {
    fn add(&mut self, samples: Vec<Sample>) {
        const MOST_SAMPLES: usize = 50_000;
        const MOST_SIZE: usize = 10_000_000;
        self.size += samples.iter().map(Sample::size).sum::<usize>();
        self.samples.extend(samples);
        while self.samples.len() > MOST_SAMPLES || self.size > MOST_SIZE {
            self.size -= self.samples.pop_front().map_or(0, |oldest| oldest.size());
        }
    }
}

struct Trainer<'a> {
    training: &'a Training<'a>,
    crew: Crew<'a>,
    tables: Vec<Practice>,
    generator: ChaCha,
    seats: usize,
    goal: Goal,
    ranking: Ranking,
    reads_round: bool,
    longest_game: u32,
    /// What the earlier stages have seen.
    inputs: Vec<Vec<Datum>>,
    endings: Vec<Outlook>,
    games: u64,
    work: f64,
}

/// Gives the model, the games that it has played, and the part of the work that was done.
pub fn fit(
    openings: (&dyn Position, &Opening),
    goal: Goal,
    longest_game: u32,
    training: &Training,
) -> Result<(Model, u64, f64), PlayError> {
    std::thread::scope(|scope| {
        let mut trainer = Trainer {
            training,
            crew: Crew::new(scope, openings, training.threads.min(TABLES)),
            tables: (0..TABLES).map(|table| Practice::new(ChaCha::for_seat(training.seed, table))).collect(),
            generator: ChaCha::new(training.seed),
            seats: openings.0.seats(),
            goal,
            ranking: openings.0.rules().ranking(),
            reads_round: openings.0.rules().reads_round(),
            longest_game,
            inputs: Vec::new(),
            endings: Vec::new(),
            games: 0,
            work: 0.0,
        };
        trainer.run(Stage::Random)?;
        let (short, before) = (trainer.run(Stage::Short)?, trainer.work);
        let real = trainer.run(Stage::Real)?;
        // Stopped early, it may not have caught up.
        Ok((if trainer.work < 2.0 * before { short } else { real }, trainer.games, trainer.done()))
    })
}

impl Trainer<'_> {
    fn done(&self) -> f64 {
        (self.work / (self.training.effort * USUAL_WORK)).min(1.0)
    }

    /// The work after which a stage ends.
    fn end_of(&self, stage: Stage) -> f64 {
        let effort = self.training.effort;
        USUAL_WORK
            * match stage {
                Stage::Random => 0.005 * effort.min(1.0),
                Stage::Short => 0.06 * effort.min(2.0),
                Stage::Real => effort,
            }
    }

    /// Whether the best score has mostly won, so that playing for points is a fair start.
    fn does_score_win(&self) -> bool {
        let wins = |ending: &&Outlook| {
            let merit = |seat: usize| ending.merit(Goal::Score, self.ranking, seat);
            (0..self.seats).max_by_key(|&seat| merit(seat)).is_some_and(|best| ending.win(best) > 0)
        };
        self.seats > 1 && 10 * self.endings.iter().filter(wins).count() > 9 * self.endings.len()
    }

    fn untrained(&mut self) -> (Model, Learner) {
        if !self.reads_round {
            // It would learn what is usual in a round, and be misled by a position that a user has written.
            self.inputs.iter_mut().for_each(|inputs| inputs[ROUND_INPUT] = Datum::Number(0));
        }
        let (seats, goal, encoder) = (self.seats, self.goal, survey(&self.inputs));
        // What it does not play for is learned too, since that helps, and hints may ask for it.
        let importance = if goal == Goal::Win { [1.0, 0.3] } else { [0.1, 1.0] };
        let learner =
            Learner::new(&encoder, importance.iter().flat_map(|&it| vec![it; seats]).collect(), &mut self.generator);
        let scores =
            self.endings.iter().flat_map(|ending| (0..seats).map(|seat| (ending.score(seat) / POINT).abs() as f64));
        let mean_score = scores.sum::<f64>() / (self.endings.len() * seats).max(1) as f64;
        let score_unit = ((mean_score / 2.0) as i64).clamp(1, MOST_SCORE_UNIT);
        let has_one_win =
            |ending: &Outlook| CERTAIN.abs_diff((0..seats).map(|seat| ending.win(seat)).sum()) <= seats as u64;
        let shares_one_win = seats > 1 && self.endings.iter().all(has_one_win);
        (Model { seats, goal, shares_one_win, score_unit, score_weight: 0, net: learner.net(), encoder }, learner)
    }

    fn run(&mut self, stage: Stage) -> Result<Model, PlayError> {
        let ((mut model, mut learner), does_score_win) = (self.untrained(), self.does_score_win());
        let (start, end, mut recent, mut allowance) = (self.work, self.end_of(stage), Recent::default(), 0.0);
        let table_work = (((end - start) / LEAST_ROUNDS).min(ROUND_WORK) / TABLES as f64) as u64 + 1;
        // A longer training can afford smaller steps, which are less noisy.
        let first_rate = RATE / self.training.effort.max(1.0).sqrt().sqrt();
        self.tables.iter_mut().for_each(Practice::forget);
        while self.work < end && !self.training.stop.load(Relaxed) {
            let left = (end - self.work) / (end - start);
            let between = |[first, last]: [f64; 2], left: f64| last + (first - last) * left;
            let weight = if does_score_win { between(SCORE_WEIGHT, left * left * left) } else { 0.0 };
            model.score_weight = (weight * (CERTAIN / POINT) as f64) as i64;
            let orders = Arc::new(Orders {
                model: model.clone(),
                work: table_work,
                exploring: if stage == Stage::Random { 1000 } else { EXPLORING },
                longest_game: self.longest_game,
                surveying: (stage == Stage::Random || (stage == Stage::Short && left < 0.5)).then_some(SURVEYED),
                lambda: between(LAMBDA, left),
                sharpness: between(SHARPNESS, left) as i64,
            });
            let before = allowance;
            self.crew.play(&mut self.tables, &orders, || {
                while allowance > 0.0 && recent.samples.len() >= BATCH {
                    let pick = |_| &recent.samples[self.generator.index(recent.samples.len())];
                    allowance -=
                        learner.learn(&(0..BATCH).map(pick).collect::<Vec<_>>(), (first_rate * left) as f32) as f64;
                }
                model.net = learner.net();
            })?;
            self.work += before - allowance;
            allowance = allowance.min(0.0) + LEARNING_SHARE * self.gather(stage, &mut recent);
            (self.training.progress)(self.done());
        }
        Ok(model)
    }

    /// Takes what the tables have to show, and gives their work.
    fn gather(&mut self, stage: Stage, recent: &mut Recent) -> f64 {
        let mut played = 0;
        for table in &mut self.tables {
            let Harvest { samples, inputs, endings, work } = std::mem::take(&mut table.harvest);
            played += work;
            self.games += endings.len() as u64;
            self.inputs.extend(inputs);
            if stage != Stage::Random {
                recent.add(samples);
            }
            if stage != Stage::Real {
                self.endings.extend(endings);
            }
        }
        self.work += played as f64;
        played as f64
    }
}
