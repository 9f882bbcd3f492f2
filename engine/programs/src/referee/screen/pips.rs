//! Reads dice that are drawn as boxes with pips.

const WALLS: [char; 6] = ['|', '│', '║', '┃', '[', ']'];
const PIPS: [char; 9] = ['o', 'O', '*', '@', '#', '●', '•', '○', '⬤'];
const GLYPHS: [char; 6] = ['⚀', '⚁', '⚂', '⚃', '⚄', '⚅'];
const LEAST_ROWS: usize = 3;

/// One line of a row of boxes.
struct Row<'a> {
    before: &'a str,
    /// The pips between each two walls.
    cells: Vec<usize>,
    after: &'a str,
}

fn row(line: &str) -> Option<Row<'_>> {
    let (before, rest) = line.split_once(WALLS)?;
    let (inside, after) = rest.rsplit_once(WALLS)?;
    let pips = |cell: &str| cell.chars().all(|c| c == ' ' || PIPS.contains(&c)).then(|| cell.matches(PIPS).count());
    Some(Row { before, cells: inside.split(WALLS).map(pips).collect::<Option<_>>()?, after })
}

/// One line for these, if they draw dice.
fn dice_line(rows: &[Option<Row>]) -> Option<String> {
    let rows: Vec<&Row> = rows.iter().flatten().collect();
    let first = rows.first().filter(|_| rows.len() >= LEAST_ROWS)?;
    let counts = (0..first.cells.len()).map(|at| rows.iter().map(|row| row.cells[at]).sum::<usize>());
    let faces: Vec<String> =
        counts.filter(|&pips| pips > 0).map(|pips| GLYPHS.get(pips - 1).map(char::to_string)).collect::<Option<_>>()?;
    let (before, after) = (rows.iter().map(|row| row.before), rows.iter().map(|row| row.after));
    let parts = before.chain(faces.iter().map(String::as_str)).chain(after).map(str::trim);
    (!faces.is_empty()).then(|| parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" "))
}

/// The lines, with each row of drawn dice as one line of ⚀ to ⚅.
pub fn as_glyphs(lines: &[String]) -> Vec<String> {
    let rows: Vec<Option<Row>> = lines.iter().map(|line| row(line)).collect();
    let cells = |row: &Option<Row>| row.as_ref().map(|row| row.cells.len());
    let (mut read, mut at) = (Vec::with_capacity(lines.len()), 0);
    for run in rows.chunk_by(|a, b| cells(a) == cells(b)) {
        match dice_line(run) {
            Some(line) => read.push(line),
            None => read.extend_from_slice(&lines[at..at + run.len()]),
        }
        at += run.len();
    }
    read
}
