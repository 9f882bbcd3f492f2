//! Writes probes into a script's tree.

use std::rc::Rc;
use std::sync::Arc;

use rhai::{AST, ASTNode, Dynamic, Engine, Expr, FnCallExpr, Position, ScriptFuncDef, Stmt, StmtBlock};

use super::probes::probe;
use super::{Coverage, Probes, Site, SiteKind};
use crate::Source;
use crate::pictures::{Drawing, SCREEN};
use crate::sandbox::Sandbox;
use crate::tree::{Rewrite, rewritten};

/// The function that takes a probe's code and a value, and gives that value back.
pub const PROBE: &str = "probe_of_dicecup";

/// What Rhai counts for a probe, at least.
const OPERATIONS: i64 = 2;
/// Its work in Rhai, with its share of the code around it. In compiled code that is 1.
const WORK: u64 = 15;

/// The tree with its probes, and what those fill.
pub fn instrument(
    ast: &AST,
    engine: &mut Engine,
    sandbox: &Rc<Sandbox>,
    coverage: &Arc<Coverage>,
    source: &Source,
) -> (AST, Rc<Probes>) {
    // Only the parser can work out the hashes of a call.
    let parsed = Engine::new_raw().compile(format!("{PROBE}(0, 0)")).expect("a call can be parsed");
    let mut template = None;
    crate::tree::walk(parsed.statements(), &mut |node| {
        template = template.take().or(crate::tree::call_at(node).cloned());
    });
    let screen = Drawing::of(ast, &[SCREEN]);
    let mut writer = Writer { template: template.expect("it is a call"), screen, sites: Vec::new(), slots: 0 };
    let tree = rewritten(ast, &mut writer);

    let probes = Rc::new(Probes::new(coverage, source, writer.sites, writer.slots as usize, writer.screen));
    let (filled, sandbox) = (Rc::clone(&probes), Rc::clone(sandbox));
    engine.register_fn(PROBE, move |code: i64, value: Dynamic| {
        sandbox.refund(OPERATIONS);
        filled.tally.borrow_mut().probe(code as u32, value.as_bool().ok(), value.as_int().ok(), WORK);
        value
    });
    (tree, probes)
}

struct Writer {
    template: FnCallExpr,
    /// No transcript runs it.
    screen: Drawing,
    sites: Vec<Site>,
    slots: u32,
}

/// The first place of any node of an expression. An operator's own is between its operands.
fn start_of(value: &Expr) -> Position {
    let mut start = value.position();
    value.walk(&mut Vec::new(), &mut |path: &[ASTNode]| {
        let places = path.last().map(ASTNode::position).into_iter().chain([start]);
        start = places.filter(|place| !place.is_none()).min().unwrap_or(start);
        true
    });
    start
}

fn kind_of_comparison(value: &Expr) -> Option<SiteKind> {
    let Expr::FnCall(call, _) = value else { return None };
    match (call.name.as_str(), call.args.len()) {
        ("==" | "!=", 2) => Some(SiteKind::Equality),
        ("<" | "<=" | ">" | ">=", 2) => Some(SiteKind::Order),
        _ => None,
    }
}

impl Writer {
    /// Gives its first slot.
    fn add_site(&mut self, kind: SiteKind, position: Position) -> u32 {
        let (line, column, first_slot) = (position.line().unwrap_or(1), position.position().unwrap_or(1), self.slots);
        self.sites.push(Site { kind, line, column, first_slot });
        self.slots += kind.outcomes().len() as u32;
        first_slot
    }

    fn probe(&self, slot: u32, kind: u32, value: Expr) -> Expr {
        let position = value.position();
        let args = [Expr::IntegerConstant((4 * slot + kind).into(), position), value].into_iter().collect();
        Expr::FnCall(FnCallExpr { args, ..self.template.clone() }.into(), position)
    }

    fn wrap(&self, slot: u32, kind: u32, value: &mut Expr) {
        *value = self.probe(slot, kind, std::mem::take(value));
    }

    fn ran(&mut self, kind: SiteKind, position: Position) -> Stmt {
        let slot = self.add_site(kind, position);
        Stmt::Expr(self.probe(slot, probe::RAN, Expr::Unit(position)).into())
    }

    /// A comparison has its probes already, and so have the sides of `&&` and `||`.
    fn condition(&mut self, value: &mut Expr) {
        let is_probed = matches!(value, Expr::FnCall(call, _) if call.name == PROBE);
        if !is_probed && !matches!(value, Expr::And(..) | Expr::Or(..) | Expr::BoolConstant(..) | Expr::Unit(_)) {
            let slot = self.add_site(SiteKind::Condition, start_of(value));
            self.wrap(slot, probe::TEST, value);
        }
    }
}

impl Rewrite for Writer {
    fn wants(&self, function: &ScriptFuncDef) -> bool {
        !self.screen.has(function)
    }

    fn call(&mut self, _call: &mut FnCallExpr, _is_method: bool) {}

    fn finished_expression(&mut self, value: &mut Expr) {
        let position = value.position();
        match (kind_of_comparison(value), &mut *value) {
            (Some(kind), Expr::FnCall(call, _)) => {
                let slot = self.add_site(kind, position);
                self.wrap(slot + 2, probe::LEFT, &mut call.args[0]);
                self.wrap(slot + 2, probe::RIGHT, &mut call.args[1]);
                self.wrap(slot, probe::TEST, value);
            }
            (_, Expr::And(sides, _) | Expr::Or(sides, _)) => sides.iter_mut().for_each(|side| self.condition(side)),
            _ => {}
        }
    }

    fn finished_block(&mut self, block: &mut StmtBlock) {
        // This is how a closure captures its variables.
        if matches!(block.statements(), [Stmt::Share(_), ..]) {
            return;
        }
        for mut statement in std::mem::take(block.statements_mut()) {
            let mut position = statement.position();
            if let Stmt::FnCall(call, _) = statement {
                let mut value = Expr::FnCall(call, position);
                self.finished_expression(&mut value);
                statement = Stmt::Expr(value.into());
            }
            match &mut statement {
                Stmt::Expr(value) => position = start_of(value),
                Stmt::Assignment(assignment) => position = start_of(&assignment.1.lhs),
                Stmt::If(flow, _) => {
                    let slot = self.add_site(SiteKind::If, start_of(&flow.expr));
                    self.wrap(slot, probe::TEST, &mut flow.expr);
                }
                Stmt::While(flow, _) | Stmt::Do(flow, ..) => self.condition(&mut flow.expr),
                Stmt::Switch(switch, _) => {
                    for arm in &mut switch.1.expressions {
                        let (start, value) = (start_of(&arm.rhs), std::mem::take(&mut arm.rhs));
                        let statements = [self.ran(SiteKind::Arm, start), Stmt::Expr(value.into())];
                        arm.rhs = Expr::Stmt(StmtBlock::new(statements, start, Position::NONE).into());
                    }
                }
                _ => {}
            }
            let is_empty = matches!(statement, Stmt::Noop(_) | Stmt::Block(_)) || position.is_none();
            let probe = (!is_empty).then(|| self.ran(SiteKind::Statement, position));
            block.statements_mut().extend(probe.into_iter().chain([statement]));
        }
    }
}
