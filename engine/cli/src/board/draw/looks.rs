//! Makes a drawn screen fit a terminal without colours, or without Unicode.

use ratatui::buffer::Buffer;
use ratatui::style::Color;

#[derive(Debug, Clone, Copy)]
pub struct Looks {
    pub has_color: bool,
    pub is_unicode: bool,
}

/// What stands for each character that the board draws with. Names stay as they were typed.
fn ascii_for(symbol: char) -> Option<char> {
    Some(match symbol {
        '╭' | '╮' | '╰' | '╯' | '┤' | '├' | '┬' | '┴' | '┼' | '┌' | '┐' | '└' | '┘' | '▒' => {
            '+'
        }
        '♦' => '%',
        '◆' => '@',
        '╔' | '╗' | '╚' | '╝' | '║' | '█' | '■' => '#',
        '═' => '=',
        '─' | '·' => '-',
        '│' => '|',
        '●' => 'o',
        '░' | '△' => '.',
        '▸' | '→' | '›' => '>',
        '←' | '‹' => '<',
        '↑' | '▲' => '^',
        '↓' => 'v',
        '…' => '~',
        '★' | '\u{2801}'..='\u{28ff}' => '*',
        _ => return None,
    })
}

impl Looks {
    pub fn apply(self, buffer: &mut Buffer) {
        for cell in &mut buffer.content {
            if !self.has_color {
                cell.fg = Color::Reset;
            }
            if let Some(ascii) = cell.symbol().chars().next().filter(|_| !self.is_unicode).and_then(ascii_for) {
                cell.set_char(ascii);
            }
        }
    }
}
