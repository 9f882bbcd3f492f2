//! Tells one own game.

use unicode_width::UnicodeWidthStr;

use dicecup_rules::dialogue::typed::trimmed;
use dicecup_rules::dialogue::wording::{all_of, final_standings};
use dicecup_rules::dialogue::{
    Drawing, Narrator, Printed, Role, Scene, Sentence, WIDTH, player, print_heading, print_standings, print_winners,
    wrapped,
};
use dicecup_rules::game::{Datum, Game, Seats, best_scorers, winning_sides};
use dicecup_rules::text::{fitted, joined, printable, printable_lines};

use super::{options, wording};
use crate::games::own::effect::Question;
use crate::games::own::event::Event;
use crate::games::own::names::with_names;
use crate::games::own::rules::OwnGame;
use crate::games::own::template::Filled;
use crate::games::own::throw::{Die, Throw};

/// Columns of a name that opens a heading or a prompt.
const NAME_WIDTH: usize = 40;
/// The most dice that a terminal draws, and the room beside them.
const DRAWN_DICE: usize = 6;
const CAPTION_WIDTH: usize = 18;

#[derive(Clone)]
pub struct OwnNarrator;

pub fn text_of(scene: &Scene<OwnGame>, filled: &Filled) -> String {
    joined(filled.parts.iter().map(|part| with_names(part, scene.names)), &scene.names[filled.seat])
}

/// A prompt that says whom it asks, and ends like a question.
fn question_of(scene: &Scene<OwnGame>, prompt: &Filled) -> String {
    let text = text_of(scene, prompt);
    let text = format!("{}{}", text.trim(), if text.trim_end().ends_with(char::is_alphanumeric) { ":" } else { "" });
    if prompt.parts.len() > 1 {
        text
    } else {
        wording::question(fitted(&scene.names[prompt.seat], NAME_WIDTH), text).text(scene.words())
    }
}

/// Words stand apart by commas. Where the dice are not all alike, each face follows its die.
fn list_faces(throw: &Throw, faces: &Datum) -> String {
    let faces = faces.items();
    let listed = match throw {
        Throw::Roll { dice, are_alike: false } => {
            let with_die = |(die, face): (&Die, &Datum)| match die {
                Die::Numbered(sides) => format!("{} (d{sides})", face.typed()),
                Die::Named(die) => format!("{} {}", die.name, face.typed()),
            };
            joined(dice.iter().zip(faces).map(with_die), ", ")
        }
        _ => joined(
            faces.iter().map(Datum::typed),
            if faces.iter().all(|face| face.as_number().is_some()) { " " } else { ", " },
        ),
    };
    printable(&listed).into_owned()
}

fn tell_throw(name: &str, throw: &Throw, faces: &Datum, out: &mut Printed) {
    let Throw::Roll { dice, are_alike } = throw else {
        return out.say_wrapped(None, &wording::draw(name, list_faces(throw, faces)));
    };
    let roll = wording::roll(name, list_faces(throw, faces));
    let pips: Option<Vec<u8>> = faces.items().iter().map(|face| u8::try_from(face.as_number()?).ok()).collect();
    out.mark(Role::Beat, "");
    match pips.filter(|_| *are_alike && dice.len() <= DRAWN_DICE) {
        Some(faces) => {
            let caption = wording::rolled_by(fitted(name, CAPTION_WIDTH)).text(out.words());
            out.say_dice(Drawing { faces, caption, numbered: false }, &roll);
        }
        None => out.say_wrapped(None, &roll),
    }
}

fn tell_only_option(scene: &Scene<OwnGame>, prompt: &Filled, question: &Question, out: &mut Printed) {
    let option = options::with_points(&question.options[0], scene.words());
    out.say_wrapped(None, &wording::only_option(question_of(scene, prompt), option));
}

fn filled_prompt(scene: &Scene<OwnGame>, question: &Question) -> Filled {
    question.prompt.fill(scene.game.blueprint(), &scene.state.slots, scene.game.seat_to_move(scene.state))
}

