//! Reads `NAME=VALUES`.

use std::str::FromStr;

use dicecup_rules::text::{grouped, quoted};

/// The most runs in a sweep or a grid.
pub const MAX_RUNS: usize = 10_000;
/// Digits after the point in a range.
const MAX_DECIMALS: usize = 9;

/// One thing to vary.
#[derive(Debug, Clone)]
pub struct Sweep {
    pub name: String,
    pub values: Vec<String>,
}

pub fn too_many() -> String {
    format!("a sweep has at most {} runs", grouped(MAX_RUNS as u64))
}

impl FromStr for Sweep {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let parts = text.split_once('=').filter(|(name, _)| !name.trim().is_empty());
        let (name, list) = parts.ok_or("write it as NAME=VALUES, such as target=50,100 or ENOUGH=15..30")?;
        let mut values: Vec<String> = Vec::new();
        for item in list.split(',').map(str::trim) {
            match item {
                "" => return Err("a value is missing; put commas only between values".to_owned()),
                _ if item.contains("..") => values.extend(range(item)?),
                _ => values.push(item.to_owned()),
            }
            if values.len() > MAX_RUNS {
                return Err(too_many());
            }
        }
        let mut seen = std::collections::HashSet::new();
        match values.iter().find(|value| !seen.insert(*value)) {
            Some(twice) => Err(format!("it has the value {} twice", quoted(twice))),
            None => Ok(Self { name: name.trim().to_owned(), values }),
        }
    }
}

/// `FIRST..LAST` or `FIRST..LAST..STEP`, with both ends. It is counted in whole numbers, so that no end is lost
/// to rounding.
fn range(text: &str) -> Result<Vec<String>, String> {
    let parts: Vec<(&str, &str)> =
        text.split("..").map(|part| part.trim().split_once('.').unwrap_or((part.trim(), ""))).collect();
    let decimals = parts.iter().map(|(_, fraction)| fraction.len()).max().unwrap_or(0);
    let scaled = |&(whole, fraction): &(&str, &str)| {
        let is_number = decimals <= MAX_DECIMALS && whole.ends_with(|c: char| c.is_ascii_digit());
        format!("{whole}{fraction:0<decimals$}").parse::<i64>().ok().filter(|_| is_number).map(i128::from)
    };
    let unit = 10_i128.pow(decimals.min(MAX_DECIMALS) as u32);
    let (first, last, step) = match parts.iter().map(scaled).collect::<Option<Vec<i128>>>().as_deref() {
        Some(&[first, last]) => (first, last, unit),
        Some(&[_, _, 0]) => return Err(format!("the step of {} is 0", quoted(text))),
        Some(&[first, last, step]) => (first, last, step.abs()),
        _ => return Err(format!("{} is no range; write 15..30, or 10..100..10 with a step", quoted(text))),
    };
    let steps = (last - first).abs() / step;
    if steps >= MAX_RUNS as i128 {
        return Err(too_many());
    }
    let spell = |number: i128| match decimals {
        0 => number.to_string(),
        _ => format!("{}{}.{:0decimals$}", if number < 0 { "-" } else { "" }, number.abs() / unit, number.abs() % unit),
    };
    Ok((0..=steps).map(|taken| spell(first + taken * step * (last - first).signum())).collect())
}

#[cfg(test)]
mod tests {
    use super::Sweep;

    fn values(text: &str) -> String {
        format!("x={text}").parse::<Sweep>().map_or_else(|error| error, |sweep| sweep.values.join(" "))
    }

    #[test]
    fn ranges_have_both_ends_as_in_the_shell() {
        for (text, expected) in [
            ("a, b,c", "a b c"),
            ("3..5", "3 4 5"),
            ("10..35..10", "10 20 30"),
            ("2..-2..2", "2 0 -2"),
            ("7..7,1..2", "7 1 2"),
            ("-0.1..0.2..0.1", "-0.1 0.0 0.1 0.2"),
            ("1..1.5..0.25", "1.00 1.25 1.50"),
        ] {
            assert_eq!(values(text), expected);
        }
    }

    #[test]
    fn a_bad_list_is_refused_with_its_cause() {
        for (text, cause) in [
            ("", "a value is missing"),
            ("1,,2", "a value is missing"),
            ("1..", "is no range"),
            ("1...5", "is no range"),
            ("1..=5", "is no range"),
            ("a..c", "is no range"),
            ("1..2..3..4", "is no range"),
            ("1..5..0", "is 0"),
            ("1..3,2", "`2` twice"),
            ("-9223372036854775807..9223372036854775807", "at most 10,000"),
        ] {
            assert!(values(text).contains(cause), "{text}: {}", values(text));
        }
    }
}
