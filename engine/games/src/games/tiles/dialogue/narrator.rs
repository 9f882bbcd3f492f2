//! Tells one Game of Tiles.

use dicecup_rules::dialogue::typed::{numbers, repeated, trimmed};
use dicecup_rules::dialogue::wording::{all_of, any_of, final_standings, refusal};
use dicecup_rules::dialogue::{
    Drawing, Filling, Narrated, Narrator, Printed, Role, Scene, Sentence, player, print_standings, print_winners,
};
use dicecup_rules::game::{Game, Multiset, Need};

use super::wording;
use crate::games::tiles::rules::{MENU_SEATS, Move, Refusal, TileSet, Tiles, TurnEnd};

/// Remembers the order of the dice, which the rules forget.
#[derive(Clone)]
pub struct TilesNarrator {
    /// `None` until the starter is known.
    faces: Option<Vec<u8>>,
}

/// The moves for the roll on the table; none when the dice are still to be rolled.
fn covers<'a>(scene: &Scene<'a, Tiles>) -> &'a [TileSet] {
    scene.game.covers(scene.state.open(), scene.state.roll())
}

fn board(game: &Tiles, open: TileSet, choices: &[TileSet]) -> Filling {
    let mut board = Printed::with_capacity(game.rewording(), 7 * game.full_board().len(), game.full_board().len());
    for tile in game.full_board().iter() {
        board.pad(usize::from(tile > 1));
        if open.has(tile) {
            let role = if choices.iter().any(|tiles| tiles.has(tile)) { Role::Choice } else { Role::Open };
            board.say(Some(&role), &wording::open_tile(tile));
        } else {
            board.say(Some(&Role::Faint), &wording::covered_tile(tile));
        }
    }
    board.into()
}

fn print_round(game: &Tiles, round: u32, open: TileSet, out: &mut Printed) {
    out.say(None, &wording::round(round, board(game, open, &[])));
}

fn print_next_round(scene: &Scene<Tiles>, out: &mut Printed) {
    if scene.game.need(scene.state) != Need::Over {
        print_round(scene.game, scene.game.round(scene.state), scene.state.open(), out);
    }
}

fn print_turn_end(scene: &Scene<Tiles>, end: &TurnEnd, out: &mut Printed) {
    let name = player(&scene.names[end.seat]);
    if end.open.is_empty() {
        out.say(Some(&Role::Winner), &wording::cleared(name));
    } else {
        out.say(Some(&Role::Loss), &wording::turn_lost(name));
    }
    out.say(None, &wording::turn_score(end.round, end.points, scene.game.score(scene.state, end.seat)));
    out.mark(Role::Beat, "");
}

fn read_roll(scene: &Scene<Tiles>, line: &str) -> Result<Move, Sentence> {
    match (scene.game.dice_counts(scene.state.open()), numbers(line).as_deref()) {
        (&[count], _) if wording::word_roll().is_typed(scene.words(), line) => Ok(Move::Roll(count)),
        ([_], _) => Err(wording::not_roll()),
        (_, Some(&[count])) if scene.game.check(scene.state, Move::Roll(count)).is_ok() => Ok(Move::Roll(count)),
        _ => Err(wording::not_dice_count()),
    }
}

fn read_cover(scene: &Scene<Tiles>, line: &str) -> Result<Move, Sentence> {
    let numbers = numbers(line).ok_or_else(wording::not_a_number)?;
    if numbers.len() > 1 && !scene.game.covers_several() {
        return Err(wording::one_at_a_time());
    }
    let Some(tiles) = TileSet::of(numbers.iter().map(|&number| number.into())) else {
        let twice = repeated(&numbers).filter(|&tile| scene.game.full_board().has(tile));
        return Err(twice.map_or_else(wording::no_such_tile, wording::repeated_tile));
    };
    match scene.game.check(scene.state, Move::Cover(tiles)) {
        Ok(()) => Ok(Move::Cover(tiles)),
        Err(Refusal::NoSuchTile) => Err(wording::no_such_tile()),
        Err(Refusal::Covered(tile)) => Err(wording::already_covered(tile)),
        Err(Refusal::DoesNotFit | Refusal::NotNow | Refusal::DiceCount) => Err(wording::does_not_fit(tiles)),
    }
}

