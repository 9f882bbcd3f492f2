//! A sweep's report for people: a table with bars, or a shaded grid.

use dicecup_games::sim::Estimate;
use dicecup_rules::text::{counted, printable};

use super::values::Sweep;
use crate::layout::{estimate_cells, paragraphs, percent, table, wide_table};

const BAR_COLUMNS: f64 = 28.0;
/// From the highest figures down.
const SHADES: [char; 4] = ['█', '▓', '▒', '░'];
/// The part of their size by which exact figures can differ and still be as good.
const NEGLIGIBLE: f64 = 0.001;

/// Which of a sweep's figures is marked.
#[derive(Clone, Copy, PartialEq)]
pub enum Best {
    Highest,
    Lowest,
    /// The nearest to this equal share.
    Fairest(f64),
}

/// The one figure of a run that people are shown.
pub struct Figure {
    /// What it is, as the start of a sentence.
    pub about: String,
    /// Whether it is a chance, and not a score.
    pub is_rate: bool,
    pub best: Best,
    /// An exact one has no interval.
    pub estimate: Estimate,
    pub is_exact: bool,
}

impl Figure {
    fn merit_of(&self, value: f64) -> f64 {
        match self.best {
            Best::Highest => value,
            Best::Lowest => -value,
            Best::Fairest(share) => -(value - share).abs(),
        }
    }

    fn merit(&self) -> f64 {
        self.merit_of(self.estimate.mean)
    }

    /// The values that are as good as this one. One game's score could be anything.
    fn span(&self) -> [f64; 2] {
        let Estimate { mean, interval } = self.estimate;
        let margin = if self.is_exact { NEGLIGIBLE / 2.0 * mean.abs() } else { f64::INFINITY };
        interval.unwrap_or([mean - margin, mean + margin])
    }

    /// Whether the worst value in its span is better than the best in the other's.
    fn is_clearly_ahead_of(&self, other: &Self) -> bool {
        let [low, high] = other.span();
        let others_best = match other.best {
            Best::Highest => high,
            Best::Lowest => low,
            Best::Fairest(share) => share.clamp(low, high),
        };
        self.span().iter().all(|&end| self.merit_of(end) > other.merit_of(others_best))
    }

    fn cells(&self) -> [String; 2] {
        estimate_cells(
            self.estimate,
            match (self.is_exact, self.is_rate) {
                (true, true) => |rate: f64| format!("{:.4}%", 100.0 * rate),
                (true, false) => |score: f64| format!("{score:.4}"),
                (false, true) => percent,
                (false, false) => |score: f64| format!("{score:.2}"),
            },
        )
    }
}

/// `figures` are those of the first so many runs, and `label` names a run.
pub fn report(title: &str, sweeps: &[Sweep], figures: &[&Figure], label: impl Fn(usize) -> String) -> String {
    // Of equal ones, the first.
    let Some(best) = (0..figures.len()).rev().max_by(|&a, &b| figures[a].merit().total_cmp(&figures[b].merit())) else {
        return format!("{title}\n\nNo run was finished.\n");
    };
    let top = figures[best];
    let rivals = (0..figures.len()).filter(|&run| run != best && !top.is_clearly_ahead_of(figures[run])).count();
    let marked = (rivals == 0 && figures.len() > 1).then_some(best);
    let (word, leader) = match top.best {
        Best::Highest => ("best", "highest"),
        Best::Lowest => ("best", "lowest"),
        Best::Fairest(_) => ("fairest", "nearest to an equal share"),
    };
    let (plot, legend) = match sweeps {
        [down, across] => (grid(down, across, figures, marked), "Darker is higher."),
        _ => (bars(&sweeps[0], figures, marked, word), "The bars start at 0."),
    };
    let (label, value, others) = (label(best), &top.cells()[0], counted(rivals as u64, "other run"));
    let verdict = match rivals {
        _ if marked.is_some() => format!("The {word} is {label}, with {value}."),
        0 => "There is no other run to compare it with.".to_owned(),
        _ if top.is_exact => {
            format!(
                "No value stands out. The {leader} is {label}, with {value}, but it leads {others} by less than a thousandth of that."
            )
        }
        _ => format!(
            "No value stands out. The {leader} is {label}, with {value}, but chance may explain its lead over {others}; more games would show whether it is real."
        ),
    };
    let about = paragraphs(&format!("{}. {legend}", printable(&top.about)));
    format!("{title}\n{about}\n{plot}\n{}", paragraphs(&verdict))
}

fn text(text: &str) -> String {
    printable(text).into_owned()
}

/// The lowest and the highest of the means.
fn extremes(figures: &[&Figure]) -> (f64, f64) {
    let means = || figures.iter().map(|figure| figure.estimate.mean);
    (means().fold(f64::INFINITY, f64::min), means().fold(f64::NEG_INFINITY, f64::max))
}

