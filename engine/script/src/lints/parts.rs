//! A syntax tree as the lints see it: a chain is one list of links, and a branching statement one list of values.

use crate::tree::{ChainStep, steps_of};
use rhai::{AST, Expr, FnCallExpr, Position, Stmt};

use crate::tree::bodies;

/// One step of `a.b[c].d()` after the `a`.
#[derive(Clone, Copy)]
pub enum Link<'a> {
    /// `.name`, or `["name"]`.
    Property(&'a str),
    Index(&'a Expr),
    Method(&'a FnCallExpr, Position),
}

/// What an expression begins with, and the links that follow, if any.
pub fn chain_of<'a>(value: &'a Expr) -> (&'a Expr, Vec<Link<'a>>) {
    let (root, steps) = steps_of(value);
    let link = |step: &ChainStep<'a>| match (step.is_dot, step.part) {
        (true, Expr::MethodCall(call, position)) => Link::Method(call, *position),
        (true, Expr::Property(property, _)) => Link::Property(&property.2),
        (_, Expr::StringConstant(name, _)) => Link::Property(name),
        (_, index) => Link::Index(index),
    };
    (root, steps.iter().map(link).collect())
}

/// A piece of a script.
#[derive(Clone, Copy)]
pub enum Part<'a> {
    /// Statements that share a scope. A loop gives none of their values.
    Block {
        statements: &'a [Stmt],
        is_loop: bool,
    },
    /// A statement other than a call or an expression.
    Statement(&'a Stmt),
    Call(&'a FnCallExpr, Position),
    /// An expression other than a call or a block.
    Value(&'a Expr),
}

impl<'a> From<&'a [Stmt]> for Part<'a> {
    fn from(statements: &'a [Stmt]) -> Self {
        Self::Block { statements, is_loop: false }
    }
}

impl<'a> From<&'a Stmt> for Part<'a> {
    fn from(statement: &'a Stmt) -> Self {
        match statement {
            Stmt::FnCall(call, position) => Self::Call(call, *position),
            Stmt::Expr(value) => Self::from(&**value),
            Stmt::Block(block) => block.statements().into(),
            _ => Self::Statement(statement),
        }
    }
}

impl<'a> From<&'a Expr> for Part<'a> {
    fn from(value: &'a Expr) -> Self {
        match value {
            Expr::FnCall(call, position) => Self::Call(call, *position),
            Expr::Stmt(block) => block.statements().into(),
            _ => Self::Value(value),
        }
    }
}

impl<'a> Part<'a> {
    /// The top level, and the body of each function.
    pub fn all_of(ast: &'a AST) -> impl Iterator<Item = Self> {
        bodies(ast).map(Self::from)
    }

    pub fn position(self) -> Position {
        match self {
            Self::Block { statements, .. } => statements.first().map_or(Position::NONE, Stmt::position),
            Self::Statement(statement) => statement.position(),
            Self::Call(_, position) => position,
            Self::Value(value) => {
                let (root, links) = chain_of(value);
                if let Some(Link::Method(_, position)) = links.last() { *position } else { root.position() }
            }
        }
    }

    /// What it is made of, in the order in which that runs.
    pub fn parts(self) -> Vec<Self> {
        let all = |values: &'a [Expr]| values.iter().map(Self::from).collect::<Vec<_>>();
        let repeated = |statements: &'a [Stmt]| Self::Block { statements, is_loop: true };
        match self {
            Self::Block { statements, .. } => statements.iter().map(Self::from).collect(),
            Self::Call(call, _) => all(&call.args),
            Self::Statement(statement) => match statement {
                Stmt::If(flow, _) => {
                    vec![(&flow.expr).into(), flow.body.statements().into(), flow.branch.statements().into()]
                }
                Stmt::TryCatch(flow, _) => vec![flow.body.statements().into(), flow.branch.statements().into()],
                Stmt::While(flow, _) | Stmt::Do(flow, ..) => {
                    vec![(&flow.expr).into(), repeated(flow.body.statements())]
                }
                Stmt::For(each, _) => vec![(&each.2.expr).into(), repeated(each.2.body.statements())],
                Stmt::Switch(switch, _) => {
                    let arms = switch.1.expressions.iter().flat_map(|arm| [&arm.lhs, &arm.rhs]);
                    std::iter::once(&switch.0).chain(arms).map(Self::from).collect()
                }
                Stmt::Var(definition, ..) => vec![(&definition.1).into()],
                Stmt::Assignment(assignment) => vec![(&assignment.1.rhs).into(), (&assignment.1.lhs).into()],
                Stmt::BreakLoop(Some(value), ..) | Stmt::Return(Some(value), ..) => vec![(&**value).into()],
                _ => Vec::new(),
            },
            Self::Value(value) => match value {
                Expr::InterpolatedString(items, _) | Expr::Array(items, _) => all(items),
                Expr::And(items, _) | Expr::Or(items, _) | Expr::Coalesce(items, _) => all(items),
                Expr::Map(map, _) => map.0.iter().map(|(_, value)| value.into()).collect(),
                Expr::Dot(..) | Expr::Index(..) => {
                    let (root, links) = chain_of(value);
                    links.iter().flat_map(|link| link.arguments()).chain([root]).map(Self::from).collect()
                }
                _ => Vec::new(),
            },
        }
    }

    /// Visits it, and all within it.
    pub fn walk(self, visit: &mut impl FnMut(Self)) {
        visit(self);
        self.parts().into_iter().for_each(|part| part.walk(visit));
    }

    /// The parts that may give it its value: itself, or the end of each branch.
    pub fn ends(self) -> Vec<Self> {
        let branches: Vec<Self> = match self {
            Self::Block { statements, .. } => statements.last().map(Self::from).into_iter().collect(),
            Self::Statement(Stmt::If(flow, _) | Stmt::TryCatch(flow, _)) => {
                vec![flow.body.statements().into(), flow.branch.statements().into()]
            }
            Self::Statement(Stmt::Switch(switch, _)) => {
                switch.1.expressions.iter().map(|arm| (&arm.rhs).into()).collect()
            }
            _ => return vec![self],
        };
        branches.into_iter().flat_map(Self::ends).collect()
    }

    /// Visits each statement within it whose value nothing gets.
    pub fn each_dropped(self, visit: &mut impl FnMut(Self)) {
        self.walk(&mut |part| {
            if let Self::Block { statements, is_loop } = part {
                let dropped = statements.len().saturating_sub(usize::from(!is_loop));
                statements[..dropped].iter().for_each(|statement| visit(statement.into()));
            }
        });
    }
}

impl<'a> Link<'a> {
    /// The expressions between its brackets.
    pub fn arguments(self) -> &'a [Expr] {
        match self {
            Self::Property(_) => &[],
            Self::Index(index) => std::slice::from_ref(index),
            Self::Method(call, _) => &call.args,
        }
    }

    pub fn is_method(self) -> bool {
        matches!(self, Self::Method(..))
    }
}
