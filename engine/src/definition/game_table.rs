//! The one implementation of a [`Table`].

use std::cell::{RefCell, RefMut};
use std::collections::HashMap;
use std::sync::Arc;

use super::{Judgement, Parts, Playable, Table, Unplayed};
use crate::bot::position::{GivenPosition, PositionError, place};
use crate::bot::{Bot, BotError, Lineage, Recipe, Stepper};
use crate::dialogue::wording::{not_a_face, refusal, too_many_faces};
use crate::dialogue::{Awaited, InForce, Narrator, Printed, Role, Scene, Sentence};
use crate::dice::ChaCha;
use crate::game::{Need, Outcome, PlayError, Playouts, play_randomly_after};
use crate::solve::{Adviser, Objective, SolveError, Solver};

pub(super) struct GameTable<G: Playable> {
    game: Arc<G>,
    state: G::State,
    names: Vec<String>,
    narrator: G::Narrator,
    /// By seat.
    bots: HashMap<usize, Box<dyn Bot<G>>>,
    /// Kept because it remembers the turn that it was last asked about.
    adviser: RefCell<Option<Adviser<G>>>,
    /// What the last roll or move brought about; kept for its memory.
    events: Vec<G::Event>,
    /// Whether it began from a given position.
    is_placed: bool,
    is_hushed: bool,
}

impl<G: Playable> GameTable<G> {
    pub(super) fn new(game: &Arc<G>, names: Vec<String>, out: &mut Printed) -> Result<Self, PlayError> {
        let mut events = Vec::new();
        let state = game.start(names.len(), &mut events).map_err(Into::into)?;
        Ok(Self::opened(game, state, events, names, out))
    }

    pub(super) fn placed(
        game: &Arc<G>,
        position: &GivenPosition,
        names: Vec<String>,
        out: &mut Printed,
    ) -> Result<Self, PositionError> {
        let mut events = Vec::new();
        let state = place(&**game, position, names.len(), &mut events)?;
        Ok(Self { is_placed: true, ..Self::opened(game, state, events, names, out) })
    }

    fn opened(game: &Arc<G>, state: G::State, events: Vec<G::Event>, names: Vec<String>, out: &mut Printed) -> Self {
        let _words = InForce::new(game.rewording());
        let narrator = G::Narrator::begin(&Scene { game: &**game, state: &state, names: &names }, &events, out);
        let (game, bots) = (Arc::clone(game), HashMap::new());
        Self { game, state, names, narrator, bots, adviser: None.into(), events, is_placed: false, is_hushed: false }
    }

    /// The throw that is needed, if one is, with the sides of its next die.
    fn awaited(&self, state: &G::State) -> Option<(Awaited, u32)> {
        let Need::Roll { sides } = self.game.need(state) else { return None };
        Some((self.game.awaited(state, &self.names), sides))
    }

    fn scene(&self) -> Scene<'_, G> {
        Scene { game: &self.game, state: &self.state, names: &self.names }
    }

    fn adviser(&self, objective: Objective, solver: Solver) -> Result<RefMut<'_, Adviser<G>>, SolveError> {
        let known = self.adviser.take().filter(|adviser| adviser.objective() == objective);
        let mut adviser = match known {
            Some(adviser) => adviser,
            None => {
                Adviser::new(&self.game, solver.serving(&self.game, objective, self.is_placed.then_some(&self.state))?)
            }
        };
        adviser.look_at(&self.state)?;
        Ok(RefMut::map(self.adviser.borrow_mut(), |kept| kept.insert(adviser)))
    }
}

impl<G: Playable> Table for GameTable<G> {
    fn names(&self) -> &[String] {
        &self.names
    }

    fn need(&self) -> Need {
        self.game.need(&self.state)
    }

    fn stepper(&self) -> Box<dyn Stepper> {
        Lineage::new(&self.game, self.is_placed.then_some(&self.state)).at(self.state.clone())
    }

    fn round(&self) -> u32 {
        self.game.round(&self.state)
    }

    fn move_count(&self) -> usize {
        self.game.move_count(&self.state)
    }

    fn has_choice(&self) -> bool {
        self.move_count() > 1 || self.game.unlisted_move(&self.state).is_some()
    }

    fn spell(&self, index: usize) -> String {
        let _words = InForce::new(self.game.rewording());
        self.game.spell(&self.state, self.game.nth_move(&self.state, index))
    }

    fn written(&self, line: &str) -> Option<String> {
        let _words = InForce::new(self.game.rewording());
        Some(self.game.action(&self.state, self.narrator.read(&self.scene(), line).ok()?).to_string())
    }

    fn in_words(&self, line: &str) -> Option<String> {
        let _words = InForce::new(self.game.rewording());
        Some(self.game.move_in_words(&self.state, self.narrator.read(&self.scene(), line).ok()?))
    }

