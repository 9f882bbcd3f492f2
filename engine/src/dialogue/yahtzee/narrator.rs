//! Tells one game of Yahtzee.

use unicode_width::UnicodeWidthStr;

use super::scorecard::{Layout, View};
use super::{input, wording};
use crate::dialogue::standings::{print_standings, print_winners};
use crate::dialogue::wording::FINAL_STANDINGS;
use crate::dialogue::{Drawing, Narrator, Printed, Role, Scene, Spoken};
use crate::rules::yahtzee::{Event, Move, Scored, Yahtzee};
use crate::rules::{Game, Need};
use crate::text::{fitted, joined};

/// The width of the standard scorecard, which a heading's rule runs to.
const RULE_WIDTH: usize = 61;
/// The room beside six drawn dice.
const CAPTION_WIDTH: usize = 18;
const LABEL_WIDTH: usize = 14;
/// In `faces`, a die that is in the air.
const ROLLING: u8 = 0;

/// Remembers the dice's positions, which the rules forget.
pub struct YahtzeeNarrator {
    faces: Vec<u8>,
    layout: Layout,
    ask_reroll: String,
}

fn print_heading(title: &str, name: &str, out: &mut Printed) {
    out.mark_line(Role::Beat, "");
    out.mark(Role::Heading, title);
    out.mark(Role::Player, name);
    if let Some(room @ 4..) = RULE_WIDTH.checked_sub(title.len() + name.width()) {
        out.push(" ");
        out.mark(Role::Faint, "=".repeat(room - 1));
    }
    out.end_line();
}

fn nothing_scores(scene: &Scene<Yahtzee>) -> bool {
    let (game, open, hand) = (scene.game, scene.state.card().open, scene.state.hand());
    game.allowed(open, hand).iter().all(|category| game.points(open, hand, category) == 0)
}

fn print_notes(scene: &Scene<Yahtzee>, out: &mut Printed) {
    let (game, card, hand) = (scene.game, scene.state.card(), scene.state.hand());
    if let bonus @ 1.. = game.yahtzee_bonus(card, hand) {
        out.mark_line(Role::Winner, wording::further_yahtzee(bonus));
    }
    if game.is_joker(card.open, hand) && !card.open.without(game.upper_categories()).is_empty() {
        writeln!(out, "{}", wording::JOKER);
    }
    if game.allowed(card.open, hand) != card.open {
        out.sentence(None, &wording::forced_joker(game, game.allowed(card.open, hand)));
    }
    if scene.state.rolls_left() == 0 && nothing_scores(scene) {
        out.mark_line(Role::Loss, wording::MUST_CANCEL);
    }
}

fn print_scored(scene: &Scene<Yahtzee>, scored: &Scored, out: &mut Printed) {
    let name = &scene.names[scored.seat];
    let role = if scored.points == 0 { Role::Loss } else { Role::Choice };
    out.sentence(Some(&role), &wording::scored(name, &scene.game.categories()[scored.category].name, scored));
    if scored.yahtzee_bonus > 0 {
        out.sentence(Some(&Role::Winner), &wording::earns_yahtzee_bonus(name, scored.yahtzee_bonus));
    }
    if scored.upper_bonus > 0 {
        out.sentence(Some(&Role::Winner), &wording::earns_upper_bonus(name, scored.upper_bonus));
    }
}

impl YahtzeeNarrator {
    fn open_turn(&mut self, scene: &Scene<Yahtzee>, out: &mut Printed) {
        self.faces.fill(ROLLING);
        let title = wording::round(scene.game.round(scene.state), scene.game.categories().len());
        print_heading(&title, &scene.names[scene.state.seat()], out);
    }

