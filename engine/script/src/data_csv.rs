//! Reads CSV as spreadsheets save it: with commas, or with `;` or tabs and then perhaps a decimal comma.

use csv::{ReaderBuilder, StringRecord};

use dicecup_rules::limits::MIB;
use dicecup_rules::text::quoted;

use super::data_room::Room;
use super::node::Node;

/// The separator and the decimal mark are told from so much of a file, so that a huge one is refused at once.
const SAMPLE_BYTES: usize = MIB;
const NAME_IT: &str = "begin the file with a line that names the separator, `sep=,` or `sep=;`";

/// An array for each row.
pub fn parse_csv(text: &str) -> Result<Node, String> {
    let first_line = text.lines().find(|line| !line.trim().is_empty()).ok_or("it is empty")?;
    let named = first_line.trim_matches([' ', '"']).strip_prefix("sep=").and_then(|rest| rest.bytes().next());
    let skipped = if named.is_some() { text.find(first_line).unwrap_or(0) + first_line.len() + 1 } else { 0 };
    let (lines_before, text) =
        (text.split_at(skipped.min(text.len())).0.lines().count(), text.get(skipped..).unwrap_or(""));
    let last_line_end =
        text.as_bytes().get(..SAMPLE_BYTES).and_then(|head| head.iter().rposition(|&byte| byte == b'\n'));
    let sample = &text[..last_line_end.unwrap_or(text.len())];
    let separator =
        named.filter(u8::is_ascii).map_or_else(|| separator_of(&unquoted(sample).collect::<String>()), Ok)?;
    let mut reading = ReaderBuilder::new();
    reading.has_headers(false).flexible(true).delimiter(separator);

    let mut marks = Marks { separator, has_comma: false, has_point: false };
    if separator != b',' {
        reading
            .from_reader(sample.as_bytes())
            .records()
            .flatten()
            .for_each(|record| record.iter().for_each(|cell| marks.note(cell.trim())));
    }
    let is_one_column = !unquoted(text).any(|part| part.contains(char::from(separator)));
    let (room, mut rows, mut record, mut filled) = (Room::new(), Vec::new(), StringRecord::new(), 0);
    let mut reader = reading.from_reader(text.as_bytes());
    while reader.read_record(&mut record).map_err(|error| error.to_string())? {
        // The reader passes over blank lines, and in one column each is an empty cell.
        let (start, line) = record.position().map_or((0, 1), |at| (at.byte() as usize, at.line() as usize));
        let blank_lines = text.as_bytes()[start..].iter().take_while(|&&byte| byte == b'\n').count();
        let is_empty = record.iter().all(|text| text.trim().is_empty());
        for _ in 0..if is_one_column { blank_lines } else { 0 } {
            room.push(&mut rows, Node::list(vec![Node::Unit]), |row| row)?;
        }
        if is_empty && record.len() == 1 && !is_one_column {
            continue;
        }
        let mut cells = Vec::new();
        for text in &record {
            let at_line = |doubt| format!("line {}: {doubt}", lines_before + line + blank_lines);
            room.push(&mut cells, marks.cell(text.trim()).map_err(at_line)?, |cell| cell)?;
        }
        room.push(&mut rows, Node::list(cells), |row| row)?;
        filled = if is_empty { filled } else { rows.len() };
    }
    // Spreadsheets write rows of empty cells at the end.
    rows.truncate(filled);
    Ok(Node::list(rows))
}

fn unquoted(text: &str) -> impl Iterator<Item = &str> {
    text.split('"').step_by(2)
}

/// `text` is the file without what it has in quotes.
fn separator_of(text: &str) -> Result<u8, String> {
    let rows = || text.lines().map(str::trim).filter(|row| !row.is_empty());
    let having = |separator: u8| rows().filter(|row| row.contains(char::from(separator))).count();
    let other = if having(b';') > having(b'\t') { b';' } else { b'\t' };
    let is_split = |row: &&str| row.contains(char::from(other));
    if having(other) == 0 {
        // Commas alone. Rows that are each one number, with or without a comma, may be a single column.
        let is_number = |row: &str| row.replace(',', ".").parse::<f64>().is_ok();
        let is_ragged = having(b',') < rows().count() || rows().any(|row| has_fraction_with_zero(row, ','));
        return match rows().find(|row| row.contains(',')) {
            Some(row) if is_ragged && rows().filter(|row| row.contains(',')).all(is_number) => {
                Err(format!("{} may be one number or two cells; {NAME_IT}", quoted(row)))
            }
            _ => Ok(b','),
        };
    }
    let only_commas = rows().filter(|row| !is_split(row) && row.contains(',')).count();
    let titles = rows().take_while(|row| !is_split(row)).filter(|row| row.contains(',')).count();
    let commas_are_text = rows().filter(is_split).any(|row| !row.split(char::from(other)).any(is_cut_by_comma));
    match () {
        () if commas_are_text && only_commas == titles && titles < having(other) => Ok(other),
        () if only_commas > 0 && rows().filter(is_split).all(|row| row.contains(',')) => Ok(b','),
        () => Err(format!(
            "its cells may be parted by commas or by {}; {NAME_IT}",
            quoted(&char::from(other).to_string())
        )),
    }
}

/// Whether it has a comma that is no decimal one.
fn is_cut_by_comma(cell: &str) -> bool {
    cell.contains(',') && !cell.trim().replace('.', "").replace(',', ".").parse::<f64>().is_ok_and(f64::is_finite)
}

