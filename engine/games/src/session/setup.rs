//! How a session starts.

use std::path::PathBuf;

use dicecup_rules::dialogue::Entrant;
use dicecup_rules::dice::{ForcedRoll, Generator};

use crate::bot::BotSource;
use crate::definition::Instance;
use crate::fields::GivenPosition;

/// How much a session tells of its games.
#[derive(Debug, Clone, Copy)]
pub enum Detail {
    /// Only prompts and results, which spares a script the drawing of its boards.
    Prompts,
    /// The whole dialogue.
    Lines,
    /// That, and a report of each step, in which this function names the players. With real dice they keep their
    /// names, since one may have to be typed.
    Steps(fn(&dyn Instance, &[Entrant]) -> Vec<String>),
}

/// Everything but the rules and the typed lines that decides how a session goes.
#[derive(Debug, Clone)]
#[expect(clippy::struct_excessive_bools, reason = "each is a choice of its own")]
pub struct Setup {
    /// Without one it is 0, unless set-up asks for it.
    pub seed: Option<u64>,
    /// Where the dice come from.
    pub generator: Generator,
    /// Rolls that come before the seed's.
    pub forced: Vec<ForcedRoll>,
    /// Whether the driver supplies the rolls after the forced ones, as for real dice.
    pub dice_are_supplied: bool,
    /// If given, set-up is skipped and they play one game.
    pub players: Option<Vec<Entrant>>,
    /// By seat, the bots among them that are not to be found by name.
    pub given_bots: Vec<Option<BotSource>>,
    /// If given, their game starts from here.
    pub position: Option<GivenPosition>,
    /// Bots that were other programs, and that recorded lines may stand in for.
    pub external_bots: Vec<String>,
    /// Where bots' paths start from.
    pub folder: PathBuf,
    /// Where those start from that are not found there.
    pub fallback_folder: Option<PathBuf>,
    /// Whether recorded lines stand in for the bots, so that a script is read only if it must move.
    pub bots_are_recorded: bool,
    /// Whether a bot is also asked for each move that is recorded for it, which brings its memory and
    /// its generator to where they were.
    pub catches_bots_up: bool,
    /// Whether the bots that are files are loaded all the same, and held to the moves that are recorded for them.
    pub checks_bots: bool,
    /// Whether it is an error if `expert` must choose, as in a test, which is to pass in every release.
    pub refuses_expert: bool,
    /// How much it tells.
    pub detail: Detail,
    /// The most bytes that the session may print.
    pub output_limit: Option<usize>,
}

impl Setup {
    /// Set-up is asked, nothing is forced or recorded, and paths start from the working folder.
    pub fn new(seed: Option<u64>, generator: Generator) -> Self {
        Self {
            seed,
            generator,
            forced: Vec::new(),
            dice_are_supplied: false,
            players: None,
            given_bots: Vec::new(),
            position: None,
            external_bots: Vec::new(),
            folder: PathBuf::from("."),
            fallback_folder: None,
            checks_bots: false,
            refuses_expert: false,
            detail: Detail::Lines,
            bots_are_recorded: false,
            catches_bots_up: false,
            output_limit: None,
        }
    }
}
