//! The operators that have two operands.

use std::cmp::Ordering;

use super::value::{Value, kind};
use super::{Heap, Outcome};
use crate::comparisons::order_of_floats;

/// One of them.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    And,
    Or,
    Xor,
    ShiftLeft,
    ShiftRight,
    Range,
    InclusiveRange,
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    /// These two are functions in Rhai.
    Min,
    Max,
    /// `+=`, which adds any other value to an array as an item.
    AddTo,
}

const SYMBOLS: [(Operator, &str); 22] = [
    (Operator::Add, "+"),
    (Operator::Subtract, "-"),
    (Operator::Multiply, "*"),
    (Operator::Divide, "/"),
    (Operator::Remainder, "%"),
    (Operator::Power, "**"),
    (Operator::And, "&"),
    (Operator::Or, "|"),
    (Operator::Xor, "^"),
    (Operator::ShiftLeft, "<<"),
    (Operator::ShiftRight, ">>"),
    (Operator::Range, ".."),
    (Operator::InclusiveRange, "..="),
    (Operator::Equal, "=="),
    (Operator::Unequal, "!="),
    (Operator::Less, "<"),
    (Operator::AtMost, "<="),
    (Operator::Greater, ">"),
    (Operator::AtLeast, ">="),
    (Operator::Min, "min"),
    (Operator::Max, "max"),
    (Operator::AddTo, "+="),
];

/// A set of orders, with a bit for each of less, equal and greater.
#[derive(Debug, Clone, Copy)]
pub struct Orders(u8);

impl Orders {
    #[inline]
    pub fn has(self, order: Ordering) -> bool {
        self.0 >> (order as i8 + 1) & 1 == 1
    }

    pub fn others(self) -> Self {
        Self(self.0 ^ 0b111)
    }
}

impl Operator {
    pub fn written(symbol: &str) -> Option<Self> {
        SYMBOLS.iter().find(|(_, known)| *known == symbol).map(|(operator, _)| *operator)
    }

    pub fn symbol(self) -> &'static str {
        SYMBOLS[self as usize].1
    }

    #[inline]
    pub fn is_equality(self) -> bool {
        matches!(self, Self::Equal | Self::Unequal)
    }

    /// The orders for which a comparison holds.
    #[inline]
    pub fn orders(self) -> Option<Orders> {
        Some(Orders(match self {
            Self::Equal => 0b010,
            Self::Unequal => 0b101,
            Self::Less => 0b001,
            Self::AtMost => 0b011,
            Self::Greater => 0b100,
            Self::AtLeast => 0b110,
            _ => return None,
        }))
    }

    /// The result for whole numbers, unless it is an error or a rare case.
    #[inline(always)]
    #[allow(clippy::inline_always, reason = "a call takes longer than any of these")]
    pub fn of_numbers(self, a: i64, b: i64) -> Option<Value> {
        let number = match self {
            Self::Add | Self::AddTo => a.checked_add(b),
            Self::Subtract => a.checked_sub(b),
            Self::Multiply => a.checked_mul(b),
            Self::Divide => a.checked_div(b),
            Self::Remainder => a.checked_rem(b),
            Self::Power => a.checked_pow(b.try_into().ok()?),
            Self::Min => Some(a.min(b)),
            Self::Max => Some(a.max(b)),
            Self::And => Some(a & b),
            Self::Or => Some(a | b),
            Self::Xor => Some(a ^ b),
            Self::ShiftLeft => a.checked_shl(b.try_into().ok()?),
            Self::ShiftRight => a.checked_shr(b.try_into().ok()?),
            Self::Range | Self::InclusiveRange => return Value::range(a, b, self == Self::InclusiveRange).ok(),
            _ => return Some(Value::flag(self.orders()?.has(a.cmp(&b)))),
        };
        number.map(Value::number)
    }

    /// The result for the other values that are common, or `None` where Rhai is to be asked.
    pub fn of_others(self, heap: &mut Heap, a: Value, b: Value) -> Option<Outcome> {
        if let (Some(x), Some(y), None) = (a.as_float(), b.as_float(), a.as_numbers(b)) {
            return Some(Ok(match self {
                Self::Add => Value::float(x + y),
                Self::Subtract => Value::float(x - y),
                Self::Multiply => Value::float(x * y),
                Self::Divide => Value::float(x / y),
                // Rhai's ways to compare floats differ only in what is nearly equal.
                _ => {
                    let is_clear = (x - y).abs() > 1e-9 * x.abs().max(y.abs()).max(1.0) || (x - y == 0.0);
                    Value::flag(self.orders()?.has(order_of_floats(x, y).filter(|_| is_clear)?))
                }
            }));
        }
        match (self, a.kind(), b.kind()) {
            (Self::Equal | Self::Unequal, ..) => Some(Ok(Value::flag(heap.are_equal(a, b)? == (self == Self::Equal)))),
            (Self::Add, kind::TEXT, other) | (Self::Add, other, kind::TEXT) => {
                heap.has_joined |= other != kind::TEXT;
                if a.kind() == b.kind() && b.length() == 0 {
                    return Some(Ok(a));
                }
                heap.concatenated(&[a, b])
            }
            _ => None,
        }
    }
}

impl Heap {
    /// The text of these values in a row, unless one is of a kind that Rhai must turn into text.
    #[inline]
    pub(super) fn concatenated(&mut self, parts: &[Value]) -> Option<Outcome> {
        let start = self.bytes.len();
        for &part in parts {
            match part.kind() {
                kind::TEXT if part.length() == 1 => self.bytes.push(self.bytes.as_bytes()[part.span().start].into()),
                kind::TEXT => self.bytes.extend_from_within(part.span()),
                kind::NUMBER => match part.bits() {
                    digit @ ..10 => self.bytes.push(char::from(b'0' + digit as u8)),
                    digits @ ..100 => {
                        self.bytes.push(char::from(b'0' + digits as u8 / 10));
                        self.bytes.push(char::from(b'0' + digits as u8 % 10));
                    }
                    bits => self.bytes.push_str(itoa::Buffer::new().format(bits as i64)),
                },
                kind::FLAG => self.bytes.push_str(if part.bits() == 0 { "false" } else { "true" }),
                _ => return None,
            }
        }
        Some(self.text_from(start))
    }
}
