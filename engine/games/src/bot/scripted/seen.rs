//! A position as a bot's script sees it. All that depends on the type of the game is here, so the rest is built once.

use std::borrow::Cow;
use std::rc::Rc;
use std::sync::Arc;

use rhai::Dynamic;

use dicecup_rules::dice::ChaCha;
use dicecup_rules::game::{Action, Datum, Need, Playouts, play_randomly_after};
use dicecup_script::{Native, Sandbox};

use super::outcomes::outcomes;
use crate::fields::{Described, MethodCall, Property, legal, meant, summary};

/// The properties that say how far a position has come. A game's own field of such a name wins.
#[derive(Clone, Copy)]
pub enum Stage {
    Need,
    Mover,
    Win,
}

pub const STAGES: [(&str, Stage); 3] = [("need", Stage::Need), ("mover", Stage::Mover), ("win", Stage::Win)];

/// A position, from the bot's seat. Properties and methods are places in its [`Seeing`], and moves places in its list.
pub trait Seen {
    fn read(&self, property: usize) -> Datum;
    fn call(&self, method: usize, arguments: &[Dynamic]) -> Native<i64>;
    fn move_count(&self) -> usize;
    fn action(&self, listed: usize) -> Action;
    fn kind(&self, listed: usize) -> &'static str;
    fn points(&self, listed: usize) -> i64;
    /// What a move scores, which is 0 if it is not legal.
    fn points_of(&self, action: &Action) -> i64;
    /// The listed form of a legal move that has been written in another way.
    fn listed_form(&self, action: &Action) -> Option<Action>;
    /// Plays random games after a move. Each costs an operation, and one more for each seat, die and decision.
    fn playouts(&self, first: &Action, count: i64, generator: &mut ChaCha, sandbox: &Sandbox) -> Native<Playouts>;
    /// The position after a move.
    fn after(&self, chosen: &Action, sandbox: &Sandbox) -> Native<Rc<dyn Seen>>;
    /// Those that the roll which is due can lead to, with their chances.
    fn outcomes(&self, sandbox: &Sandbox) -> Native<Vec<(Rc<dyn Seen>, f64)>>;
    fn stage(&self, property: Stage) -> Dynamic;
    fn summary(&self) -> String;
    /// A copy that a script may store.
    fn keep(&self) -> Rc<dyn Seen>;
}

/// A game, with what bots can ask of its positions.
pub struct Seeing<G: Described> {
    pub game: Arc<G>,
    pub properties: Vec<Property<G>>,
    pub methods: Vec<MethodCall<G>>,
}

impl<G: Described> Seeing<G> {
    /// A position, from the seat that must move.
    #[inline]
    pub fn at<'a>(self: &'a Rc<Self>, state: &'a G::State) -> SeenState<'a, G> {
        SeenState { seeing: Cow::Borrowed(self), state: Cow::Borrowed(state), seat: self.game.seat_to_move(state) }
    }
}

pub struct SeenState<'a, G: Described> {
    seeing: Cow<'a, Rc<Seeing<G>>>,
    state: Cow<'a, G::State>,
    seat: usize,
}

impl<G: Described> SeenState<'_, G> {
    #[inline]
    fn parts(&self) -> (&G, &G::State) {
        (&self.seeing.game, &self.state)
    }

    /// Refuses a function that would show what the bot may not see.
    fn refuse_peeking(&self, function: &str) -> Native<()> {
        if self.seeing.game.has_secrets() {
            return Err(format!("`{function}` would peek, so a game with secrets refuses it").into());
        }
        Ok(())
    }

    /// Another position, from the same seat.
    fn with(&self, state: G::State) -> Rc<dyn Seen> {
        Rc::new(SeenState::<G> {
            seeing: Cow::Owned(Rc::clone(&self.seeing)),
            state: Cow::Owned(state),
            seat: self.seat,
        })
    }
}

