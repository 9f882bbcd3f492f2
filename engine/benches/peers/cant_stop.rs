//! Random Can't Stop for two, by the rules of `cant-stop.rhai`, written to be fast.

use dicecup_rules::dice::ChaCha;

const LENGTHS: [u8; 13] = [0, 0, 3, 5, 7, 9, 11, 13, 11, 9, 7, 5, 3];
const RUNNERS: u32 = 3;
const COLUMNS_TO_WIN: u32 = 3;

/// Sets of columns have a bit for each.
struct Turn {
    reached: [u8; 13],
    running: u16,
    claimed: u16,
}

impl Turn {
    fn is_open(&self, column: usize) -> bool {
        let has_runner = self.running >> column & 1 == 1;
        self.claimed >> column & 1 == 0
            && if has_runner { self.reached[column] < LENGTHS[column] } else { self.running.count_ones() < RUNNERS }
    }

    /// The distinct ways to climb, where column 0 stands for none, and their number.
    fn options(&self, dice: [usize; 4]) -> ([[usize; 2]; 6], usize) {
        let (mut options, mut count, total) = ([[0; 2]; 6], 0, dice.iter().sum::<usize>());
        let mut add = |option: [usize; 2]| {
            if !options[..count].contains(&option) {
                (options[count], count) = (option, count + 1);
            }
        };
        for partner in &dice[1..] {
            let first = dice[0] + partner;
            let [low, high] = [first.min(total - first), first.max(total - first)];
            let has_room = if low == high {
                self.reached[low] + 2 <= LENGTHS[low]
            } else {
                (self.running | 1 << low | 1 << high).count_ones() <= RUNNERS
            };
            if has_room && self.is_open(low) && self.is_open(high) {
                add([low, high]);
            } else {
                [low, high].into_iter().filter(|&column| self.is_open(column)).for_each(|column| add([column, 0]));
            }
        }
        (options, count)
    }

    /// Says whether the player has stopped before a bust.
    fn play(&mut self, generator: &mut ChaCha, dice: &mut u64) -> bool {
        loop {
            *dice += 4;
            let (options, count) = self.options([(); 4].map(|()| generator.roll(6) as usize));
            if count == 0 {
                return false;
            }
            for column in options[generator.index(count)].into_iter().filter(|&column| column > 0) {
                self.reached[column] += 1;
                self.running |= 1 << column;
            }
            if generator.index(2) == 1 {
                return true;
            }
        }
    }
}

/// Plays so many games, and gives the dice that one took on average.
pub fn mean_dice(games: u64) -> f64 {
    let (mut generator, mut dice) = (ChaCha::new(1), 0);
    for _ in 0..games {
        let (mut heights, mut scores, mut claimed, mut seat) = ([[0; 13]; 2], [0; 2], 0, 0);
        while scores[1 - seat] < COLUMNS_TO_WIN {
            let mut turn = Turn { reached: heights[seat], running: 0, claimed };
            if turn.play(&mut generator, &mut dice) {
                heights[seat] = turn.reached;
                for column in (2..=12)
                    .filter(|&column| turn.running >> column & 1 == 1 && turn.reached[column] == LENGTHS[column])
                {
                    claimed |= 1 << column;
                    scores[seat] += 1;
                }
            }
            seat = 1 - seat;
        }
    }
    dice as f64 / games as f64
}