    /// The card comes first, so that the dice stand right above the prompt.
    fn print_table(&self, scene: &Scene<Yahtzee>, label: &str, out: &mut Printed) {
        let may_roll = scene.state.rolls_left() > 0;
        let view =
            View { game: scene.game, card: scene.state.card(), hand: Some(scene.state.hand()), numbered: !may_roll };
        out.end_line();
        self.layout.print(&view, out);
        out.end_line();

        let digits = scene.game.settings().sides.to_string().len();
        let dice = self.faces.iter().map(|face| format!("[ {face:>digits$} ]"));
        let mut text = format!("{label:LABEL_WIDTH$} {}", joined(dice, " "));
        if may_roll {
            let positions = (1..=self.faces.len()).map(|position| format!("{position:>digits$}"));
            text = format!("{text}\n{:LABEL_WIDTH$}   {}", wording::POSITION, joined(positions, "     "));
        }
        let drawing = Drawing {
            faces: self.faces.clone(),
            caption: format!(
                "{}\n{}",
                fitted(&scene.names[scene.state.seat()], CAPTION_WIDTH),
                label.trim_end_matches(':')
            ),
            numbered: may_roll,
        };
        out.mark_line(Role::Dice(drawing.into()), text);
        print_notes(scene, out);
    }
}

impl Narrator<Yahtzee> for YahtzeeNarrator {
    fn begin(scene: &Scene<Yahtzee>, out: &mut Printed) -> Self {
        let settings = scene.game.settings();
        out.sentence(None, &wording::welcome(scene.names, scene.game.categories().len()));
        if settings.rolls > 1 {
            writeln!(out, "{}", wording::reroll_help(scene.game));
        }
        let mut narrator = Self {
            faces: vec![ROLLING; settings.dice as usize],
            layout: Layout::new(scene.game),
            ask_reroll: wording::ask_reroll(scene.game),
        };
        narrator.open_turn(scene, out);
        narrator
    }

    fn rolled(&mut self, scene: &Scene<Yahtzee>, side: u32, _event: Event, out: &mut Printed) {
        if let Some(face) = self.faces.iter_mut().find(|face| **face == ROLLING) {
            *face = side as u8;
        }
        if !self.faces.contains(&ROLLING) {
            let rolls = scene.game.settings().rolls;
            self.print_table(scene, &wording::roll(rolls - scene.state.rolls_left(), rolls), out);
        }
    }

    fn prompt(&self, scene: &Scene<Yahtzee>, out: &mut Printed) {
        out.push(match scene.state.rolls_left() {
            1.. => &self.ask_reroll,
            0 if nothing_scores(scene) => wording::ASK_CANCEL,
            0 => wording::ASK_CATEGORY,
        });
    }

    fn read(&self, scene: &Scene<Yahtzee>, line: &str) -> Result<Move, String> {
        input::read(scene.game, scene.state, &self.faces, line)
    }

    fn played(&mut self, scene: &Scene<Yahtzee>, line: &str, event: Event, out: &mut Printed) {
        match (event, scene.game.need(scene.state)) {
            (Event::Scored(scored), Need::Over) => print_scored(scene, &scored, out),
            (Event::Scored(scored), _) => {
                print_scored(scene, &scored, out);
                if scene.state.seat() == 0 && scene.names.len() > 1 {
                    out.end_line();
                    print_standings(scene, &wording::standings(scene.game.round(scene.state) - 1), out);
                }
                self.open_turn(scene, out);
            }
            (Event::Continued, Need::Roll { .. }) => {
                let again = input::dice_to_roll(scene.game, line, &self.faces).and_then(Result::ok).unwrap_or_default();
                self.faces.iter_mut().zip(again).filter(|(_, again)| *again).for_each(|(face, _)| *face = ROLLING);
            }
            (Event::Continued, _) => self.print_table(scene, wording::FINAL_DICE, out),
        }
    }

    fn end(&self, scene: &Scene<Yahtzee>, out: &mut Printed) {
        for (card, name) in scene.state.cards().iter().zip(scene.names) {
            print_heading(wording::FINAL_CARD, name, out);
            out.end_line();
            self.layout.print(&View { game: scene.game, card, hand: None, numbered: false }, out);
        }
        out.end_line();
        print_standings(scene, FINAL_STANDINGS, out);
        print_winners(scene, out);
    }

    fn completions(&self, scene: &Scene<Yahtzee>) -> Vec<String> {
        let skip = (scene.state.rolls_left() > 0).then_some(Move::Keep(scene.state.hand()));
        scene.game.moves(scene.state).chain(skip).map(|chosen| scene.game.spell(scene.state, chosen)).collect()
    }

    fn help(&self, scene: &Scene<Yahtzee>) -> String {
        if scene.state.rolls_left() > 0 { wording::reroll_help(scene.game) } else { wording::CATEGORY_HELP.to_owned() }
    }
}
