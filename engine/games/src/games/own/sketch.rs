//! An own game on the board: its `screen` or `board`, its dice and its options, as one audience may see them.

use std::collections::VecDeque;
use std::sync::Arc;

use dicecup_rules::dialogue::Scene;
use dicecup_rules::game::{Datum, Game, Need, PlayError, Seats};
use dicecup_rules::text::{joined, printable_lines};
use dicecup_script::BOARD;

use super::dialogue::text_of;
use super::effect;
use super::event::Event;
use super::names::with_names;
use super::paint::{is_mark, lines_of};
use super::rules::OwnGame;
use super::state::State;
use super::throw::{Die, Throw};
use crate::sketch::{Choice, Deed, Line, Picture, ShownDie, Sketch, Sketched, Stepped, Tableau, Taken, Tone};

/// The lines of a log that a tableau has.
const LOG_LINES: usize = 12;

#[derive(Default)]
pub struct Sketcher {
    /// What the script drew last, and who may see it.
    board: (Arc<str>, Option<Arc<[Line]>>, Seats),
    /// Each throw that is the last which some seats have seen.
    throws: Vec<(Vec<ShownDie>, Seats)>,
    /// In a game with secrets, what each seat has seen, then what an audience of all has, and last what everybody knows.
    logs: Vec<VecDeque<(usize, Arc<str>)>>,
}

fn one_line(text: &str) -> String {
    joined(text.split_whitespace(), " ")
}

/// Each has its name where the game's dice differ.
fn shown_dice(game: &OwnGame, throw: &Throw, faces: &Datum) -> Vec<ShownDie> {
    let die = |(at, face): (usize, &Datum)| {
        let plain = ShownDie::showing(&face.typed());
        let Throw::Roll { dice, are_alike } = throw else { return plain };
        match &dice[at] {
            Die::Numbered(_) if *are_alike => plain,
            Die::Numbered(sides) => ShownDie { kind: format!("d{sides}"), ..plain },
            Die::Named(die) => ShownDie {
                kind: if !are_alike || game.blueprint().dice.len() > 1 { die.name.clone() } else { String::new() },
                symbol: die.symbols.iter().find(|(known, _)| known == face).map(|(_, symbol)| symbol.clone()),
                paint: die.paint,
                ..plain
            },
        }
    };
    faces.items().iter().enumerate().map(die).collect()
}

fn is_seen(viewers: Seats, audience: Seats) -> bool {
    audience == Seats::ALL || viewers.meets(audience)
}

impl Sketcher {
    /// Adds a line to each seat's log: `seen` for the viewers, and else any `unseen`.
    fn log(&mut self, seats: usize, (seat, viewers): (usize, Seats), seen: &str, unseen: Option<&str>) {
        self.logs.resize(seats + 2, VecDeque::new());
        for (at, log) in self.logs.iter_mut().enumerate() {
            log.extend(
                (at == seats || if at < seats { viewers.has(at) } else { viewers == Seats::ALL })
                    .then_some(seen)
                    .or(unseen)
                    .map(|text| (seat, one_line(text).into())),
            );
            log.drain(..log.len().saturating_sub(LOG_LINES));
        }
    }

