//! SVG plots, as wide as a phone. Shapes and dashes tell series apart, so they need no colour.

use std::error::Error;
use std::ops::Range;

use plotters::coord::Shift;
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use dicecup_games::sim::{Band, Estimate};
use dicecup_rules::text::shortened;

const WIDTH: u32 = 340;
const HEIGHT: u32 = 230;
const FONT: (&str, u32) = ("sans-serif", 15);
const INK: RGBColor = RGBColor(0x1f, 0x4e, 0x79);
const FILL: RGBColor = RGBColor(0x9d, 0xbf, 0xdd);
const GRID: RGBColor = RGBColor(0xe4, 0xe4, 0xe4);
const INKS: [RGBColor; 3] = [INK, RGBColor(0xb3, 0x4a, 0x00), RGBColor(0x33, 0x33, 0x33)];
/// What a caption shows for each series.
pub const MARKS: [&str; 3] = ["●", "▲", "✕"];
const BAR_HEIGHT: u32 = 24;
const LABEL_CHARS: usize = 16;

type Drawn = Result<(), Box<dyn Error>>;
type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Chart<'a, 'b> = ChartContext<'a, SVGBackend<'b>, Cartesian2d<RangedCoordf64, RangedCoordf64>>;

/// One axis.
pub struct Axis<'a> {
    pub title: &'a str,
    pub range: Range<f64>,
    pub is_rate: bool,
    /// About how many numbers it shows. With none, the plot writes its own labels.
    pub ticks: usize,
}

impl<'a> Axis<'a> {
    /// From 0 to past the largest of some values, or below 0 if they go there.
    pub fn around(title: &'a str, values: impl Iterator<Item = f64> + Clone, is_rate: bool) -> Self {
        let (least, most) = (values.clone().fold(0.0, f64::min), values.fold(0.0, f64::max));
        let end = if most > least { 1.1 * most } else { 1.0 };
        Self { title, range: 1.1 * least..if is_rate { end.min(1.0) } else { end }, is_rate, ticks: 6 }
    }

    fn shares(title: &'a str) -> Self {
        Self { title, range: 0.0..1.0, is_rate: true, ticks: 6 }
    }

    fn label(&self, value: f64) -> String {
        let number = |value: f64| ((value * 1000.0).round() / 1000.0 + 0.0).to_string();
        if self.is_rate { number(100.0 * value) + "%" } else { number(value) }
    }
}

fn svg(height: u32, draw: impl FnOnce(&Area) -> Drawn) -> String {
    let mut text = String::new();
    let area = SVGBackend::with_string(&mut text, (WIDTH, height)).into_drawing_area();
    draw(&area).and_then(|()| Ok(area.present()?)).expect("writing to memory cannot fail");
    drop(area);
    text
}

fn chart<'a, 'b>(area: &'a Area<'b>, [x, y]: [&Axis; 2], left: u32) -> Result<Chart<'a, 'b>, Box<dyn Error>> {
    let mut builder = ChartBuilder::on(area);
    builder.margin_top(8).margin_right(20).x_label_area_size(42).y_label_area_size(left);
    let mut chart = builder.build_cartesian_2d(x.range.clone(), y.range.clone())?;
    let labels = (|value: &f64| x.label(*value), |value: &f64| y.label(*value));
    let mut mesh = chart.configure_mesh();
    mesh.x_labels(x.ticks)
        .y_labels(y.ticks)
        .x_label_formatter(&labels.0)
        .y_label_formatter(&labels.1)
        .x_desc(x.title)
        .y_desc(y.title);
    mesh.max_light_lines(0).bold_line_style(GRID).label_style(FONT).axis_desc_style(FONT).draw()?;
    Ok(chart)
}

fn write(area: &Area, text: &str, at: (i32, i32), anchor: (HPos, VPos)) -> Drawn {
    Ok(area.draw(&Text::new(text.to_owned(), at, TextStyle::from(FONT).pos(Pos::new(anchor.0, anchor.1))))?)
}

/// A bar for each share, with its interval, and a dashed line at an equal share.
pub fn shares(title: &str, bars: &[(String, Estimate)], equal: Option<f64>) -> String {
    let rows = bars.len() as f64;
    let labels: Vec<_> = bars.iter().map(|(label, _)| shortened(label, LABEL_CHARS)).collect();
    let left =
        14 + 7 * labels.iter().map(|label| unicode_width::UnicodeWidthStr::width(&**label)).max().unwrap_or(0) as u32;
    svg(50 + BAR_HEIGHT * bars.len() as u32, |area| {
        let mut chart = chart(
            area,
            [&Axis::shares(title), &Axis { title: "", range: 0.0..rows, is_rate: false, ticks: 0 }],
            left.min(WIDTH / 2),
        )?;
        for (at, (label, (_, Estimate { mean, interval }))) in labels.iter().zip(bars).enumerate() {
            let row = rows - 0.5 - at as f64;
            chart.draw_series([Rectangle::new([(0.0, row - 0.36), (*mean, row + 0.36)], FILL.filled())])?;
            let whiskers = interval.iter().flat_map(|&[low, high]| {
                [
                    [(low, row), (high, row)],
                    [(low, row - 0.2), (low, row + 0.2)],
                    [(high, row - 0.2), (high, row + 0.2)],
                ]
            });
            chart.draw_series(whiskers.map(|line| PathElement::new(line, INK)))?;
            let ((start, y), is_long) = (chart.backend_coord(&(0.0, row)), *mean > 0.75);
            write(area, label, (start - 6, y), (HPos::Right, VPos::Center))?;
            let end = chart
                .backend_coord(&(
                    interval.map_or(*mean, |it| it[1]).max(equal.filter(|it| it - mean < 0.15).unwrap_or(0.0)),
                    row,
                ))
                .0;
            write(
                area,
                &format!("{:.0}%", 100.0 * mean),
                (if is_long { start } else { end } + 5, y),
                (HPos::Left, VPos::Center),
            )?;
        }
        if let Some(equal) = equal {
            chart.draw_series(DashedLineSeries::new([(equal, 0.0), (equal, rows)], 4, 3, BLACK.into()))?;
        }
        Ok(())
    })
}