impl Narrator<Tiles> for TilesNarrator {
    fn begin(scene: &Scene<Tiles>, _events: &[TurnEnd], out: &mut Printed) -> Self {
        let needs_starter = matches!(scene.game.need(scene.state), Need::Roll { .. });
        match scene.names {
            [name] => out.say(None, &wording::welcome_one(name)),
            names if !needs_starter => out.say_wrapped(None, &wording::welcome_back(all_of(names))),
            names if names.len() <= MENU_SEATS => out.say(None, &wording::welcome(all_of(names))),
            names => out.say_wrapped(None, &wording::welcome(all_of(names))),
        }
        print_next_round(scene, out);
        let mut narrator = Self { faces: (!needs_starter).then(Vec::new) };
        // A given position may have dice on the table.
        if let Some((&last, others)) = scene.game.rolls().faces(scene.state.roll()).split_last() {
            narrator.faces = Some(others.to_vec());
            narrator.rolled(scene, last.into(), &[], out);
        }
        narrator
    }

    fn rolled(&mut self, scene: &Scene<Tiles>, side: u32, events: &[TurnEnd], out: &mut Printed) {
        let Some(faces) = &mut self.faces else {
            self.faces = Some(Vec::new());
            return;
        };
        faces.push(side as u8);
        if matches!(scene.game.need(scene.state), Need::Roll { .. }) {
            return;
        }
        let faces = std::mem::take(faces);
        let roll = wording::roll(&faces);
        let drawing =
            Drawing { caption: wording::sum(faces.iter().sum::<u8>()).text(scene.words()), faces, numbered: false };
        out.say_dice(drawing, &roll);
        if let [end] = events {
            out.say(None, &wording::board(board(scene.game, end.open, &[])));
            print_turn_end(scene, end, out);
            print_next_round(scene, out);
        } else {
            out.say(None, &wording::board(board(scene.game, scene.state.open(), covers(scene))));
            if !scene.game.moves_are_standard() {
                out.say(None, &wording::can_cover(wording::covers(covers(scene))));
            }
        }
    }

    fn prompt(&self, scene: &Scene<Tiles>, out: &mut Printed) {
        let name = player(&scene.names[scene.state.seat()]);
        let prompt = match (scene.state.roll(), scene.game.dice_counts(scene.state.open())) {
            (Multiset::EMPTY, [_]) => {
                wording::ask_roll(name, wording::word_roll(), wording::roll_in_capitals(scene.words()))
            }
            (Multiset::EMPTY, counts) => wording::ask_dice_count(name, any_of(counts)),
            _ if scene.game.covers_several() => wording::ask_tiles(name),
            _ => wording::ask_tile(name),
        };
        out.say(None, &prompt);
    }

    fn read(&self, scene: &Scene<Tiles>, line: &str) -> Result<Move, Sentence> {
        let read = if scene.state.roll() == Multiset::EMPTY { read_roll } else { read_cover };
        read(scene, trimmed(line)).map_err(|reason| refusal(reason, self.help(scene)))
    }

    fn played(&mut self, scene: &Scene<Tiles>, _line: &str, events: &[TurnEnd], out: &mut Printed) {
        if let [end] = events {
            print_round(scene.game, end.round, end.open, out);
            print_turn_end(scene, end, out);
        }
        if matches!(scene.game.need(scene.state), Need::Move { .. }) {
            print_next_round(scene, out);
        }
    }

    fn end(&self, scene: &Scene<Tiles>, out: &mut Printed) {
        match scene.game.round(scene.state) {
            1 => out.say(None, &wording::game_over_one_round()),
            rounds => out.say(None, &wording::game_over(rounds)),
        }
        print_standings(scene, &final_standings(), out);
        match (scene.game.winners(scene.state).next(), scene.state.open().len()) {
            (Some(_), _) => print_winners(scene, out),
            (None, 1) => out.say(Some(&Role::Loss), &wording::loss_one_tile(&scene.names[0])),
            (None, open) => out.say(Some(&Role::Loss), &wording::loss(&scene.names[0], open)),
        }
    }

    fn help(&self, scene: &Scene<Tiles>) -> Sentence {
        match (scene.state.roll(), scene.game.dice_counts(scene.state.open())) {
            (Multiset::EMPTY, [_]) => {
                wording::roll_help(wording::word_roll(), wording::roll_in_capitals(scene.words()))
            }
            (Multiset::EMPTY, counts) => wording::choice_help(any_of(counts)),
            _ => wording::cover_help(covers(scene)),
        }
    }
}
