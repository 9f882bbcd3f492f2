//! One thread's bots, and the loop that plays games with them.

use std::ops::Range;
use std::sync::Arc;

use super::{Detailed, FailedGame, Plan, SimError, Tally};
use crate::bot::{Bot, Random, Recipe, Seatable};
use crate::dice::ChaCha;
use crate::rules::play_out;

pub struct Worker<'a, G: Seatable> {
    game: &'a G,
    plan: &'a Plan,
    /// In the plan's order.
    bots: Vec<Box<dyn Bot<G>>>,
    tally: Tally,
}

impl<'a, G: Seatable + Detailed> Worker<'a, G> {
    pub fn new(game: &'a Arc<G>, plan: &'a Plan) -> Result<Self, FailedGame> {
        let seats = plan.bots.len();
        let build = |(bot, recipe): (usize, &Recipe)| {
            recipe.build(game, seats).map_err(|error| FailedGame { number: 0, error: SimError::Seating { bot, error } })
        };
        let bots = plan.bots.iter().enumerate().map(build).collect::<Result<_, _>>()?;
        Ok(Self { game, plan, bots, tally: Tally::new(seats, game.detail_count()) })
    }

    pub fn play(&mut self, numbers: Range<u64>) -> Result<(), FailedGame> {
        let Self { game, plan, bots, tally } = self;
        if plan.bots.iter().all(|recipe| matches!(recipe, Recipe::Random)) {
            // A call through `dyn Bot` would cost more than this bot's whole decision.
            let mut known: Vec<Box<Random>> = bots.iter().map(|_| Box::new(Random)).collect();
            play_games(*game, plan, &mut known, numbers, tally)
        } else {
            play_games(*game, plan, bots, numbers, tally)
        }
    }

    pub fn into_tally(self) -> Tally {
        self.tally
    }
}

fn play_games<G: Detailed, B: Bot<G> + ?Sized>(
    game: &G,
    plan: &Plan,
    bots: &mut [Box<B>],
    numbers: Range<u64>,
    tally: &mut Tally,
) -> Result<(), FailedGame> {
    let seats = bots.len();
    let mut generators: Vec<ChaCha> = Vec::with_capacity(seats);
    let mut seating: Vec<usize> = plan.seating(numbers.start).collect();
    for (seed, number) in ChaCha::game_seeds(plan.seed, numbers.start).zip(numbers) {
        generators.clear();
        generators.extend((0..seats).map(|seat| ChaCha::for_seat(seed, seat)));
        for bot in &mut *bots {
            bot.begin();
        }
        let mut state = game.start(seats);
        let counts = play_out(game, &mut state, &mut ChaCha::new(seed), |_, state, seat, _| {
            let bot = seating[seat];
            bots[bot]
                .choose(game, state, &mut generators[seat])
                .map_err(|error| SimError::Bot { bot, error: error.into() })
        });
        tally.add(game, &state, number, &seating, counts.map_err(|error| FailedGame { number, error })?);
        for bot in &mut seating {
            *bot = if *bot + 1 == seats { 0 } else { *bot + 1 };
        }
    }
    Ok(())
}
