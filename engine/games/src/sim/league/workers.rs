//! The threads of a league. Each keeps all the bots loaded from pair to pair, with the answers that they remember.

use std::ops::Range;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::{Builder, Scope};

use dicecup_rules::dice::ChaCha;
use dicecup_rules::game::Outcome;

use super::League;
use super::wins::Wins;
use crate::bot::BotSource;
use crate::definition::RunError;
use crate::sim::batches::{Batches, FailedGame, Players, all_or_first_failure, instance_of};

/// Some seeds of one pair.
#[derive(Clone)]
struct Job<'l> {
    bot_sources: Arc<[BotSource]>,
    pair: [usize; 2],
    batches: Arc<Batches<'l>>,
}

type Played = Result<Wins, FailedGame>;

/// This thread and its helpers. They are not rayon's, which must stay free to solve a game for `optimal`.
pub struct Workers<'l> {
    league: &'l League<'l>,
    players: Option<Players>,
    helpers: Vec<(Sender<Job<'l>>, Receiver<Played>)>,
}

impl<'l> Workers<'l> {
    /// A helper that cannot start leaves its share to the others.
    pub fn start<'scope>(scope: &'scope Scope<'scope, 'l>, league: &'l League) -> Self {
        let start = |_| {
            let ((jobs, taken_jobs), (sent_wins, wins)) = (channel::<Job>(), channel());
            let help = move || {
                let mut players = None;
                taken_jobs.iter().try_for_each(|job| sent_wins.send(job.play(league, &mut players)).ok())
            };
            Builder::new().spawn_scoped(scope, help).ok().map(|_| (jobs, wins))
        };
        Self { league, players: None, helpers: (1..rayon::current_num_threads()).map_while(start).collect() }
    }

    /// The wins that each thread counted. Unless the batches are shared, this thread plays them all.
    pub fn play(
        &mut self,
        bot_sources: &[BotSource],
        pair: [usize; 2],
        batches: &Arc<Batches<'l>>,
        are_shared: bool,
    ) -> Result<Vec<Wins>, FailedGame> {
        let job = Job { bot_sources: bot_sources.into(), pair, batches: Arc::clone(batches) };
        let busy: Vec<_> =
            self.helpers.iter().filter(|(jobs, _)| are_shared && jobs.send(job.clone()).is_ok()).collect();
        let own = job.play(self.league, &mut self.players);
        // A helper that has panicked gives nothing, and its panic goes on when the scope ends.
        all_or_first_failure(busy.iter().filter_map(|(_, wins)| wins.recv().ok()).chain([own]).collect())
    }
}

impl Job<'_> {
    /// One thread's share. Game `2n` is seed `n` with the pair in its order, and the next has them change seats.
    fn play(&self, league: &League, players: &mut Option<Players>) -> Played {
        let players = match players {
            Some(players) => players,
            None => players.insert(Players::new(&*instance_of(league.game)?, &self.bot_sources, 2)?),
        };
        let (mut wins, mut outcomes) = (Wins::new(league.seeds), <[Outcome; 2]>::default());
        players.play(|runner, _| {
            self.batches.work(|numbers: Range<u64>| {
                for (seed, number) in ChaCha::game_seeds(league.seed, numbers.start).zip(numbers) {
                    for (leg, seating) in [self.pair, [self.pair[1], self.pair[0]]].iter().enumerate() {
                        let failed = |error: RunError| FailedGame { number: 2 * number + leg as u64, error };
                        runner.play(seed, seating, league.max_rounds, &mut outcomes[leg]).map_err(failed)?;
                    }
                    wins.add(number, &outcomes);
                }
                Ok(())
            })
        })?;
        Ok(wins)
    }
}