fn bars(sweep: &Sweep, figures: &[&Figure], marked: Option<usize>, word: &str) -> String {
    let (least, most) = extremes(figures);
    let (left, right) = (least.min(0.0), most.max(0.0));
    let column =
        |value: f64| if right > left { ((value - left) / (right - left) * BAR_COLUMNS).round() as usize } else { 0 };
    let cells = if figures[0].is_exact { 1 } else { 2 };
    let row = |(run, figure): (usize, &&Figure)| {
        let (zero, end) = (column(0.0), column(figure.estimate.mean));
        let mark = if marked == Some(run) { format!(" <- {word}") } else { String::new() };
        let bar = format!("{}{}{mark}", " ".repeat(zero.min(end)), "█".repeat(zero.abs_diff(end)));
        [text(&sweep.values[run])].into_iter().chain(figure.cells().into_iter().take(cells)).chain([bar]).collect()
    };
    let name = text(&sweep.name);
    let header = [&*name, if figures[0].is_rate { "Wins" } else { "Score" }, "95% interval"];
    table(&[&header[..=cells], &[""]].concat(), &[cells + 1], figures.iter().enumerate().map(row))
}

fn grid(down: &Sweep, across: &Sweep, figures: &[&Figure], marked: Option<usize>) -> String {
    let (least, most) = extremes(figures);
    // No shade is narrower than a span, so figures that are all alike look alike.
    let spans = figures.iter().map(|figure| figure.span()).map(|[low, high]| high - low);
    let step = spans.fold((most - least) / SHADES.len() as f64, f64::max);
    let cell = |run: usize| match figures.get(run) {
        Some(figure) => {
            let shade = SHADES[(((most - figure.estimate.mean) / step) as usize).min(SHADES.len() - 1)];
            format!("{}{} {shade}", if marked == Some(run) { "*" } else { "" }, figure.cells()[0])
        }
        None => String::new(),
    };
    let width = across.values.len();
    let row =
        |(value, first): (&String, usize)| [text(value)].into_iter().chain((first..first + width).map(cell)).collect();
    let rows: Vec<Vec<String>> = down.values.iter().zip((0..figures.len()).step_by(width)).map(row).collect();
    let corner = text(&format!("{} \\ {}", down.name, across.name));
    let header: Vec<String> = [corner].into_iter().chain(across.values.iter().map(|value| text(value))).collect();
    wide_table(&header, 1, &rows)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The report of runs with these means. Without a margin they are exact.
    fn plot(sweeps: &[&str], best: Best, means: &[f64], margin: Option<f64>) -> String {
        let figure = |&mean: &f64| {
            let estimate = Estimate { mean, interval: margin.map(|margin| [mean - margin, mean + margin]) };
            Figure { about: String::new(), is_rate: false, best, estimate, is_exact: margin.is_none() }
        };
        let figures: Vec<Figure> = means.iter().map(figure).collect();
        let sweeps: Vec<Sweep> = sweeps.iter().map(|sweep| sweep.parse().unwrap()).collect();
        report("", &sweeps, &figures.iter().collect::<Vec<_>>(), |run| run.to_string())
    }

    /// The blocks of each bar, and the run that is marked.
    fn drawn(best: Best, means: &[f64], margin: Option<f64>) -> (Vec<usize>, Option<usize>) {
        let report = plot(&["n=1..9"], best, means, margin);
        let rows = || report.lines().skip(4).take(means.len());
        (rows().map(|row| row.matches('█').count()).collect(), rows().position(|row| row.contains("<-")))
    }

    #[test]
    fn bars_start_at_zero_and_only_a_clear_lead_is_marked() {
        let fair = Best::Fairest(0.5);
        assert_eq!(drawn(fair, &[0.51857, 0.51871], None), (vec![28, 28], None));
        assert_eq!(drawn(Best::Fairest(0.25), &[0.252, 0.256], Some(0.027)), (vec![28, 28], None));
        assert_eq!(drawn(fair, &[0.7, 0.525], None), (vec![28, 21], Some(1)));
        assert_eq!(drawn(fair, &[0.47, 0.535], Some(0.01)).1, None, "they are far apart, but as unfair");
        assert_eq!(drawn(fair, &[0.47, 0.6], Some(0.01)).1, Some(0));
        assert_eq!(drawn(Best::Highest, &[1.0, 9.0, 10.0], Some(1.0)).1, None);
        assert_eq!(drawn(Best::Lowest, &[-7.0, 0.0, 21.0], Some(1.0)), (vec![7, 0, 21], Some(0)));
        assert_eq!(drawn(Best::Highest, &[0.0, 0.0], None), (vec![0, 0], None));
        assert_eq!(drawn(Best::Highest, &[5.0], None).1, None);
    }

    #[test]
    fn a_grid_shades_and_marks_only_real_differences() {
        let marks = |margin| {
            let report = plot(&["a=1,2", "b=1,2"], Best::Highest, &[10.0, 11.5, 12.5, 14.0], Some(margin));
            report.chars().filter(|c| *c == '*' || SHADES.contains(c)).collect::<String>()
        };
        assert_eq!([marks(0.1), marks(2.7)], ["░▒▓*█", "████"]);
    }
}