    /// The table after these events, which follow these deeds.
    fn after(&mut self, scene: &Scene<OwnGame>, mut deeds: Vec<Deed>, events: &[Event]) -> Tableau {
        let (&Scene { game, names, audience, .. }, mut is_throw) = (scene, false);
        let mut tell = |this: &mut Self, seat: usize, viewers: Seats, seen: &str, unseen: Option<&str>| {
            if !game.has_secrets() {
                return deeds.push(Deed::new(seat, " · ", one_line(seen), Tone::Plain));
            }
            // A script's own text says whose it is.
            let whole =
                |text: &str| if unseen.is_some() { format!("{} {text}.", names[seat]) } else { text.to_owned() };
            this.log(names.len(), (seat, viewers), &whole(seen), unseen.map(whole).as_deref());
        };
        for event in events {
            match event {
                Event::TurnBegan { .. } => self.throws.retain(|(_, viewers)| *viewers != Seats::ALL),
                Event::Landed { seat, throw, faces, viewers } => {
                    let (dice, verb) = (
                        shown_dice(game, throw, faces),
                        if matches!(throw, Throw::Draw { .. }) { "drew" } else { "rolled" },
                    );
                    let seen = format!("{verb} {}", joined(dice.iter().map(|die| &die.face), " "));
                    tell(self, *seat, *viewers, &seen, Some(&format!("{verb} in secret")));
                    self.throws.iter_mut().for_each(|(_, earlier)| *earlier = earlier.without(*viewers));
                    self.throws.retain(|(_, earlier)| (0..names.len()).any(|seat| earlier.has(seat)));
                    self.throws.push((dice, *viewers));
                    is_throw |= is_seen(*viewers, audience);
                }
                Event::Said(line, viewers) => tell(self, line.seat, *viewers, &text_of(scene, line), None),
                Event::OnlyOption { prompt, question } => {
                    tell(self, prompt.seat, Seats::ALL, &format!("took {}", question.options[0].value().typed()), None);
                }
                Event::Chose { seat, value, viewers } => {
                    tell(self, *seat, *viewers, &format!("chose {}", value.typed()), Some("chose in secret"));
                }
                Event::Revealed { seat, value } => {
                    tell(self, *seat, Seats::ALL, &format!("shows {}", value.typed()), Some(""));
                }
                Event::Board(board, viewers) if is_seen(*viewers, audience) => {
                    let painted = board.contains(is_mark).then(|| lines_of(board, names).into());
                    self.board = (printable_lines(with_names(board, names).trim_end()).into(), painted, *viewers);
                }
                Event::Board(..) => {}
            }
        }
        let (board, painted, _) =
            Some(self.board.clone()).filter(|board| is_seen(board.2, audience)).unwrap_or_default();
        let dice = self.throws.iter().rfind(|(_, viewers)| is_seen(*viewers, audience)).map(|(dice, _)| dice.clone());
        let own = if audience == Seats::ALL {
            names.len()
        } else {
            (0..names.len()).position(|seat| audience.has(seat)).unwrap_or(0)
        };
        let log_at = |at: usize| self.logs.get(at).into_iter().flatten().cloned().collect();
        let (log, public_log) = (game.has_secrets().then(|| log_at(own)), log_at(names.len() + 1));
        Tableau {
            deeds,
            dice: dice.unwrap_or_default(),
            is_throw,
            picture: Picture::Script(board),
            painted,
            log,
            public_log,
        }
    }
}

impl Sketched for OwnGame {
    type Sketcher = Sketcher;

    fn screen(&self, state: &State, seat: usize, names: &[String], size: [usize; 2]) -> Result<Vec<Line>, PlayError> {
        Ok(lines_of(&self.steps.interpreter.screen(self.onlooker(state, seat), size)?, names))
    }

    fn sketch(sketcher: &mut Sketcher, Stepped { scene, taken, events, .. }: &Stepped<Self>) -> Sketch {
        let Scene { game, state, names, audience } = *scene;
        let mut deeds = match taken {
            Taken::Move { seat, line } if !game.has_secrets() => {
                vec![Deed::new(*seat, " · ", one_line(&format!("chose {line}")), Tone::Plain)]
            }
            _ => Vec::new(),
        };
        let next_turn = events.iter().position(|event| matches!(event, Event::TurnBegan { .. }));
        let end = next_turn.or((game.need(state) == Need::Over).then_some(events.len()));
        let end = end.filter(|_| !matches!(taken, Taken::Start));
        let turn_end = end.map(|end| sketcher.after(scene, std::mem::take(&mut deeds), &events[..end]));
        let now = sketcher.after(scene, deeds, &events[end.unwrap_or(0)..]);
        let choice = |option: &effect::Choice| Choice {
            line: option.value().typed(),
            label: option.value().typed(),
            note: with_names(option.label.as_deref().unwrap_or_default(), names),
            points: option.points,
            ..Choice::default()
        };
        let (blueprint, asked) = (game.blueprint(), game.seat_to_move(state));
        let question = state.question().filter(|_| !game.has_secrets() || audience.has(asked));
        let prompt = question.map(|it| text_of(scene, &it.prompt.fill(blueprint, &state.slots, asked)));
        Sketch {
            turn_end,
            is_worth_seeing: now.is_throw,
            now,
            rounds: blueprint.rounds,
            prompt: one_line(&prompt.unwrap_or_default()),
            choices: question.iter().flat_map(|question| &question.options).map(choice).collect(),
            has_screen: blueprint.screen.is_some(),
            is_drawn: blueprint.screen.or(blueprint.function(BOARD.0, BOARD.1)).is_some(),
        }
    }
}
