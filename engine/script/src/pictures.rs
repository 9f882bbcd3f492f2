//! Which of a game's functions only draw it.

use std::ops::RangeInclusive;

use rhai::{AST, ASTNode, Expr, Position, ScriptFuncDef, Stmt};

use crate::lints::name_at;
use crate::tree::{body, is_closure, walk};

/// The function that draws a game on the full screen, with its number of parameters.
pub const SCREEN: (&str, usize) = ("screen", 3);
/// The one that draws it in the dialogue.
pub const BOARD: (&str, usize) = ("board", 1);
/// They run whether or not anything names them.
const ENTRIES: [&str; 3] = ["turn", "setup", BOARD.0];

/// The parts of a script that run only for some pictures.
#[derive(Debug, Clone)]
pub struct Drawing(Vec<RangeInclusive<Position>>);

fn span(function: &ScriptFuncDef) -> RangeInclusive<Position> {
    body(function).position()..=body(function).end_position()
}

impl Drawing {
    /// These functions, unless the rules call them, and all that only they name.
    pub fn of(ast: &AST, pictures: &[(&str, usize)]) -> Self {
        // Each name, with the start of the function that has it.
        let mut mentions = Vec::new();
        let functions = ast.iter_fn_def().map(|it| (body(it).position(), body(it).statements(), it.params.to_vec()));
        for (start, statements, mut variables) in functions.chain([(Position::NONE, ast.statements(), Vec::new())]) {
            walk(statements, &mut |node| match node {
                ASTNode::Stmt(Stmt::Var(definition, ..)) => variables.push(definition.0.name.clone()),
                ASTNode::Stmt(Stmt::For(each, _)) => variables.push(each.0.name.clone()),
                ASTNode::Expr(Expr::Variable(variable, ..)) if variables.contains(&variable.1) => {}
                _ => mentions.extend(name_at(node).map(|name| (name.clone(), start))),
            });
        }
        let mut drawing = Self(Vec::new());
        loop {
            let only_draws = |function: &&std::rc::Rc<ScriptFuncDef>| {
                let is_picture = pictures.contains(&(&function.name, function.params.len()));
                let mut places =
                    mentions.iter().filter(|(name, start)| *name == function.name && !span(function).contains(start));
                let is_entry = ENTRIES.contains(&function.name.as_str());
                (is_picture || (!is_entry && places.clone().next().is_some()))
                    && places.all(|(_, start)| drawing.holds(*start))
            };
            let Some(next) = ast.iter_fn_def().filter(|it| !is_closure(it) && !drawing.has(it)).find(only_draws) else {
                return drawing;
            };
            drawing.0.push(span(next));
        }
    }

    pub(crate) fn holds(&self, position: Position) -> bool {
        !position.is_none() && self.0.iter().any(|span| span.contains(&position))
    }

    /// Whether a function or a closure is among them.
    pub fn has(&self, function: &ScriptFuncDef) -> bool {
        self.holds(body(function).position())
    }
}
