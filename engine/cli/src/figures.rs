//! How the value of a move is written.

use dicecup_rules::solve::Goal;

/// A chance in percent, or points.
#[derive(Debug, Clone, Copy)]
pub struct Figures {
    goal: Goal,
    digits: usize,
}

/// How often to make a move, or nothing if that is hardly ever.
pub fn how_often(chance: f64) -> String {
    if chance < 0.005 { String::new() } else { format!("{:.0}%", 100.0 * chance) }
}

impl Figures {
    /// Estimates have the digits that their precision is good for, and exact values so many.
    pub fn new(goal: Goal, precision: Option<f64>, exact_digits: usize) -> Self {
        let mut figures = Self { goal, digits: exact_digits };
        precision.inspect(|&precision| figures.digits = -figures.scaled(precision).log10().round() as usize);
        figures
    }

    fn scaled(self, value: f64) -> f64 {
        if self.goal == Goal::Win { 100.0 * value } else { value }
    }

    pub fn value(self, value: f64) -> String {
        format!("{:.*}{}", self.digits, self.scaled(value), if self.goal == Goal::Win { "%" } else { "" })
    }

    /// A difference with its sign, or nothing if it is too small to show.
    pub fn change(self, change: f64) -> String {
        let text = format!("{:+.*}", self.digits, self.scaled(change));
        if text.contains(|digit: char| ('1'..='9').contains(&digit)) { text } else { String::new() }
    }

    /// A cost that is too small for its digits still shows that it is one.
    pub fn cost(self, cost: f64) -> String {
        let least = 0.1_f64.powi(self.digits as i32) / self.scaled(1.0);
        if cost > 0.0 && cost < least / 2.0 { format!("<{}", self.value(least)) } else { self.value(cost) }
    }
}