fn tell(scene: &Scene<OwnGame>, events: &[Event], out: &mut Printed) {
    let sees_all = scene.audience == Seats::ALL;
    for event in events {
        match event {
            Event::TurnBegan { seat, round, scores } => {
                let name = player(&fitted(&scene.names[*seat], NAME_WIDTH));
                let title = match scene.game.blueprint().rounds {
                    Some(rounds) => wording::turn_start_of(*round, rounds, name),
                    None => wording::turn_start(*round, name),
                };
                print_heading(&title, out);
                let scores = scene.names.iter().zip(scores).map(|(name, score)| format!("{name} {score}"));
                out.say_wrapped(None, &wording::scores(joined(scores, ", ")));
            }
            Event::Landed { seat, throw, faces, viewers } if viewers.meets(scene.audience) || sees_all => {
                tell_throw(&scene.names[*seat], throw, faces, out);
            }
            Event::Landed { seat, throw: Throw::Roll { .. }, .. } => {
                out.say_wrapped(None, &wording::roll_unseen(&scene.names[*seat]));
            }
            Event::Landed { seat, .. } => out.say_wrapped(None, &wording::draw_unseen(&scene.names[*seat])),
            Event::Said(_, viewers) | Event::Board(_, viewers) if !viewers.meets(scene.audience) => {}
            Event::Said(line, viewers) => {
                let (text, name) = (text_of(scene, line), &scene.names[line.seat]);
                let (text, is_for_all) = (text.trim_end_matches('\n'), scene.audience.without(*viewers) == Seats::NONE);
                out.say_wrapped(
                    Some(&Role::Heading),
                    &if is_for_all { wording::line(text) } else { wording::told(name, text) },
                );
            }
            // They have seen the question, and its answer.
            Event::Chose { seat, .. } if scene.audience.has(*seat) => {}
            Event::Chose { seat, value, viewers } if viewers.meets(scene.audience) => {
                out.say_wrapped(None, &wording::choice(&scene.names[*seat], value.typed()));
            }
            Event::Chose { seat, .. } => out.say_wrapped(None, &wording::choice_unseen(&scene.names[*seat])),
            Event::Revealed { seat, value } => {
                out.say_wrapped(None, &wording::choice_shown(&scene.names[*seat], value.typed()));
            }
            Event::OnlyOption { prompt, question } => tell_only_option(scene, prompt, question, out),
            Event::Board(board, _) if board.trim().is_empty() => {}
            Event::Board(board, _) => {
                out.say_wrapped(None, &wording::line(with_names(&printable_lines(board.trim_end()), scene.names)));
            }
        }
    }
}

impl Narrator<OwnGame> for OwnNarrator {
    fn begin(scene: &Scene<OwnGame>, events: &[Event], out: &mut Printed) -> Self {
        out.say_wrapped(None, &wording::welcome(all_of(scene.names)));
        tell(scene, events, out);
        Self
    }

    fn rolled(&mut self, scene: &Scene<OwnGame>, _side: u32, events: &[Event], out: &mut Printed) {
        tell(scene, events, out);
    }

    fn prompt(&self, scene: &Scene<OwnGame>, out: &mut Printed) {
        let Some(question) = scene.state.question() else { return };
        options::print(&question.options, scene.names, out);
        let text = question_of(scene, &filled_prompt(scene, question));
        let lines = wrapped(text.trim_end(), WIDTH);
        let widest_answer = question.options.iter().map(|option| option.value().typed().width()).max().unwrap_or(0);
        out.push(&lines.join("\n"));
        if lines.last().is_some_and(|line| line.width() + 1 + widest_answer > WIDTH) {
            out.end_line();
            out.say(None, &wording::answer());
        } else {
            out.push(" ");
        }
    }

    fn tell_only_move(&self, scene: &Scene<OwnGame>, out: &mut Printed) {
        if let Some(question) = scene.state.question() {
            tell_only_option(scene, &filled_prompt(scene, question), question, out);
        }
    }

    fn read(&self, scene: &Scene<OwnGame>, line: &str) -> Result<usize, Sentence> {
        scene.state.question().and_then(|question| question.read(trimmed(line))).ok_or_else(wording::not_an_option)
    }

    fn played(&mut self, scene: &Scene<OwnGame>, _line: &str, events: &[Event], out: &mut Printed) {
        tell(scene, events, out);
    }

    fn end(&self, scene: &Scene<OwnGame>, out: &mut Printed) {
        let Scene { game, state, names, .. } = *scene;
        out.end_line();
        print_standings(scene, &final_standings(), out);
        let winners: Vec<&String> = game.winners(state).map(|seat| &names[seat]).collect();
        let is_by_score =
            game.winners(state).eq(best_scorers(game, state)) && game.scores(state).any(|score| score != 0);
        match winners[..] {
            [] if names.len() > 1 => out.say_wrapped(Some(&Role::Loss), &wording::no_win()),
            [] => out.say_wrapped(Some(&Role::Loss), &wording::loss(&names[0])),
            [_, _, ..] if winning_sides(game.winners(state), game.teams()) == 1 => {
                out.say_wrapped(Some(&Role::Winner), &wording::team_win(all_of(winners)));
            }
            _ if is_by_score => print_winners(scene, out),
            [name] => out.say_wrapped(Some(&Role::Winner), &wording::win_outright(name)),
            _ => out.say_wrapped(Some(&Role::Winner), &wording::tie_outright(all_of(winners))),
        }
    }

    fn help(&self, scene: &Scene<OwnGame>) -> Sentence {
        if scene.game.blueprint().is_ordered { wording::ordered_option_help() } else { wording::option_help() }
    }
}
