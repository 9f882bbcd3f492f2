//! The opponents that the board offers, and what it calls games and players.

use dicecup_games::catalog::{self, Catalog, EXPERT, Solving};
use dicecup_games::definition::Instance;
use dicecup_rules::dialogue::{Entrant, table_names};

const PERFECT: &str = "optimal";
const SLOW_TO_SOLVE: &str = "Perfect can take half a minute or more over its first move, since it must solve the game. The solution is kept for the next time.";
const SLOW_TO_LEARN: &str = "The computer can take half a minute over its first move, since it must learn the game for this table. That is kept for the next time.";

/// A bundled bot, under a name that says how well it plays.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Level {
    pub name: &'static str,
    pub bot: &'static str,
    /// One line about it.
    pub description: &'static str,
}

const LEVELS: &[Level] = &[
    Level { name: "Easy", bot: "expert@SLIP=0.3", description: "Makes a weaker move three times in ten." },
    Level { name: "Normal", bot: "expert@SLIP=0.1", description: "Makes a weaker move once in ten." },
    Level { name: "Expert", bot: EXPERT, description: "Always makes the best move that it knows." },
    Level { name: "Perfect", bot: PERFECT, description: "Plays the exact solution of the game." },
];

/// The one opponent at a game in which no bot plays better than another.
const ANY_BOT: &[Level] =
    &[Level { name: "Computer", bot: "random", description: "There is nothing to decide, so it has no levels." }];

impl Level {
    /// What to tell a player whom it may keep waiting, at the game with this name.
    pub fn slow_start(&self, name: &str, game: &dyn Instance, seats: usize) -> Option<&'static str> {
        if self.bot == PERFECT {
            (game.is_scripted() && catalog::solving(name) != Solving::Quick).then_some(SLOW_TO_SOLVE)
        } else {
            (!game.has_ready_expert(seats)).then_some(SLOW_TO_LEARN)
        }
    }
}

fn levels(game: &dyn Instance) -> &'static [Level] {
    if game.has_decisions() { LEVELS } else { ANY_BOT }
}

/// Those that can play the game with this name at a table of this size.
pub fn offered(name: &str, game: &dyn Instance, seats: usize, catalog: &Catalog) -> Vec<Level> {
    let can_play = |level: &&Level| {
        let bot_source = catalog.bot(level.bot, ".".as_ref());
        (level.bot != PERFECT || catalog::solving(name) != Solving::TooLarge)
            && bot_source.is_ok_and(|bot_source| game.check_bot(&bot_source, seats).is_ok())
    };
    levels(game).iter().filter(can_play).cloned().collect()
}

/// The players' names, with each bot that has a level called by that.
pub fn shown_names(game: &dyn Instance, players: &[Entrant]) -> Vec<String> {
    let levels = levels(game);
    let shown = |player: &Entrant| {
        let level =
            levels.iter().find(|level| matches!(player, Entrant::Bot(bot) if bot.eq_ignore_ascii_case(level.bot)));
        level.map_or_else(|| player.clone(), |level| Entrant::Person(level.name.to_owned()))
    };
    table_names(&players.iter().map(shown).collect::<Vec<_>>())
}

/// `Shut the box` for `shut-the-box`.
pub fn title(game: &str) -> String {
    match game {
        "cant-stop" => "Can't stop".to_owned(),
        "liars-dice" => "Liar's dice".to_owned(),
        "pigs" => "Pass the Pigs".to_owned(),
        _ => capitalized(&game.replace('-', " ")),
    }
}

pub fn capitalized(words: &str) -> String {
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
