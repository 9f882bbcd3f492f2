//! The dialogue of one game in progress, whichever game it is.

use std::rc::Rc;

use dicecup_rules::dialogue::{Narrator, Printed, Scene, Sentence};

use crate::position::{Playable, Position, TypedPosition};
use crate::sketch::{Sketch, Stepped, Taken};

/// Tells one game. Each method gets that game's position, after what it tells of.
pub trait Dialogue {
    /// Tells of a step.
    fn tell(&mut self, position: &dyn Position, taken: Taken, out: &mut Printed);
    /// The same for the board, which may have other names for the players. It comes after [`Dialogue::tell`].
    fn sketch(&mut self, position: &dyn Position, taken: Taken, names: &[String]) -> Sketch;
    /// Asks for the move that is needed.
    fn prompt(&self, position: &dyn Position, out: &mut Printed);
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
    narrator: G::Narrator,
    sketcher: G::Sketcher,
}

fn scene<'a, G: Playable>(position: &'a dyn Position, names: &'a [String]) -> Scene<'a, G> {
    let typed = TypedPosition::<G>::of(position);
    Scene { game: typed.game(), state: &typed.state, names }
}

fn events<G: Playable>(position: &dyn Position) -> &[G::Event] {
    &TypedPosition::<G>::of(position).events
}

impl<G: Playable> TypedDialogue<G> {
    pub fn begin(position: &dyn Position, names: Vec<String>, out: &mut Printed) -> Self {
        let narrator = G::Narrator::begin(&scene(position, &names), events::<G>(position), out);
        Self { names: names.into(), narrator, sketcher: G::Sketcher::default() }
    }
}

impl<G: Playable> Dialogue for TypedDialogue<G> {
    fn tell(&mut self, position: &dyn Position, taken: Taken, out: &mut Printed) {
        let (scene, events) = (scene(position, &self.names), events::<G>(position));
        match taken {
            Taken::Start => {}
            Taken::Roll(side) => self.narrator.rolled(&scene, side, events, out),
            Taken::Move { line, .. } => self.narrator.played(&scene, line, events, out),
        }
    }

    fn sketch(&mut self, position: &dyn Position, taken: Taken, names: &[String]) -> Sketch {
        let (scene, events) = (scene(position, names), events::<G>(position));
        G::sketch(&mut self.sketcher, &Stepped { scene, narrator: &self.narrator, taken, events })
    }

    fn prompt(&self, position: &dyn Position, out: &mut Printed) {
        self.narrator.prompt(&scene(position, &self.names), out);
    }

    fn read(&self, position: &dyn Position, line: &str) -> Result<usize, Sentence> {
        let chosen = self.narrator.read(&scene(position, &self.names), line)?;
        Ok(TypedPosition::<G>::of(position).index_of(chosen))
    }

    fn completions(&self, position: &dyn Position) -> Vec<String> {
        self.narrator.completions(&scene(position, &self.names))
    }

    fn help(&self, position: &dyn Position) -> Sentence {
        self.narrator.help(&scene(position, &self.names))
    }

    fn fork(&self) -> Box<dyn Dialogue> {
        Box::new(Self {
            names: Rc::clone(&self.names),
            narrator: self.narrator.clone(),
            sketcher: G::Sketcher::default(),
        })
    }

    fn end(&self, position: &dyn Position, out: &mut Printed) {
        self.narrator.end(&scene(position, &self.names), out);
    }
}
