//! Tells one Game of Tiles.

use super::wording;
use crate::dialogue::standings::{print_standings, print_winners};
use crate::dialogue::typed::{numbers, repeated, trimmed};
use crate::dialogue::wording::FINAL_STANDINGS;
use crate::dialogue::{Drawing, Narrator, Printed, Role, Scene, Spoken};
use crate::rules::tiles::{Event, Move, Refusal, TileSet, Tiles, TurnEnd};
use crate::rules::{Game, Multiset, Need};

/// Remembers the order of the dice, which the rules forget.
pub struct TilesNarrator {
    /// `None` until the starter is known.
    faces: Option<Vec<u8>>,
}

/// The moves for the roll on the table; none when the dice are still to be rolled.
fn covers<'a>(scene: &Scene<'a, Tiles>) -> &'a [TileSet] {
    scene.game.covers(scene.state.open(), scene.state.roll())
}

fn print_board(game: &Tiles, open: TileSet, choices: &[TileSet], out: &mut Printed) {
    for tile in game.full_board().iter() {
        out.push(" ");
        if open.has(tile) {
            let role = if choices.iter().any(|tiles| tiles.has(tile)) { Role::Choice } else { Role::Open };
            out.mark(role, format_args!("[ {tile} ]"));
        } else {
            out.mark(Role::Faint, "[ X ]");
        }
    }
    out.end_line();
}

fn print_round(game: &Tiles, round: u32, open: TileSet, out: &mut Printed) {
    write!(out, "Round {round}:");
    print_board(game, open, &[], out);
}

fn print_next_round(scene: &Scene<Tiles>, out: &mut Printed) {
    if scene.game.need(scene.state) != Need::Over {
        print_round(scene.game, scene.game.round(scene.state), scene.state.open(), out);
    }
}

fn print_turn_end(scene: &Scene<Tiles>, end: &TurnEnd, out: &mut Printed) {
    out.mark(Role::Player, &scene.names[end.seat]);
    if end.open.is_empty() {
        out.mark_line(Role::Winner, wording::CLEARED);
    } else {
        out.mark_line(Role::Loss, wording::TURN_LOST);
    }
    writeln!(out, "{}", wording::turn_score(end, scene.game.score(scene.state, end.seat)));
    out.mark(Role::Beat, "");
}

fn read_roll(scene: &Scene<Tiles>, line: &str) -> Result<Move, String> {
    match (scene.game.dice_counts(scene.state.open()), numbers(line).as_deref()) {
        (&[count], _) if line.eq_ignore_ascii_case(wording::ROLL) => Ok(Move::Roll(count)),
        ([_], _) => Err(wording::NOT_ROLL.to_owned()),
        (_, Some(&[count])) if scene.game.check(scene.state, Move::Roll(count)).is_ok() => Ok(Move::Roll(count)),
        _ => Err(wording::NOT_DICE_COUNT.to_owned()),
    }
}

fn read_cover(scene: &Scene<Tiles>, line: &str) -> Result<Move, String> {
    let numbers = numbers(line).ok_or(wording::NOT_A_NUMBER)?;
    if numbers.len() > 1 && !scene.game.covers_several() {
        return Err(wording::ONE_AT_A_TIME.to_owned());
    }
    let Some(tiles) = TileSet::of(numbers.iter().map(|&number| number.into())) else {
        let twice = repeated(&numbers).filter(|&tile| scene.game.full_board().has(tile));
        return Err(twice.map_or_else(|| wording::NO_SUCH_TILE.to_owned(), wording::repeated));
    };
    match scene.game.check(scene.state, Move::Cover(tiles)) {
        Ok(()) => Ok(Move::Cover(tiles)),
        Err(Refusal::NoSuchTile) => Err(wording::NO_SUCH_TILE.to_owned()),
        Err(Refusal::Covered(tile)) => Err(wording::already_covered(tile)),
        Err(Refusal::DoesNotFit | Refusal::NotNow | Refusal::DiceCount) => Err(wording::does_not_fit(tiles)),
    }
}

impl Narrator<Tiles> for TilesNarrator {
    fn begin(scene: &Scene<Tiles>, out: &mut Printed) -> Self {
        writeln!(out, "{}", wording::welcome(scene.names));
        print_next_round(scene, out);
        let needs_starter = matches!(scene.game.need(scene.state), Need::Roll { .. });
        Self { faces: (!needs_starter).then(Vec::new) }
    }

    fn rolled(&mut self, scene: &Scene<Tiles>, side: u32, event: Event, out: &mut Printed) {
        let Some(faces) = &mut self.faces else {
            self.faces = Some(Vec::new());
            return;
        };
        faces.push(side as u8);
        if matches!(scene.game.need(scene.state), Need::Roll { .. }) {
            return;
        }
        let faces = std::mem::take(faces);
        let text = wording::roll(&faces);
        let drawing = Drawing { caption: wording::sum(&faces), faces, numbered: false };
        out.mark_line(Role::Dice(drawing.into()), text);
        out.push("Tiles:");
        if let Event::TurnEnded(end) = event {
            print_board(scene.game, end.open, &[], out);
            print_turn_end(scene, &end, out);
            print_next_round(scene, out);
        } else {
            print_board(scene.game, scene.state.open(), covers(scene), out);
            if !scene.game.moves_are_standard() {
                writeln!(out, "{}", wording::can_cover(covers(scene)));
            }
        }
    }

    fn prompt(&self, scene: &Scene<Tiles>, out: &mut Printed) {
        out.mark(Role::Player, &scene.names[scene.state.seat()]);
        match (scene.state.roll(), scene.game.dice_counts(scene.state.open())) {
            (Multiset::EMPTY, [_]) => out.push(wording::ASK_ROLL),
            (Multiset::EMPTY, counts) => out.push(&wording::ask_dice_count(counts)),
            _ if scene.game.covers_several() => out.push(wording::ASK_TILES),
            _ => out.push(wording::ASK_TILE),
        }
    }

    fn read(&self, scene: &Scene<Tiles>, line: &str) -> Result<Move, String> {
        let read = if scene.state.roll() == Multiset::EMPTY { read_roll } else { read_cover };
        read(scene, trimmed(line)).map_err(|reason| format!("{reason} {}", self.help(scene)))
    }

    fn played(&mut self, scene: &Scene<Tiles>, _line: &str, event: Event, out: &mut Printed) {
        if let Event::TurnEnded(end) = event {
            print_round(scene.game, end.round, end.open, out);
            print_turn_end(scene, &end, out);
        }
        if matches!(scene.game.need(scene.state), Need::Move { .. }) {
            print_next_round(scene, out);
        }
    }

    fn end(&self, scene: &Scene<Tiles>, out: &mut Printed) {
        writeln!(out, "{}", wording::game_over(scene.game.round(scene.state)));
        print_standings(scene, FINAL_STANDINGS, out);
        if scene.game.winning_score(scene.state).is_none() {
            out.mark_line(Role::Loss, wording::lone_loss(&scene.names[0], scene.state.open()));
        }
        print_winners(scene, out);
    }

    fn completions(&self, scene: &Scene<Tiles>) -> Vec<String> {
        scene.game.moves(scene.state).map(|chosen| scene.game.spell(scene.state, chosen)).collect()
    }

    fn help(&self, scene: &Scene<Tiles>) -> String {
        if scene.state.roll() == Multiset::EMPTY {
            wording::enter_roll(scene.game.dice_counts(scene.state.open()))
        } else {
            wording::enter_cover(covers(scene))
        }
    }
}
