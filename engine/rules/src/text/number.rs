//! Whole numbers in each way that YAML spells them.

/// Up to here, a float holds every whole number.
const EXACT_FLOATS: f64 = 9e15;

/// Reads `16`, `0x10`, `0o20`, `0b10000`, `16.0` or `1.6e1`, if it fits a `T`.
pub fn whole_number<T: TryFrom<i128>>(text: &str) -> Option<T> {
    let in_base =
        |(prefix, base): (&str, u32)| u64::from_str_radix(text.strip_prefix(prefix)?, base).ok().map(i128::from);
    let as_float = || text.parse::<f64>().ok().filter(|it| it.fract() == 0.0 && it.abs() < EXACT_FLOATS);
    let number = text.parse().ok().or_else(|| [("0x", 16), ("0o", 8), ("0b", 2)].into_iter().find_map(in_base));
    number.or_else(|| as_float().map(|number| number as i128))?.try_into().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_gives_the_same_number() {
        for text in ["16", "+16", "016", "0x10", "0o20", "0b10000", "16.0", "1.6e1"] {
            assert_eq!(whole_number(text), Some(16_u8), "{text}");
        }
        for text in ["", "0x", "1.5", "-1", "256", "inf", "nan", "1e30"] {
            assert_eq!(whole_number::<u8>(text), None, "{text}");
        }
    }
}
