//! A trained bot, and its `.bot` file: a line with the format's version, the bot in postcard's encoding, and the
//! CRC-32 of both with its lowest byte first.

use serde::{Deserialize, Serialize};

use dicecup_rules::limits::MIB;
use dicecup_rules::text::{and_list, counted, quoted};

use super::model::{MOST_SCORE_UNIT, Model};
use super::net::CERTAIN;
use crate::position::Rules;

/// The most bytes in a file.
pub const BOT_BYTES: usize = 16 * MIB;
const TITLE: &str = "dicecup bot ";
const VERSION: u32 = 1;
/// So that no file makes a move take long, or a sum overflow.
const MOST_BUDGET: usize = 2000;
const MOST_SHARPNESS: i64 = 100_000;
const MOST_WIDTH: usize = 1024;

/// How a bot picks its moves. A new way is a new variant, since stored bots keep theirs.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Method {
    /// It tries about so many moves, up to the next roll.
    Search { budget: usize },
    /// It values each move unseen, and draws one. The sharper it is, the more it favours the best.
    Sample { sharpness: i64 },
}

/// What `train` has learned of one game at one table.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct TrainedBot {
    pub(super) family: String,
    /// What its inputs stand for.
    pub(super) inputs: Vec<String>,
    pub(super) method: Method,
    /// After so many moves of its own it takes the game to be stuck, and makes some at random.
    pub(super) patience: u32,
    pub(super) model: Model,
}

/// Why some bytes are no bot.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum BotFileError {
    /// They do not begin as one.
    #[error("this is not a trained bot; `dicecup train GAME --out FILE.bot` writes one")]
    Foreign,
    /// They are of a later format.
    #[error("this bot has version {0} of the format, and this dicecup reads version {VERSION}; upgrade dicecup")]
    Newer(u32),
    /// They have been changed.
    #[error(
        "this bot is damaged or cut short; copy it again as a binary file, with no change of line ends, or train it again"
    )]
    Damaged,
}

impl TrainedBot {
    /// Its file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let title = format!("{TITLE}{VERSION}\n").into_bytes();
        let mut bytes = postcard::to_extend(self, title).expect("plain data can be written to memory");
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    /// The bot in a file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, BotFileError> {
        if !bytes.starts_with(TITLE.as_bytes()) {
            let is_cut = !bytes.is_empty() && TITLE.as_bytes().starts_with(bytes);
            return Err(if is_cut { BotFileError::Damaged } else { BotFileError::Foreign });
        }
        let end = bytes.iter().position(|&byte| byte == b'\n').ok_or(BotFileError::Damaged)?;
        match str::from_utf8(&bytes[TITLE.len()..end]).ok().and_then(|version| version.parse().ok()) {
            Some(VERSION) => {}
            Some(later) if later > VERSION => return Err(BotFileError::Newer(later)),
            _ => return Err(BotFileError::Damaged),
        }
        let whole = bytes.split_last_chunk().filter(|(rest, sum)| crc32fast::hash(rest).to_le_bytes() == **sum);
        let read = whole.and_then(|(rest, _)| postcard::take_from_bytes::<Self>(rest.get(end + 1..)?).ok());
        read.filter(|(bot, rest)| rest.is_empty() && bot.is_sound()).map(|(bot, _)| bot).ok_or(BotFileError::Damaged)
    }

    fn is_sound(&self) -> bool {
        let Model { seats, score_unit, score_weight, encoder, net, .. } = &self.model;
        matches!(
            self.method,
            Method::Search { budget: ..=MOST_BUDGET } | Method::Sample { sharpness: 0..=MOST_SHARPNESS }
        ) && (1..=MOST_SCORE_UNIT).contains(score_unit)
            && (0..CERTAIN).contains(score_weight)
            && net.width <= MOST_WIDTH
            && encoder.is_sound()
            && seats.checked_mul(2).is_some_and(|outputs| net.fits(encoder.rows.into(), outputs))
    }

    /// Says why it cannot play a game at a table of this size, if it cannot.
    pub fn check_fit(&self, rules: &dyn Rules, seats: usize) -> Result<(), String> {
        let (family, inputs) = (rules.family(), rules.input_names());
        let only_in = |one: &[String], other: &[String]| {
            let names: Vec<_> = one.iter().filter(|name| !other.contains(name)).map(|name| quoted(name)).collect();
            (!names.is_empty()).then(|| and_list(names))
        };
        let reason = match (only_in(&self.inputs, &inputs), only_in(&inputs, &self.inputs)) {
            _ if family != self.family => {
                format!("a game of the family {}, and this one is of `{family}`", quoted(&self.family))
            }
            _ if rules.has_secrets() != matches!(self.method, Method::Sample { .. }) => {
                format!("a game {} secrets", if rules.has_secrets() { "without" } else { "with" })
            }
            (Some(lost), _) => format!("a game with {lost}, which this one lacks"),
            (_, Some(new)) => format!("a game without {new}"),
            _ if inputs != self.inputs => "a game with the same fields in other places".to_owned(),
            _ if seats != self.model.seats => format!("{}, not {seats}", counted(self.model.seats as u64, "seat")),
            _ => return Ok(()),
        };
        Err(format!("it was trained for {reason}; `dicecup train` makes one for this table"))
    }
}
