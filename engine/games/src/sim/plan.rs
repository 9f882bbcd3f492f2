//! What a run plays: each game's seed, and who sits where.

use dicecup_rules::dice::ChaCha;
use dicecup_rules::limits::ROUNDS_PER_GAME;

use super::study::Judge;
use crate::bot::BotSource;
use crate::definition::Instance;

/// The most seats, which keeps the table of pairs small.
pub const MAX_SEATS: usize = 100;

/// The most games, which keeps every sum within its type.
pub const MAX_GAMES: u64 = 1_000_000_000_000;

/// A seat that no table has, so that its generator tells nothing about any game.
const SHUFFLER: usize = u32::MAX as usize;

/// What to simulate.
#[derive(Debug, Clone)]
pub struct Plan {
    /// One bot for each seat.
    pub bots: Vec<BotSource>,
    /// How many games.
    pub games: u64,
    /// The run's seed.
    pub seed: u64,
    /// The rounds after which a game is taken not to end.
    pub max_rounds: u32,
    /// Whether the game has teams, so that bots keep the partners that their order gives them.
    pub has_teams: bool,
    /// What judges the games, if they are studied.
    pub judge: Option<Judge>,
}

impl Plan {
    /// A plan with the usual limit on rounds.
    pub fn new(bots: Vec<BotSource>, games: u64, seed: u64) -> Self {
        Self { bots, games, seed, max_rounds: ROUNDS_PER_GAME, has_teams: false, judge: None }
    }

    /// The same for a game that may have teams.
    pub fn at(self, game: &dyn Instance) -> Self {
        Self { has_teams: game.teams().is_some_and(|teams| teams > 1), ..self }
    }

    /// The seed of a game, by its number from 0.
    pub fn seed_of(&self, game: u64) -> u64 {
        ChaCha::game_seeds(self.seed, game).next().unwrap_or_default()
    }

    /// Whether the same bot has every seat, under whatever names.
    pub fn is_one_bot(&self) -> bool {
        self.bots.windows(2).all(|pair| pair[0].plays_as(&pair[1]))
    }

    /// Who sits where in a game.
    pub fn seating(&self, game: u64) -> Seating<'_> {
        let seats = self.bots.len();
        // Rotation alone never changes a bot's neighbours, and whom it follows can matter.
        let shuffles = seats > 2 && !self.has_teams && !self.is_one_bot();
        let mut seating = Seating { bots: (0..seats).collect(), plan: self, game, shuffles };
        let rotations = game % seats as u64;
        if shuffles {
            seating.shuffle(game - rotations);
        }
        seating.bots.rotate_left(rotations as usize);
        seating
    }
}

/// The seating of one game, from which the next one's follows cheaply.
pub struct Seating<'a> {
    /// For each seat, the bot that sits there.
    pub bots: Vec<usize>,
    plan: &'a Plan,
    game: u64,
    shuffles: bool,
}

impl Seating<'_> {
    /// Moves on to the next game.
    #[inline]
    pub(super) fn advance(&mut self) {
        let seats = self.bots.len();
        self.game += 1;
        if !self.shuffles {
            // Quicker than a call to rotate so few.
            self.bots.iter_mut().for_each(|bot| *bot = if *bot + 1 == seats { 0 } else { *bot + 1 });
        } else if self.game.is_multiple_of(seats as u64) {
            self.shuffle(self.game);
        } else {
            self.bots.rotate_left(1);
        }
    }

    /// Draws the order of the block that begins with this game. `rand`'s shuffle may change between its releases.
    fn shuffle(&mut self, first_game: u64) {
        let mut generator = ChaCha::for_seat(self.plan.seed_of(first_game), SHUFFLER);
        for bot in 0..self.bots.len() {
            self.bots[bot] = bot;
            self.bots.swap(bot, generator.index(bot + 1));
        }
    }
}
