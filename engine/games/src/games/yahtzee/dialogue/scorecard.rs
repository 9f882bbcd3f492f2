//! Draws a scorecard: the upper and lower parts side by side where they fit.

use unicode_width::UnicodeWidthStr;

use dicecup_rules::dialogue::{Narrated, Printed, Role, Sentence, WIDTH};
use dicecup_rules::game::Multiset;
use dicecup_rules::text::fitted;

use super::wording;
use crate::games::yahtzee::rules::{Card, Yahtzee};

const NUMBER_WIDTH: usize = 3;
/// Room for `cancelled`.
const SCORED_WIDTH: usize = 10;
const GAP: usize = 4;
const BAR_WIDTH: u32 = 18;

/// A text that every card repeats, measured once.
struct Label {
    text: String,
    width: usize,
}

impl Label {
    fn new(text: String) -> Self {
        Self { width: text.width(), text }
    }

    fn print_right(&self, role: Option<&Role>, room: usize, out: &mut Printed) {
        print_after(room.saturating_sub(self.width), role, &self.text, out);
    }
}

/// The upper or the lower part.
struct Section {
    title: Label,
    categories: Vec<usize>,
    name_width: usize,
}

/// What is the same on every card of a game.
pub struct Layout {
    sections: Vec<Section>,
    now_width: usize,
    side_by_side: bool,
    /// By category, cut short where the card would be too wide.
    names: Vec<Label>,
    /// By category, the most that it can pay.
    most: Vec<u16>,
    labels: Labels,
}

/// The words in the columns of points.
struct Labels {
    scored: Label,
    now: Label,
    cancelled: Label,
    not_allowed: Label,
}

/// One card to draw.
pub struct ShownCard<'a> {
    pub game: &'a Yahtzee,
    pub card: &'a Card,
    /// The dice whose points are shown, if any.
    pub hand: Option<Multiset>,
    /// Numbers are shown only when they can be typed: at the re-roll prompt they mean positions.
    pub numbered: bool,
}

impl Layout {
    pub fn new(game: &Yahtzee) -> Self {
        let (all, upper) = (game.all_categories(), game.upper_categories());
        let most: Vec<u16> = all.iter().map(|category| game.best_hand(category).1).collect();
        let now_width = most.iter().map(|points| points.to_string().len()).fold(2, usize::max) + 3;
        let room = WIDTH - NUMBER_WIDTH - SCORED_WIDTH - now_width;
        let names: Vec<Label> =
            game.categories().iter().map(|category| Label::new(fitted(&category.name, room))).collect();
        let label = |words: Sentence| Label::new(words.text(game.rewording()));
        let parts = [(label(wording::upper()), upper), (label(wording::lower()), all.without(upper))];
        let sections: Vec<Section> = parts
            .into_iter()
            .filter(|(_, categories)| !categories.is_empty())
            .map(|(title, categories)| Section {
                categories: categories.iter().collect(),
                name_width: categories.iter().map(|at| names[at].width).fold(title.width, usize::max),
                title,
            })
            .collect();
        let width = |section: &Section| NUMBER_WIDTH + section.name_width + SCORED_WIDTH + now_width;
        let side_by_side = sections.iter().map(width).sum::<usize>() + GAP <= WIDTH;
        let labels = Labels {
            scored: label(wording::scored()),
            now: label(wording::now()),
            cancelled: label(wording::cancelled()),
            not_allowed: label(wording::not_allowed()),
        };
        Self { sections, now_width, side_by_side, names, most, labels }
    }

    pub fn print(&self, view: &ShownCard, out: &mut Printed) {
        for beside in self.sections.chunks(if self.side_by_side { 2 } else { 1 }) {
            let rows = beside.iter().map(|section| section.categories.len()).max().unwrap_or(0);
            for section in beside {
                self.print_heading(view, section, out);
                out.pad(GAP);
            }
            out.end_line();
            for row in 0..rows {
                for section in beside {
                    match section.categories.get(row) {
                        Some(&category) => self.print_row(view, section, category, out),
                        None => out.pad(NUMBER_WIDTH + section.name_width + SCORED_WIDTH + self.now_width),
                    }
                    out.pad(GAP);
                }
                out.end_line();
            }
        }
        self.print_bonus(view, out);
        out.pad(NUMBER_WIDTH);
        let total = match view.card.yahtzee_bonus {
            0 => wording::total(view.card.total),
            bonuses => wording::total_with_bonuses(view.card.total, bonuses),
        };
        out.say(Some(&Role::Heading), &total);
    }

