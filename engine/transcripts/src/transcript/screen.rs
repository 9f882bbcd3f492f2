//! The screen: a replay as one text, which is what a snapshot holds.

use dicecup_rules::dialogue::Role;
use dicecup_rules::text::printable;

use super::{Exchange, Input, Lined, Replay};

const STDERR: &str = "[stderr] ";
const END: &str = "[end]\n";
const WAITING: &str = "[waiting for input]\n";

fn push_typed(line: &str, screen: &mut String) {
    screen.push('«');
    screen.push_str(&printable(line));
    screen.push('»');
}

fn push_exchange(exchange: &Exchange, screen: &mut String) {
    if let Input::Line(line) = &exchange.input.value {
        push_typed(line, screen);
        screen.push('\n');
    }
    for (role, text) in exchange.printed.streams() {
        match role {
            Some(Role::BotLine) => push_typed(text, screen),
            Some(Role::Stderr) => screen.extend([STDERR, text]),
            _ => screen.push_str(text),
        }
    }
}

impl Replay {
    /// The dialogue with each typed line in `«»`, ending in `[end]` or `[waiting for input]`.
    pub fn screen(&self) -> String {
        let mut screen = String::with_capacity(self.exchanges.iter().map(|exchange| exchange.printed.len() + 32).sum());
        self.exchanges.iter().for_each(|exchange| push_exchange(exchange, &mut screen));
        screen.push_str(if self.finished { END } else { WAITING });
        screen
    }

    /// The input whose exchange holds this byte of the screen.
    pub fn input_at(&self, offset: usize) -> Option<&Lined<Input>> {
        let mut screen = String::new();
        let reaches = |exchange: &&Exchange| {
            push_exchange(exchange, &mut screen);
            screen.len() > offset
        };
        self.exchanges.iter().find(reaches).or(self.exchanges.last()).map(|exchange| &exchange.input)
    }
}