impl<G: Described> Seen for SeenState<'_, G> {
    #[inline]
    fn read(&self, property: usize) -> Datum {
        self.seeing.properties[property].read(&self.seeing.game, &self.state, self.seat)
    }

    fn call(&self, method: usize, arguments: &[Dynamic]) -> Native<i64> {
        self.seeing.methods[method](&self.seeing.game, &self.state, self.seat, arguments)
    }

    fn move_count(&self) -> usize {
        self.seeing.game.move_count(&self.state)
    }

    fn action(&self, listed: usize) -> Action {
        let (game, state) = self.parts();
        game.action(state, game.nth_move(state, listed))
    }

    fn kind(&self, listed: usize) -> &'static str {
        let (game, state) = self.parts();
        game.kind(state, game.nth_move(state, listed)).name
    }

    fn points(&self, listed: usize) -> i64 {
        let (game, state) = self.parts();
        game.move_points(state, game.nth_move(state, listed))
    }

    fn points_of(&self, action: &Action) -> i64 {
        let (game, state) = self.parts();
        meant(game, state, action).map_or(0, |meant| game.move_points(state, meant))
    }

    fn listed_form(&self, action: &Action) -> Option<Action> {
        let (game, state) = G::ACTIONS_VARY.then(|| self.parts())?;
        Some(game.action(state, meant(game, state, action).ok()?)).filter(|listed| listed != action)
    }

    fn playouts(&self, first: &Action, count: i64, generator: &mut ChaCha, sandbox: &Sandbox) -> Native<Playouts> {
        self.refuse_peeking("playouts")?;
        if count < 1 {
            return Err(format!("`playouts` needs at least one game, not {count}").into());
        }
        let (game, state) = self.parts();
        let (first, mut playouts) = (legal(game, state, first)?, Playouts::default());
        for _ in 0..count {
            // The steps of an own game have budgets of their own, but their time is the bot's.
            let counts =
                sandbox.paying_for(|| play_randomly_after(game, state, (first, self.seat), generator, &mut playouts));
            let counts = counts.map_err(|error| format!("a playout failed: {error}"))?;
            sandbox.charge(1 + game.seat_count(state) + (counts.rolls + counts.decisions) as usize)?;
        }
        Ok(playouts)
    }

    fn after(&self, chosen: &Action, sandbox: &Sandbox) -> Native<Rc<dyn Seen>> {
        self.refuse_peeking("after")?;
        let (game, state) = self.parts();
        if game.move_count(state) == 0 {
            return Err(
                "`after` needs a position whose `need` is \"move\"; where it is \"roll\", use `outcomes()`".into()
            );
        }
        let (chosen, mut after) = (legal(game, state, chosen)?, state.clone());
        sandbox.charge(1 + game.seat_count(state))?;
        let played = sandbox.paying_for(|| game.play(&mut after, chosen, &mut ()));
        played.map_err(|error| format!("the move failed: {}", error.into()))?;
        Ok(self.with(after))
    }

    fn outcomes(&self, sandbox: &Sandbox) -> Native<Vec<(Rc<dyn Seen>, f64)>> {
        self.refuse_peeking("outcomes")?;
        let (game, state) = self.parts();
        if !matches!(game.need(state), Need::Roll { .. }) {
            return Err(
                "`outcomes` needs a position whose `need` is \"roll\"; where it is \"move\", use `after(move)`".into(),
            );
        }
        let results = sandbox.paying_for(|| outcomes(game, state, |operations| sandbox.charge(operations)))?;
        Ok(results.into_iter().map(|(after, chance)| (self.with(after), chance)).collect())
    }

    fn stage(&self, property: Stage) -> Dynamic {
        let (game, state) = self.parts();
        match (property, game.need(state)) {
            (Stage::Need, Need::Roll { .. }) => "roll".into(),
            (Stage::Need, Need::Move { .. }) => "move".into(),
            (Stage::Need, Need::Over) => "over".into(),
            (Stage::Mover, _) => (game.seat_to_move(state) as i64).into(),
            (Stage::Win, Need::Over) => game.win_share(state, self.seat).into(),
            (Stage::Win, _) => Dynamic::UNIT,
        }
    }

    fn summary(&self) -> String {
        summary(&*self.seeing.game, &self.state)
    }

    fn keep(&self) -> Rc<dyn Seen> {
        self.with(G::State::clone(&self.state))
    }
}