    fn print_heading(&self, view: &ShownCard, section: &Section, out: &mut Printed) {
        out.pad(NUMBER_WIDTH);
        out.mark(Role::Heading, &section.title.text);
        out.pad(section.name_width - section.title.width);
        self.labels.scored.print_right(Some(&Role::Heading), SCORED_WIDTH, out);
        match view.hand {
            Some(_) => self.labels.now.print_right(Some(&Role::Heading), self.now_width, out),
            None => out.pad(self.now_width),
        }
    }

    fn print_row(&self, view: &ShownCard, section: &Section, category: usize, out: &mut Printed) {
        let (game, open) = (view.game, view.card.open);
        let choice = view.hand.filter(|&hand| game.allowed(open, hand).has(category));
        let now = choice.map(|hand| game.points(open, hand, category));
        let role = match now {
            Some(1..) => Some(&Role::Choice),
            None if view.hand.is_some() => Some(&Role::Faint),
            _ => None,
        };
        if view.numbered && now.is_some() {
            print_number(role, "", category as u16 + 1, NUMBER_WIDTH - 1, out);
        } else {
            out.pad(NUMBER_WIDTH - 1);
        }
        let name = &self.names[category];
        print_after(1, role, &name.text, out);
        out.pad(section.name_width - name.width);
        match (open.has(category), view.card.points[category]) {
            (true, _) => out.pad(SCORED_WIDTH),
            (false, 0) => self.labels.cancelled.print_right(Some(&Role::Faint), SCORED_WIDTH, out),
            (false, points) => print_number(None, "", points, SCORED_WIDTH, out),
        }
        match now {
            Some(0) => print_number(Some(&Role::Faint), "", 0, self.now_width, out),
            Some(points) => print_number(role, "+", points, self.now_width, out),
            None if open.has(category) => self.labels.not_allowed.print_right(role, self.now_width, out),
            None => out.pad(self.now_width),
        }
    }

    fn print_bonus(&self, view: &ShownCard, out: &mut Printed) {
        let settings = view.game.settings();
        let (threshold, bonus, upper) = (settings.upper_threshold, settings.upper_bonus, view.card.upper);
        if bonus == 0 || (view.game.upper_categories().is_empty() && threshold > 0) {
            return;
        }
        let still_open = view.game.upper_categories().iter().filter(|&category| view.card.open.has(category));
        let at_best = upper + still_open.map(|category| u32::from(self.most[category])).sum::<u32>();
        let done = if upper >= threshold { BAR_WIDTH } else { BAR_WIDTH * upper / threshold };
        let bar = ["#".repeat(done as usize), ".".repeat((BAR_WIDTH - done) as usize)].concat();
        let outlook = if upper >= threshold {
            wording::bonus_earned(bonus).marked(Role::Winner)
        } else if at_best < threshold {
            wording::bonus_missed(bonus).marked(Role::Faint)
        } else {
            wording::bonus_needs(threshold - upper, bonus).into()
        };
        out.pad(NUMBER_WIDTH);
        out.say(None, &wording::bonus_progress(bar, upper, threshold, outlook));
    }
}

/// Prints a number at the right of so many columns.
fn print_number(role: Option<&Role>, sign: &str, number: u16, room: usize, out: &mut Printed) {
    let mut digits = itoa::Buffer::new();
    let digits = digits.format(number);
    out.pad(room.saturating_sub(sign.len() + digits.len()));
    out.add(role, &[sign, digits]);
}

fn print_after(spaces: usize, role: Option<&Role>, text: &str, out: &mut Printed) {
    out.pad(spaces);
    out.add(role, &[text]);
}
