//! Tells one game of Pass the Pigs.

use dicecup_rules::dialogue::wording::{all_of, final_standings, refusal, unit};
use dicecup_rules::dialogue::{
    Drawing, Narrator, Printed, Role, Scene, Sentence, player, print_standings, print_winners,
};
use dicecup_rules::game::{Game, Need};
use dicecup_rules::text::joined;

use super::wording;
use crate::games::pigs::rules::{Event, Face, Landing, Move, Outcome, Pigs, Win};

const MOVES: [Move; 2] = [Move::Roll, Move::Hold];

/// Remembers the order of the dice, and whether a turn has been announced.
#[derive(Clone, Default)]
pub struct PigsNarrator {
    places: Vec<u8>,
    in_turn: bool,
}

/// A turn without holding is one line, which each roll adds to.
fn tell_on_one_line(scene: &Scene<Pigs>, landing: &Landing, faces: &[&Face], first: bool, out: &mut Printed) {
    let name = &scene.names[landing.seat];
    if first {
        out.say(None, &wording::turn_start(player(name), wording::thrown(scene.game)));
    }
    out.mark(Role::Beat, "");
    let score = scene.game.score(scene.state, landing.seat);
    let (role, points, total) = match landing.outcome {
        Outcome::Points(points) => {
            (Role::Choice, points, i64::from(landing.score + landing.turn_points) + i64::from(points))
        }
        _ => (Role::Loss, 0, score),
    };
    let ends = role == Role::Loss || scene.game.need(scene.state) == Need::Over;
    out.say(None, &wording::roll(player(name), wording::landing(scene.game, faces).marked(role), points, total));
    if ends {
        out.say(None, &wording::turn_end(player(name), score));
    }
    if matches!(landing.outcome, Outcome::Bust | Outcome::Wipeout) {
        out.say(Some(&Role::Loss), &wording::turn_lost(name, landing));
    }
}

fn tell_with_scores(scene: &Scene<Pigs>, landing: &Landing, faces: &[&Face], out: &mut Printed) {
    let (name, has_pigs) = (&scene.names[landing.seat], wording::has_pigs(scene.game));
    let numbers: Option<Vec<u8>> = faces.iter().map(|face| face.name.parse::<u8>().ok()).collect();
    if let Some(faces) = numbers.filter(|_| !has_pigs) {
        out.mark(Role::Dice(Drawing { faces, caption: String::new(), numbered: false }.into()), "");
    }
    let (pigs, dice) = (|| wording::landing(scene.game, faces), || all_of(faces.iter().map(|face| &face.name)));
    if let Outcome::Points(points) = landing.outcome {
        let gain = wording::gain(points, landing.turn_points + u32::from(points)).marked(Role::Choice);
        let roll = if has_pigs {
            wording::pigs_score(player(name), pigs(), gain)
        } else {
            wording::dice_score(player(name), dice(), gain)
        };
        out.say(None, &roll);
    } else {
        let roll = if has_pigs {
            wording::pigs_end_turn(player(name), pigs())
        } else {
            wording::dice_end_turn(player(name), dice())
        };
        out.say(None, &roll);
        out.say_wrapped(Some(&Role::Loss), &wording::turn_lost(name, landing));
        print_scores(scene, out);
    }
}

/// Opens each turn of a game with holding.
fn print_scores(scene: &Scene<Pigs>, out: &mut Printed) {
    if scene.game.need(scene.state) == Need::Over {
        return;
    }
    let scores = scene.names.iter().zip(scene.game.scores(scene.state)).map(|(name, score)| format!("{name} {score}"));
    out.mark_line(Role::Beat, "");
    out.say_wrapped(Some(&Role::Heading), &wording::scores(joined(scores, ", ")));
}

impl Narrator<Pigs> for PigsNarrator {
    fn begin(scene: &Scene<Pigs>, _events: &[Event], out: &mut Printed) -> Self {
        let settings = scene.game.settings();
        if settings.hold {
            let (players, target) = (all_of(scene.names), settings.target);
            let welcome = match settings.win {
                Win::AtOnce => wording::welcome(players, target, unit(target)),
                Win::OnHold => wording::welcome_to_bank(players, target, unit(target)),
            };
            out.say_wrapped(None, &welcome);
            print_scores(scene, out);
        }
        Self::default()
    }

    fn rolled(&mut self, scene: &Scene<Pigs>, side: u32, events: &[Event], out: &mut Printed) {
        self.places.push(scene.game.place_of(side));
        let [Event::Landed(landing)] = events else { return };
        let faces: Vec<&Face> = self.places.drain(..).map(|place| scene.game.face(place)).collect();
        if scene.game.settings().hold {
            tell_with_scores(scene, landing, &faces, out);
        } else {
            tell_on_one_line(scene, landing, &faces, !self.in_turn, out);
            self.in_turn = matches!(landing.outcome, Outcome::Points(_));
        }
    }

    fn prompt(&self, scene: &Scene<Pigs>, out: &mut Printed) {
        let seat = scene.state.seat();
        let total = scene.game.score(scene.state, seat) + i64::from(scene.state.turn_points());
        out.say(
            None,
            &wording::ask_move(player(&scene.names[seat]), total, wording::word_roll(), wording::word_hold()),
        );
    }

    fn read(&self, scene: &Scene<Pigs>, line: &str) -> Result<Move, Sentence> {
        let is_typed = |word: &Sentence| word.is_typed(scene.words(), line);
        let chosen = MOVES.into_iter().find(|&chosen| wording::move_words(chosen).iter().any(is_typed));
        chosen.ok_or_else(|| refusal(wording::not_a_move(), self.help(scene)))
    }

    fn played(&mut self, scene: &Scene<Pigs>, _line: &str, events: &[Event], out: &mut Printed) {
        let &[Event::Held { seat, points }] = events else { return };
        let (name, total) = (&scene.names[seat], scene.game.score(scene.state, seat));
        let held = if points == 0 {
            wording::hold_nothing(name, total)
        } else {
            wording::hold(name, points, unit(points), total)
        };
        out.say_wrapped(None, &held);
        print_scores(scene, out);
    }

    fn end(&self, scene: &Scene<Pigs>, out: &mut Printed) {
        if scene.game.settings().hold {
            out.end_line();
            print_standings(scene, &final_standings(), out);
        }
        print_winners(scene, out);
    }

    fn completions(&self, scene: &Scene<Pigs>) -> Vec<String> {
        let legal = MOVES.into_iter().filter(|&chosen| scene.game.check(scene.state, chosen).is_ok());
        legal.map(|chosen| wording::move_words(chosen)[1].text(scene.words())).collect()
    }

    fn help(&self, _scene: &Scene<Pigs>) -> Sentence {
        wording::move_help(wording::word_roll(), wording::word_hold())
    }
}
