//! Tiles on the board: the tiles, and those that a roll can cover.

use dicecup_rules::dialogue::wording::dice as counted_dice;
use dicecup_rules::dialogue::{Narrated, Scene};
use dicecup_rules::game::Game;
use dicecup_rules::text::joined;

use super::rules::{BoardKind, Move, State, TileSet, Tiles};
use crate::sketch::{Choice, Deed, Picture, ShownDie, Sketch, Sketched, Stepped, Tableau, Taken, Tone};

#[derive(Default)]
pub struct Sketcher {
    dice: Vec<ShownDie>,
    /// Dice that were in the air before the last step.
    in_the_air: u8,
    /// The tiles that were open before it.
    open: TileSet,
}

fn picture(game: &Tiles, state: &State, seat: usize, open: TileSet) -> Picture {
    let seats = if game.settings().board == BoardKind::Own { game.seat_count(state) } else { 0 };
    let boards = (0..seats).map(|at| if at == seat { open } else { state.board_of(at) }.index()).collect();
    Picture::Tiles { count: game.settings().tiles, open: open.index(), boards }
}

fn choice(game: &Tiles, state: &State, listed: Move) -> Choice {
    let choice = Choice { line: game.spell(state, listed), ..Choice::default() };
    match listed {
        Move::Roll(_) if game.move_count(state) == 1 => Choice { label: "roll".to_owned(), key: Some(' '), ..choice },
        Move::Roll(count) => Choice { label: counted_dice(count.into()), ..choice },
        Move::Cover(tiles) => {
            let points = Some(game.points(tiles).into());
            Choice { label: joined(tiles.iter(), "+"), points, target: tiles.index(), ..choice }
        }
    }
}

impl Sketched for Tiles {
    type Sketcher = Sketcher;

    fn sketch(sketcher: &mut Sketcher, step: &Stepped<Self>) -> Sketch {
        let (Scene { game, state, .. }, dice) = (&step.scene, &mut sketcher.dice);
        let (open, mut now) = (step.events.first().map_or(state.open(), |end| end.open), Tableau::default());
        match step.taken {
            Taken::Start => *dice = game.rolls().faces(state.roll()).iter().map(ShownDie::showing).collect(),
            // This one picks the starter.
            Taken::Roll(_) if sketcher.in_the_air == 0 => {}
            Taken::Roll(side) => {
                dice.push(ShownDie::showing(&side));
                now.is_throw = sketcher.in_the_air == 1;
            }
            Taken::Move { .. } if state.dice_to_roll() > 0 => dice.clear(),
            Taken::Move { seat, .. } => {
                let covered = joined(sketcher.open.without(open).iter(), "+");
                now.deeds.push(Deed { opening: "covered ", ..Deed::new(seat, ", ", covered, Tone::Plain) });
            }
        }
        let turn_end = step.events.first().map(|end| {
            let roll = joined(dice.iter().map(|die| &die.face), " ");
            now.deeds.push(if open.is_empty() {
                Deed::new(end.seat, " and ", "cleared the board!".to_owned(), Tone::Good)
            } else {
                Deed::new(end.seat, "; ", format!("rolled {roll}, and no tile fit"), Tone::Bad)
            });
            Tableau { dice: dice.clone(), picture: picture(game, state, end.seat, open), ..std::mem::take(&mut now) }
        });
        (sketcher.in_the_air, sketcher.open) = (state.dice_to_roll(), state.open());
        let prompt = match game.moves(state).next() {
            Some(Move::Cover(_)) => "Cover which?",
            Some(Move::Roll(_)) => {
                *dice = vec![ShownDie::default(); game.settings().dice as usize];
                if game.move_count(state) == 1 { "Roll the dice" } else { "Roll how many?" }
            }
            None => "",
        };
        Sketch {
            turn_end,
            now: Tableau { dice: dice.clone(), picture: picture(game, state, state.seat(), state.open()), ..now },
            is_worth_seeing: false,
            rounds: Some(game.settings().rounds),
            prompt: prompt.to_owned(),
            choices: game.moves(state).map(|listed| choice(game, state, listed)).collect(),
            ..Sketch::default()
        }
    }
}