/// The share of games in each band.
pub fn histogram(title: &str, bands: &[Band]) -> String {
    let games = bands.iter().map(|band| band.games).sum::<u64>() as f64;
    let share = |band: &Band| band.games as f64 / games;
    let ends = |band: &Band| (band.from as f64 - 0.5, band.to as f64 + 0.5);
    let range = ends(&bands[0]).0 - 0.5..ends(&bands[bands.len() - 1]).1 + 0.5;
    // Ticks between whole numbers would mean nothing.
    let x = Axis { title, ticks: ((range.end - range.start) as usize + 1).min(6), range, is_rate: false };
    svg(HEIGHT, |area| {
        let mut chart = chart(area, [&x, &Axis::around("Share of games", bands.iter().map(share), true)], 58)?;
        for style in [FILL.filled(), INK.into()] {
            let bar = |band: &Band| Rectangle::new([(ends(band).0, 0.0), (ends(band).1, share(band))], style);
            chart.draw_series(bands.iter().filter(|band| band.games > 0).map(bar))?;
        }
        Ok(())
    })
}

/// A chance from the start of each of a few games to its end.
pub fn courses(title: &str, games: &[Vec<f64>]) -> String {
    svg(HEIGHT, |area| {
        let mut chart = chart(area, [&Axis::shares("Part of the game played"), &Axis::shares(title)], 58)?;
        for (at, (chances, ink)) in games.iter().zip(INKS).enumerate() {
            let points =
                chances.iter().enumerate().map(|(turn, &chance)| (turn as f64 / (chances.len() - 1) as f64, chance));
            match at {
                0 => chart.draw_series(LineSeries::new(points, ink.stroke_width(2)))?,
                _ => chart.draw_series(DashedLineSeries::new(points, [7, 2][at - 1], 3, ink.stroke_width(2)))?,
            };
        }
        Ok(())
    })
}

/// Up to three series of a figure with its interval, against a value. `names` stand for 0, 1 and so on, if it is no number.
pub fn against(titles: [&str; 2], is_rate: bool, series: &[Vec<(f64, Estimate)>], names: &[String]) -> String {
    let points = || series.iter().flatten();
    let (least, most) =
        points().fold((f64::INFINITY, f64::NEG_INFINITY), |(least, most), (x, _)| (least.min(*x), most.max(*x)));
    let pad = if most > least { (most - least) / 10.0 } else { 1.0 };
    let are_whole = points().all(|(x, _)| x.fract() == 0.0);
    let ticks = if names.is_empty() { if are_whole { ((most - least) as usize + 2).min(6) } else { 6 } } else { 0 };
    let x = Axis { title: titles[0], range: least - pad..most + pad, is_rate: false, ticks };
    let y = Axis::around(titles[1], points().flat_map(|(_, it)| it.interval.unwrap_or([it.mean; 2])), is_rate);
    svg(HEIGHT, |area| {
        let mut chart = chart(area, [&x, &y], 58)?;
        for (name, at) in names.iter().zip(0..) {
            let (x, y) = chart.backend_coord(&(f64::from(at), y.range.start));
            write(area, &shortened(name, (36 / names.len()).max(2)), (x, y + 8), (HPos::Center, VPos::Top))?;
        }
        for (kind, (points, ink)) in series.iter().zip(INKS).enumerate() {
            let means = || points.iter().map(|(x, it)| (*x, it.mean));
            chart.draw_series(LineSeries::new(means().filter(|_| names.is_empty()), ink))?;
            chart.draw_series(
                points.iter().filter_map(|&(x, it)| Some(PathElement::new(it.interval?.map(|end| (x, end)), ink))),
            )?;
            match kind {
                0 => chart.draw_series(means().map(|at| Circle::new(at, 3, ink.filled())))?,
                1 => chart.draw_series(means().map(|at| TriangleMarker::new(at, 5, ink.filled())))?,
                _ => chart.draw_series(means().map(|at| Cross::new(at, 4, ink.stroke_width(2))))?,
            };
        }
        Ok(())
    })
}
