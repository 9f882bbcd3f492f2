//! Tells one game of Yahtzee.

use std::fmt::Write;
use std::rc::Rc;

use dicecup_rules::dialogue::wording::{all_of, final_standings, unit};
use dicecup_rules::dialogue::{
    Drawing, Narrator, Printed, Role, Scene, Sentence, WIDTH, player, print_heading, print_standings, print_winners,
};
use dicecup_rules::game::{Game, Need, Ranking};
use dicecup_rules::text::{fitted, joined};

use super::examples::Examples;
use super::scorecard::{Layout, ShownCard};
use super::{input, wording};
use crate::games::yahtzee::rules::{Move, Order, Scored, Yahtzee};

/// The room beside six drawn dice.
const CAPTION_WIDTH: usize = 18;
const LABEL_WIDTH: usize = 14;
/// In `faces`, a die that is in the air.
const ROLLING: u8 = 0;

/// Remembers the dice's positions, which the rules forget.
#[derive(Clone)]
pub struct YahtzeeNarrator {
    faces: Vec<u8>,
    layout: Rc<Layout>,
    dice_texts: Rc<DiceTexts>,
    ask_reroll: Sentence,
}

/// What every roll prints, worded once.
struct DiceTexts {
    by_face: Vec<String>,
    /// The line below the dice, after a line end.
    positions: String,
}

impl DiceTexts {
    fn new(scene: &Scene<Yahtzee>) -> Self {
        let (settings, words) = (scene.game.settings(), scene.words());
        let digits = settings.sides.to_string().len();
        let positions = joined((1..=settings.dice).map(|position| format!("{position:>digits$}")), "     ");
        Self {
            by_face: (0..=settings.sides).map(|face| wording::die(format!("{face:>digits$}")).text(words)).collect(),
            positions: format!("\n{:LABEL_WIDTH$}   {positions}", wording::position().text(words)),
        }
    }
}

fn nothing_scores(scene: &Scene<Yahtzee>) -> bool {
    let (game, open, hand) = (scene.game, scene.state.card().open, scene.state.hand());
    game.allowed(open, hand).iter().all(|category| game.points(open, hand, category) == 0)
}

fn print_notes(scene: &Scene<Yahtzee>, out: &mut Printed) {
    let (game, card, hand) = (scene.game, scene.state.card(), scene.state.hand());
    if let bonus @ 1.. = game.yahtzee_bonus(card, hand) {
        out.say(Some(&Role::Winner), &wording::further_yahtzee(bonus));
    }
    if game.is_joker(card.open, hand) && !card.open.without(game.upper_categories()).is_empty() {
        out.say(None, &wording::joker());
    }
    let must_cancel = scene.state.rolls_left() == 0 && nothing_scores(scene);
    if let Some(next) = game.next_in_order(card.open) {
        let name = &game.categories()[next].name;
        if must_cancel {
            out.say_wrapped(Some(&Role::Loss), &wording::must_cancel_next(name));
        } else {
            out.say_wrapped(None, &wording::next_in_order(name));
        }
        return;
    }
    if game.allowed(card.open, hand) != card.open {
        out.say_wrapped(None, &wording::joker_note(wording::forced_joker(game, game.allowed(card.open, hand))));
    }
    if must_cancel {
        out.say(Some(&Role::Loss), &wording::must_cancel());
    }
}

fn print_scored(scene: &Scene<Yahtzee>, scored: &Scored, out: &mut Printed) {
    let name = &scene.names[scored.seat];
    let category = &scene.game.categories()[scored.category].name;
    match scored.points {
        0 => out.say_wrapped(Some(&Role::Loss), &wording::cancels(name, category)),
        points => out.say_wrapped(Some(&Role::Choice), &wording::scores(name, points, unit(points), category)),
    }
    if scored.yahtzee_bonus > 0 {
        out.say_wrapped(Some(&Role::Winner), &wording::earns_yahtzee_bonus(name, scored.yahtzee_bonus));
    }
    if scored.upper_bonus > 0 {
        out.say_wrapped(Some(&Role::Winner), &wording::earns_upper_bonus(name, scored.upper_bonus));
    }
}

impl YahtzeeNarrator {
    /// The dice by position, with 0 for one that is in the air.
    pub fn faces(&self) -> &[u8] {
        &self.faces
    }

    fn open_turn(&mut self, scene: &Scene<Yahtzee>, out: &mut Printed) {
        self.faces.fill(ROLLING);
        let name = player(&scene.names[scene.state.seat()]);
        print_heading(&wording::round(scene.game.round(scene.state), scene.game.categories().len(), name), out);
    }

