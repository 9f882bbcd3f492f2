//! The dialogue of one game in progress, whichever game it is.

use std::rc::Rc;

use dicecup_rules::dialogue::{Narrator, Printed, Scene, Sentence};
use dicecup_rules::game::Seats;

use crate::position::{Playable, Position, TypedPosition};
use crate::sketch::{Sketch, Stepped, Taken};

/// Tells one game. Each method gets that game's position, after what it tells of.
pub trait Dialogue {
    /// Tells of a step.
    fn tell(&mut self, position: &dyn Position, taken: Taken, out: &mut Printed);
    /// The same for the board, which may have other names and another audience. It comes after [`Dialogue::tell`].
    fn sketch(&mut self, position: &dyn Position, taken: Taken, names: &[String], audience: Seats) -> Sketch;
    /// Asks for the move that is needed.
    fn prompt(&self, position: &dyn Position, out: &mut Printed);
    /// Says that the only move is taken without asking.
    fn tell_only_move(&self, position: &dyn Position, out: &mut Printed);
    /// The place of the move that a line means, or why it means none.
    fn read(&self, position: &dyn Position, line: &str) -> Result<usize, Sentence>;
    /// Lines that could be typed for that move.
    fn completions(&self, position: &dyn Position) -> Vec<String>;
    /// What can be typed for it, in words.
    fn help(&self, position: &dyn Position) -> Sentence;
    /// Gives the result.
    fn end(&self, position: &dyn Position, out: &mut Printed);
    /// A copy that goes on by itself, without the board.
    fn fork(&self) -> Box<dyn Dialogue>;
}

pub(super) struct TypedDialogue<G: Playable> {
    names: Rc<[String]>,
    audience: Seats,
    narrator: G::Narrator,
    sketcher: G::Sketcher,
}

fn scene<'a, G: Playable>(position: &'a dyn Position, names: &'a [String], audience: Seats) -> Scene<'a, G> {
    let typed = TypedPosition::<G>::of(position);
    Scene { game: typed.game(), state: &typed.state, names, audience }
}

fn events<G: Playable>(position: &dyn Position) -> &[G::Event] {
    &TypedPosition::<G>::of(position).events
}

impl<G: Playable> TypedDialogue<G> {
    pub fn begin(position: &dyn Position, names: Vec<String>, audience: Seats, out: &mut Printed) -> Self {
        let narrator = G::Narrator::begin(&scene(position, &names, audience), events::<G>(position), out);
        Self { names: names.into(), audience, narrator, sketcher: G::Sketcher::default() }
    }
}

impl<G: Playable> Dialogue for TypedDialogue<G> {
    fn tell(&mut self, position: &dyn Position, taken: Taken, out: &mut Printed) {
        let (scene, events) = (scene(position, &self.names, self.audience), events::<G>(position));
        match taken {
            Taken::Start => {}
            Taken::Roll(side) => self.narrator.rolled(&scene, side, events, out),
            Taken::Move { line, .. } => self.narrator.played(&scene, line, events, out),
        }
    }

    fn sketch(&mut self, position: &dyn Position, taken: Taken, names: &[String], audience: Seats) -> Sketch {
        let (scene, events) = (scene(position, names, audience), events::<G>(position));
        G::sketch(&mut self.sketcher, &Stepped { scene, narrator: &self.narrator, taken, events })
    }

    fn prompt(&self, position: &dyn Position, out: &mut Printed) {
        self.narrator.prompt(&scene(position, &self.names, self.audience), out);
    }

    fn tell_only_move(&self, position: &dyn Position, out: &mut Printed) {
        self.narrator.tell_only_move(&scene(position, &self.names, self.audience), out);
    }

    fn read(&self, position: &dyn Position, line: &str) -> Result<usize, Sentence> {
        let chosen = self.narrator.read(&scene(position, &self.names, self.audience), line)?;
        Ok(TypedPosition::<G>::of(position).index_of(chosen))
    }

    fn completions(&self, position: &dyn Position) -> Vec<String> {
        self.narrator.completions(&scene(position, &self.names, self.audience))
    }

    fn help(&self, position: &dyn Position) -> Sentence {
        self.narrator.help(&scene(position, &self.names, self.audience))
    }

    fn fork(&self) -> Box<dyn Dialogue> {
        Box::new(Self {
            names: Rc::clone(&self.names),
            audience: self.audience,
            narrator: self.narrator.clone(),
            sketcher: G::Sketcher::default(),
        })
    }

    fn end(&self, position: &dyn Position, out: &mut Printed) {
        self.narrator.end(&scene(position, &self.names, self.audience), out);
    }
}
