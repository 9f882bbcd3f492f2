//! Who has won an own game.

use dicecup_rules::game::{Game, side_count};

use super::effect::{Ending, Next};
use super::rules::OwnGame;
use super::state::State;

impl OwnGame {
    /// The seats that share the win, ascending.
    pub(super) fn winning_seats(&self, state: &State) -> impl Iterator<Item = usize> {
        let (seats, ranking) = (state.seats(), self.ranking());
        let sides = side_count(seats, self.teams());
        let members = move |seat: usize| (seat % sides..seats).step_by(sides);
        let total = move |seat: usize| members(seat).map(|member| self.score(state, member)).sum::<i64>();
        let best = (0..sides).map(total).min_by(|&a, &b| ranking.best_first(a, b));
        (0..seats).filter(move |&seat| match state.pending.as_ref().map(|effect| &effect.next) {
            Some(Next::End(Ending::Won(players))) => {
                members(seat).any(|member| players.contains(&state.player_in(member)))
            }
            Some(Next::End(Ending::Lost)) => seat % sides != state.mover() % sides,
            _ => Some(total(seat)) == best,
        })
    }
}