    /// The card comes first, so that the dice stand right above the prompt.
    fn print_table(&self, scene: &Scene<Yahtzee>, label: &Sentence, out: &mut Printed) {
        let label = label.text(scene.words());
        let may_roll = scene.state.rolls_left() > 0;
        let view = ShownCard {
            game: scene.game,
            card: scene.state.card(),
            hand: Some(scene.state.hand()),
            numbered: !may_roll,
        };
        out.end_line();
        self.layout.print(&view, out);
        out.end_line();

        let DiceTexts { by_face, positions } = &*self.dice_texts;
        let mut text = String::with_capacity(2 * WIDTH);
        let _ = write!(text, "{label:LABEL_WIDTH$}");
        text.extend(self.faces.iter().flat_map(|&face| [" ", &by_face[usize::from(face)]]));
        text.extend(may_roll.then_some(positions.as_str()));
        let drawing = Drawing {
            faces: self.faces.clone(),
            caption: [&fitted(&scene.names[scene.state.seat()], CAPTION_WIDTH), "\n", label.trim_end_matches(':')]
                .concat(),
            numbered: may_roll,
        };
        out.mark_line(Role::Dice(drawing.into()), text);
        print_notes(scene, out);
    }
}

impl Narrator<Yahtzee> for YahtzeeNarrator {
    fn begin(scene: &Scene<Yahtzee>, _events: &[Scored], out: &mut Printed) -> Self {
        let settings = scene.game.settings();
        match scene.game.categories().len() {
            1 => out.say_wrapped(None, &wording::welcome_one_round(all_of(scene.names))),
            rounds => out.say_wrapped(None, &wording::welcome(all_of(scene.names), rounds)),
        }
        if settings.order == Order::Forced {
            out.say(None, &wording::order_is_forced());
        }
        if settings.winner == Ranking::Lowest {
            out.say(None, &wording::lowest_wins());
        }
        if settings.rolls > 1 {
            out.say(None, &wording::opening_help(Examples::help(scene.game)));
        }
        let Examples { positions, keep, .. } = Examples::of(scene.game);
        let mut narrator = Self {
            faces: vec![ROLLING; settings.dice as usize],
            layout: Rc::new(Layout::new(scene.game)),
            dice_texts: Rc::new(DiceTexts::new(scene)),
            ask_reroll: wording::ask_reroll(positions, keep, wording::word_all(), wording::word_skip()),
        };
        narrator.open_turn(scene, out);
        // A given position may have dice on the table.
        for &face in scene.game.handfuls().faces(scene.state.hand()) {
            narrator.rolled(scene, face.into(), &[], out);
        }
        narrator
    }

    fn rolled(&mut self, scene: &Scene<Yahtzee>, side: u32, _events: &[Scored], out: &mut Printed) {
        if let Some(face) = self.faces.iter_mut().find(|face| **face == ROLLING) {
            *face = side as u8;
        }
        if !self.faces.contains(&ROLLING) {
            let rolls = scene.game.settings().rolls;
            self.print_table(scene, &wording::roll(rolls - scene.state.rolls_left(), rolls), out);
        }
    }

    fn prompt(&self, scene: &Scene<Yahtzee>, out: &mut Printed) {
        match scene.state.rolls_left() {
            1.. => out.say(None, &self.ask_reroll),
            0 if nothing_scores(scene) => out.say(None, &wording::ask_cancel()),
            0 => out.say(None, &wording::ask_category()),
        }
    }

    fn read(&self, scene: &Scene<Yahtzee>, line: &str) -> Result<Move, Sentence> {
        input::read(scene.game, scene.state, &self.faces, line)
    }

    fn played(&mut self, scene: &Scene<Yahtzee>, line: &str, events: &[Scored], out: &mut Printed) {
        match (events.first(), scene.game.need(scene.state)) {
            (Some(scored), Need::Over) => print_scored(scene, scored, out),
            (Some(scored), _) => {
                print_scored(scene, scored, out);
                if scene.state.seat() == 0 && scene.names.len() > 1 {
                    out.end_line();
                    print_standings(scene, &wording::standings(scene.game.round(scene.state) - 1), out);
                }
                self.open_turn(scene, out);
            }
            (None, Need::Roll { .. }) => {
                let again = input::dice_to_roll(scene.game, line, &self.faces).and_then(Result::ok).unwrap_or_default();
                self.faces.iter_mut().zip(again).filter(|(_, again)| *again).for_each(|(face, _)| *face = ROLLING);
            }
            (None, _) => self.print_table(scene, &wording::final_dice(), out),
        }
    }

    fn end(&self, scene: &Scene<Yahtzee>, out: &mut Printed) {
        for (card, name) in scene.state.cards().iter().zip(scene.names) {
            print_heading(&wording::final_card(player(name)), out);
            out.end_line();
            self.layout.print(&ShownCard { game: scene.game, card, hand: None, numbered: false }, out);
        }
        out.end_line();
        print_standings(scene, &final_standings(), out);
        print_winners(scene, out);
    }

    fn help(&self, scene: &Scene<Yahtzee>) -> Sentence {
        if scene.state.rolls_left() > 0 { Examples::help(scene.game) } else { wording::category_help() }
    }
}