    fn parts(&self) -> Parts<'_> {
        Parts::new(&*self.game, &self.state, &self.narrator, &self.events)
    }

    fn read_throw(&self, line: &str) -> Result<Vec<u32>, Sentence> {
        let _words = InForce::new(self.game.rewording());
        let (mut words, mut state, mut thrown) = (Awaited::words(line), self.state.clone(), Vec::new());
        while !words.is_empty() {
            let Some((awaited, sides)) = self.awaited(&state) else { break };
            let side =
                awaited.take_side(sides, &mut words).ok_or_else(|| refusal(not_a_face(), awaited.help(sides)))?;
            // A die of one side, such as the last item in a bag, lands without being supplied.
            thrown.extend((sides > 1).then_some(side));
            // The last die would set the rules going.
            if awaited.count == 1 || self.game.roll(&mut state, side, &mut ()).is_err() {
                break;
            }
        }
        match (&thrown[..], &words[..]) {
            ([], _) => Err(self.help()),
            (_, []) => Ok(thrown),
            _ => Err(too_many_faces(self.awaited(&self.state).map_or(0, |(awaited, _)| awaited.count))),
        }
    }

    fn completions(&self) -> Vec<String> {
        let _words = InForce::new(self.game.rewording());
        match self.awaited(&self.state) {
            Some((awaited, _)) => awaited.faces.into_iter().map(|(face, _)| face).collect(),
            None => self.narrator.completions(&self.scene()),
        }
    }

    fn help(&self) -> Sentence {
        let _words = InForce::new(self.game.rewording());
        self.awaited(&self.state)
            .map_or_else(|| self.narrator.help(&self.scene()), |(awaited, sides)| awaited.help(sides))
    }

    fn side_named(&self, name: &str) -> Option<u32> {
        self.game.side_named(&self.state, name)
    }

    fn hush(&mut self) {
        self.is_hushed = true;
    }

    fn roll(&mut self, side: u32, out: &mut Printed) -> Result<(), PlayError> {
        if self.is_hushed {
            return self.game.roll(&mut self.state, side, &mut ()).map_err(Into::into);
        }
        let _words = InForce::new(self.game.rewording());
        let Self { game, state, names, narrator, events, .. } = self;
        events.clear();
        game.roll(state, side, events).map_err(Into::into)?;
        narrator.rolled(&Scene { game, state, names }, side, events, out);
        Ok(())
    }

    fn prompt(&self, out: &mut Printed) {
        let _words = InForce::new(self.game.rewording());
        match self.awaited(&self.state) {
            Some((awaited, _)) => out.say(None, &awaited.prompt(&self.names)),
            None => self.narrator.prompt(&self.scene(), out),
        }
    }

    fn play(&mut self, line: &str, is_bots: bool, out: &mut Printed) -> Result<(), Unplayed> {
        let _words = InForce::new(self.game.rewording());
        let chosen = self.narrator.read(&self.scene(), line).map_err(Unplayed::Refused)?;
        if self.is_hushed {
            return self.game.play(&mut self.state, chosen, &mut ()).map_err(|error| Unplayed::Failed(error.into()));
        }
        if is_bots {
            out.mark_line(Role::BotLine, line);
        }
        let Self { game, state, names, narrator, events, .. } = self;
        events.clear();
        game.play(state, chosen, events).map_err(|error| Unplayed::Failed(error.into()))?;
        narrator.played(&Scene { game, state, names }, line, events, out);
        Ok(())
    }

    fn finish(&self, out: &mut Printed) -> Outcome {
        let _words = InForce::new(self.game.rewording());
        self.narrator.end(&self.scene(), out);
        let mut outcome = Outcome::default();
        outcome.fill(&*self.game, &self.state);
        outcome
    }

    fn seat_bot(&mut self, seat: usize, recipe: &Recipe) -> Result<(), BotError> {
        let mut bot = recipe.build(&self.game, self.names.len())?;
        bot.begin();
        if self.is_placed {
            bot.expect_any_position();
        }
        self.bots.insert(seat, bot);
        Ok(())
    }

    fn ask_bot(&mut self, generator: &mut ChaCha) -> Option<Result<String, BotError>> {
        let _words = InForce::new(self.game.rewording());
        let Self { game, state, bots, .. } = self;
        let chosen = bots.get_mut(&game.seat_to_move(state))?.choose(game, state, generator);
        Some(chosen.map(|chosen| game.spell(state, chosen)))
    }

    fn values(&self, objective: Objective, solver: Solver) -> Result<Vec<f64>, SolveError> {
        Ok(self.adviser(objective, solver)?.values(&self.state).iter().map(|&(_, value)| value).collect())
    }

    fn judge(&self, line: &str, objective: Objective, solver: Solver) -> Result<Option<Judgement>, SolveError> {
        let _words = InForce::new(self.game.rewording());
        let Self { game, state, .. } = self;
        let Ok(chosen) = self.narrator.read(&self.scene(), line) else { return Ok(None) };
        let mut adviser = self.adviser(objective, solver)?;
        let ((best, best_value), value) = (adviser.best(state), adviser.value(state, chosen));
        let cost = objective.goal.merit(game.ranking(), best_value - value);
        Ok(Some(Judgement {
            position: game.position_in_words(state),
            played: game.move_in_words(state, chosen),
            value,
            best: game.move_in_words(state, best),
            best_value,
            cost: if cost > adviser.tolerance() { cost } else { 0.0 },
        }))
    }

    fn add_playout(&self, index: usize, generator: &mut ChaCha, playouts: &mut Playouts) -> Result<(), PlayError> {
        let Self { game, state, .. } = self;
        play_randomly_after(&**game, state, game.nth_move(state, index), generator, playouts).map(drop)
    }

    #[cfg(test)]
    fn check_spelling(&self) {
        let _words = InForce::new(self.game.rewording());
        let Self { game, state, .. } = self;
        let read = |line: &str| self.narrator.read(&self.scene(), line).ok();
        for chosen in game.moves(state).chain(game.unlisted_move(state)) {
            let line = game.spell(state, chosen);
            assert_eq!(read(&format!(" {}\r", line.to_uppercase())), Some(chosen), "{line}");
        }
        assert!(self.completions().iter().all(|line| read(line).is_some()));
    }
}
