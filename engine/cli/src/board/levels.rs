//! The opponents that the board offers, and what it calls games and players.

use dicecup_games::catalog::{self, Catalog, Solving};
use dicecup_games::definition::{Family, Instance};
use dicecup_rules::dialogue::{Entrant, table_names};

/// Why a game that the solver refuses has no coach.
pub const NOT_SOLVED: &str = "this game is too large to solve";
const PERFECT: &str = "optimal";

/// A bundled bot, under a name that says how well it plays.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Level {
    pub name: &'static str,
    pub bot: &'static str,
}

/// The one opponent at a game in which no bot plays better than another.
const ANY_BOT: Level = Level { name: "Computer", bot: "random" };

impl Level {
    /// One line about it.
    pub fn description(&self) -> String {
        if *self == ANY_BOT {
            return "There is nothing to decide, so it has no levels.".to_owned();
        }
        catalog::bots().into_iter().find(|bot| bot.name == self.bot).map(|bot| bot.description).unwrap_or_default()
    }

    /// Whether it may keep a player waiting at the game with this name.
    pub fn is_slow_to_start(&self, name: &str, game: &dyn Instance) -> bool {
        self.bot == PERFECT && game.is_scripted() && catalog::solving(name) != Solving::Quick
    }
}

fn levels(game: &dyn Instance) -> Vec<Level> {
    let Some(&Family { levels: [easy, normal], .. }) = catalog::family(game.family()).filter(|_| game.has_decisions())
    else {
        return vec![ANY_BOT];
    };
    [("Easy", easy), ("Normal", normal), ("Perfect", PERFECT)].map(|(name, bot)| Level { name, bot }).into()
}

/// Those that can play the game with this name at a table of this size.
pub fn offered(name: &str, game: &dyn Instance, seats: usize, catalog: &Catalog) -> Vec<Level> {
    let can_play = |level: &Level| {
        let bot_source = catalog.bot(level.bot, ".".as_ref());
        (level.bot != PERFECT || may_be_solved(name))
            && bot_source.is_ok_and(|bot_source| game.check_bot(&bot_source, seats).is_ok())
    };
    levels(game).into_iter().filter(can_play).collect()
}

/// Whether it is worth trying to solve the game with this name.
pub fn may_be_solved(name: &str) -> bool {
    catalog::solving(name) != Solving::TooLarge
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
        "pigs" => "Pass the Pigs".to_owned(),
        _ => capitalized(&game.replace('-', " ")),
    }
}

pub fn capitalized(words: &str) -> String {
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
