//! Draws dice.

use dicecup_rules::dialogue::Drawing;
use dicecup_rules::text::joined;

/// For the faces 1 to 9, which of a die's nine places have a pip, row by row.
const PIPS: [u16; 9] = [0o020, 0o104, 0o124, 0o505, 0o525, 0o555, 0o575, 0o757, 0o777];

/// The characters that dice are drawn with.
#[derive(Clone, Copy)]
pub struct Glyphs {
    top: &'static str,
    bottom: &'static str,
    side: char,
    pip: char,
}

const UNICODE: Glyphs =
    Glyphs { top: "┌───────┐", bottom: "└───────┘", side: '│', pip: '●' };
const ASCII: Glyphs = Glyphs { top: "+-------+", bottom: "+-------+", side: '|', pip: 'o' };

impl Glyphs {
    /// None for a dumb terminal, and ASCII where the locale names another encoding.
    pub fn for_this_terminal() -> Option<Self> {
        (!is_dumb()).then_some(if is_unicode() { UNICODE } else { ASCII })
    }
}

/// Whether `TERM` is `dumb`, which screen readers use too.
pub fn is_dumb() -> bool {
    std::env::var("TERM").is_ok_and(|term| term == "dumb")
}

/// Whether the locale is UTF-8, or names no encoding.
pub fn is_unicode() -> bool {
    let variable = |name: &str| std::env::var(name).ok().filter(|value| !value.is_empty());
    let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(variable);
    locale.is_none_or(|locale| locale.to_lowercase().contains("utf"))
}

/// The dice side by side, without a last line end.
pub fn draw(drawing: &Drawing, glyphs: Glyphs) -> String {
    let across = |part: &dyn Fn(usize, u8) -> String| {
        joined(drawing.faces.iter().zip(1..).map(|(&face, position)| part(position, face)), " ")
    };
    let inside = |row: usize| across(&|_, face| format!("{0}{1:^7}{0}", glyphs.side, pip_row(face, row, glyphs.pip)));
    let (above, beside) = drawing.caption.split_once('\n').unwrap_or(("", &drawing.caption));
    let mut lines = vec![
        across(&|_, _| glyphs.top.to_owned()),
        format!("{}  {above}", inside(0)),
        format!("{}  {beside}", inside(1)),
        inside(2),
        across(&|_, _| glyphs.bottom.to_owned()),
    ];
    if drawing.numbered {
        lines.push(across(&|position, _| format!("{position:^9}")));
    }
    joined(lines.iter().map(|line| line.trim_end()), "\n")
}

/// One of the three rows of a face.
pub fn pip_row(face: u8, row: usize, pip: char) -> String {
    match PIPS.get(usize::from(face).wrapping_sub(1)) {
        Some(pips) => joined((0..3).map(|column| if pips >> (8 - 3 * row - column) & 1 == 1 { pip } else { ' ' }), " "),
        None if row == 1 => face.to_string(),
        None => String::new(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_face_has_as_many_pips_as_it_is_worth() {
        assert!(PIPS.iter().map(|pips| pips.count_ones()).eq(1..=9));
    }

    #[test]
    fn large_faces_are_written_as_numbers() {
        let drawing = Drawing { faces: vec![3, 12], caption: "Sum: 15".to_owned(), numbered: true };
        let expected = [
            "+-------+ +-------+",
            "|     o | |       |",
            "|   o   | |  12   |  Sum: 15",
            "| o     | |       |",
            "+-------+ +-------+",
            "    1         2",
        ];
        assert_eq!(draw(&drawing, ASCII), expected.join("\n"));
    }
}
