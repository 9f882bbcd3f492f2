//! Tells one game of Pass the Pigs.

use super::wording;
use crate::dialogue::standings::{print_standings, print_winners};
use crate::dialogue::typed::trimmed;
use crate::dialogue::wording::FINAL_STANDINGS;
use crate::dialogue::{Drawing, Narrator, Printed, Role, Scene};
use crate::rules::pigs::{Event, Face, Landing, Move, Outcome, Pigs};
use crate::rules::{Game, Need};

/// Remembers the order of the dice, and whether a turn has been announced.
#[derive(Default)]
pub struct PigsNarrator {
    places: Vec<u8>,
    in_turn: bool,
}

/// A turn without holding is one line, which each roll adds to.
fn tell_on_one_line(scene: &Scene<Pigs>, landing: &Landing, faces: &[&Face], first: bool, out: &mut Printed) {
    let name = &scene.names[landing.seat];
    if first {
        out.mark(Role::Player, name);
        out.push(&wording::turn_opens(scene.game));
    }
    out.mark(Role::Beat, "");
    out.push(" ");
    let scores = matches!(landing.outcome, Outcome::Points(_));
    out.mark(if scores { Role::Choice } else { Role::Loss }, wording::lands(scene.game, faces));
    if !scores || scene.game.need(scene.state) == Need::Over {
        out.end_line();
    }
    if matches!(landing.outcome, Outcome::Bust | Outcome::Wipeout) {
        out.mark_line(Role::Loss, wording::turn_ends(name, landing));
    }
}

fn tell_with_scores(scene: &Scene<Pigs>, landing: &Landing, faces: &[&Face], out: &mut Printed) {
    let name = &scene.names[landing.seat];
    let numbers: Option<Vec<u8>> = faces.iter().map(|face| face.name.parse::<u8>().ok()).collect();
    if let Some(faces) = numbers.filter(|_| !wording::has_pigs(scene.game)) {
        out.mark(Role::Dice(Drawing { faces, caption: String::new(), numbered: false }.into()), "");
    }
    out.mark(Role::Player, name);
    out.push(&wording::rolls(scene.game, faces));
    if let Outcome::Points(gained) = landing.outcome {
        out.push(": ");
        out.mark(Role::Choice, wording::gain(gained, landing.turn_points + u32::from(gained)));
        out.push(".\n");
    } else {
        out.push(".\n");
        out.sentence(Some(&Role::Loss), &wording::turn_ends(name, landing));
        print_scores(scene, out);
    }
}

/// Opens each turn of a game with holding.
fn print_scores(scene: &Scene<Pigs>, out: &mut Printed) {
    out.mark_line(Role::Beat, "");
    out.sentence(Some(&Role::Heading), &wording::scores(scene.names, scene.game.scores(scene.state)));
}

impl Narrator<Pigs> for PigsNarrator {
    fn begin(scene: &Scene<Pigs>, out: &mut Printed) -> Self {
        if scene.game.settings().hold {
            out.sentence(None, &wording::welcome(scene.names, scene.game.settings().target));
            print_scores(scene, out);
        }
        Self::default()
    }

    fn rolled(&mut self, scene: &Scene<Pigs>, side: u32, event: Event, out: &mut Printed) {
        self.places.push(scene.game.place_of(side));
        let Event::Landed(landing) = event else { return };
        let faces: Vec<&Face> = self.places.drain(..).map(|place| scene.game.face(place)).collect();
        if scene.game.settings().hold {
            tell_with_scores(scene, &landing, &faces, out);
        } else {
            tell_on_one_line(scene, &landing, &faces, !self.in_turn, out);
            self.in_turn = matches!(landing.outcome, Outcome::Points(_));
        }
    }

    fn prompt(&self, scene: &Scene<Pigs>, out: &mut Printed) {
        let seat = scene.state.seat();
        out.mark(Role::Player, &scene.names[seat]);
        out.push(&wording::ask_move(scene.game.score(scene.state, seat) + scene.state.turn_points()));
    }

    fn read(&self, scene: &Scene<Pigs>, line: &str) -> Result<Move, String> {
        let is_typed = |word: &&str| word.eq_ignore_ascii_case(trimmed(line));
        let chosen = scene.game.moves(scene.state).find(|&chosen| wording::move_words(chosen).iter().any(is_typed));
        chosen.ok_or_else(|| format!("{} {}", wording::NOT_A_MOVE, wording::MOVE_HELP))
    }

    fn played(&mut self, scene: &Scene<Pigs>, _line: &str, event: Event, out: &mut Printed) {
        if let Event::Held { seat, points } = event {
            out.sentence(None, &wording::banks(&scene.names[seat], points, scene.game.score(scene.state, seat)));
            print_scores(scene, out);
        }
    }

    fn end(&self, scene: &Scene<Pigs>, out: &mut Printed) {
        if scene.game.settings().hold {
            out.end_line();
            print_standings(scene, FINAL_STANDINGS, out);
        }
        print_winners(scene, out);
    }

    fn completions(&self, scene: &Scene<Pigs>) -> Vec<String> {
        scene.game.moves(scene.state).map(|chosen| wording::move_words(chosen)[1].to_owned()).collect()
    }

    fn help(&self, _scene: &Scene<Pigs>) -> String {
        wording::MOVE_HELP.to_owned()
    }
}