/// As in `20,05`, where the `05` is hardly a number of its own.
fn has_fraction_with_zero(text: &str, mark: char) -> bool {
    text.split_once(mark).is_some_and(|(_, after)| after.len() > 1 && after.starts_with('0'))
}

/// The decimal marks that a file has been seen to use.
struct Marks {
    separator: u8,
    has_comma: bool,
    has_point: bool,
}

fn fraction(text: &str) -> Option<f64> {
    text.parse::<f64>().ok().filter(|number| number.is_finite())
}

/// Whether the mark in a number may also stand between thousands, as in `1,200`.
fn may_be_grouped(number: &str) -> bool {
    let (before, after) = number.trim_start_matches(['-', '+']).split_once([',', '.']).unwrap_or_default();
    (1..=3).contains(&before.len()) && !before.starts_with('0') && after.len() == 3
}

impl Marks {
    fn note(&mut self, cell: &str) {
        if !may_be_grouped(cell) && fraction(&cell.replace(',', ".")).is_some() {
            self.has_comma |= cell.contains(',');
            self.has_point |= cell.contains('.');
        }
    }

    fn cell(&self, text: &str) -> Result<Node, String> {
        if let Ok(number) = text.parse() {
            return Ok(Node::Whole(number));
        }
        let number = if self.separator == b',' { fraction(text) } else { fraction(&text.replace(',', ".")) };
        let is_decimal = match (text.contains(','), self.separator) {
            (_, b',') => true,
            (true, b';') => self.has_comma || !self.has_point,
            (true, _) => self.has_comma && !self.has_point,
            (false, b';') => self.has_point && !self.has_comma,
            (false, _) => self.has_point || !self.has_comma,
        };
        Ok(match (number, text.to_ascii_lowercase().parse()) {
            (Some(_), _) if !is_decimal && may_be_grouped(text) => {
                let cure = "save numbers without marks between thousands, or a fraction with a fourth digit";
                return Err(format!("{} may be a fraction or a number of thousands; {cure}", quoted(text)));
            }
            (Some(number), _) => Node::Fraction(number),
            (_, Ok(flag)) => Node::Flag(flag),
            _ if text.is_empty() => Node::Unit,
            _ => Node::text(text),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> String {
        parse_csv(text).map_or_else(|error| error, |node| node.to_dynamic().to_string())
    }

    #[test]
    fn each_separator_gives_the_same_rows() {
        let saved = [
            "name,gain\n\"a, b\",20.5\n\nc; d,-3\n,\n",
            "name;gain\na, b;20,5\n\"c; d\";-3\n;\n",
            "name\tgain\na, b\t20,5\nc; d\t-3\n",
            "name;gain\n\"a, b\";20.5\n\"c; d\";-3",
            "sep=;\nname;gain\na, b;\"20,5\"\n\"c; d\";-3\n",
            "\nsep=|\nname|gain\na, b|20,5\nc; d|-3\n",
        ];
        for text in saved {
            assert_eq!(read(text), r#"[["name", "gain"], ["a, b", 20.5], ["c; d", -3]]"#, "{text}");
        }
    }

    #[test]
    fn a_decimal_comma_is_told_from_a_separator() {
        let cases = [
            ("0,24\n50,18\n", "[[0, 24], [50, 18]]"),
            ("1,5;2,5\n", "[[1.5, 2.5]]"),
            ("1,200;3\n", "[[1.2, 3]]"),
            ("1.125;0.5\n", "[[1.125, 0.5]]"),
            ("1,125\t0,5\n", "[[1.125, 0.5]]"),
            ("\"1,200\",3\n", r#"[["1,200", 3]]"#),
            ("Goals, by score\n0;24,5\n50;18\n", r#"[["Goals, by score"], [0, 24.5], [50, 18]]"#),
            ("sep=;\n20,5\n18\n", "[[20.5], [18]]"),
            ("sep=,\nGoals\n0,24\n", r#"[["Goals"], [0, 24]]"#),
        ];
        for (text, expected) in cases {
            assert_eq!(read(text), expected, "{text}");
        }
    }

    #[test]
    fn what_can_be_read_in_two_ways_is_refused() {
        let cases = [
            ("goal\n20,5\n18,5\n", "`20,5` may be one number or two cells; begin the file with"),
            ("20,5\n18\n", "`20,5` may be one number"),
            ("20,05\n18,50\n", "`20,05` may be one number"),
            ("a,b;c\nd,e;f\n", "its cells may be parted by commas or by `;`"),
            ("a\tb\n\n3\t1,200\n", "line 3: `1,200` may be a fraction or a number of thousands"),
            ("sep=;\n0,5;1.200\n", "line 2: `1.200` may be a fraction"),
        ];
        for (text, expected) in cases {
            assert!(read(text).starts_with(expected), "{text}: {}", read(text));
        }
    }

    #[test]
    fn an_empty_cell_of_one_column_keeps_its_place() {
        for text in ["1\n\n3\n", "1\n\"\"\n3\n\n\n", "1\n \n3", "sep=,\n1\n\n3\n"] {
            assert_eq!(read(text), "[[1], [()], [3]]", "{text}");
        }
        assert_eq!(read("\n\n3\n"), "[[()], [()], [3]]");
    }
}
