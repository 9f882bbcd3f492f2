//! The ways through a syntax tree that Rhai does not offer.

use rhai::{
    AST, ASTFlags, ASTNode, Dynamic, Expr, FnCallExpr, FnPtr, Module, Position, ScriptFuncDef, ScriptFuncPayload, Stmt,
    StmtBlock,
};

/// Another crate of the user's may turn on Rhai's bytecode, which gives a body a second form.
const PARSED: &str = "Rhai's parser gives a function statements";

/// The statements of a function.
#[allow(irrefutable_let_patterns, reason = "see `PARSED`")]
pub fn body(function: &ScriptFuncDef) -> &StmtBlock {
    let ScriptFuncPayload::Statements(block) = &function.body else { unreachable!("{PARSED}") };
    block
}

#[allow(irrefutable_let_patterns, reason = "see `PARSED`")]
pub fn body_mut(function: &mut ScriptFuncDef) -> &mut StmtBlock {
    let ScriptFuncPayload::Statements(block) = &mut function.body else { unreachable!("{PARSED}") };
    block
}

/// The top level and the body of each function, closures included.
pub fn bodies(ast: &AST) -> impl Iterator<Item = &[Stmt]> {
    std::iter::once(ast.statements()).chain(ast.iter_fn_def().map(|function| body(function).statements()))
}

pub fn is_closure(function: &ScriptFuncDef) -> bool {
    function.name.starts_with("anon$")
}

/// Visits every statement and expression. Rhai's own walk skips the value of a `break`.
pub fn walk(statements: &[Stmt], visit: &mut dyn FnMut(ASTNode)) {
    fn on_path(path: &[ASTNode], visit: &mut dyn FnMut(ASTNode)) -> bool {
        let Some(&node) = path.last() else { return true };
        visit(node);
        if let ASTNode::Stmt(Stmt::BreakLoop(Some(value), ..)) = node {
            value.walk(&mut Vec::new(), &mut |path: &[ASTNode]| on_path(path, visit));
        }
        true
    }
    for statement in statements {
        statement.walk(&mut Vec::new(), &mut |path: &[ASTNode]| on_path(path, visit));
    }
}

/// The name that a statement gives a constant.
pub fn constant_name(statement: &Stmt) -> Option<&str> {
    match statement {
        Stmt::Var(definition, flags, _) if flags.contains(ASTFlags::CONSTANT) => Some(&definition.0.name),
        _ => None,
    }
}

/// The call of a function or method at this node.
pub fn call_at(node: ASTNode<'_>) -> Option<&FnCallExpr> {
    match node {
        ASTNode::Stmt(Stmt::FnCall(call, _)) | ASTNode::Expr(Expr::FnCall(call, _) | Expr::MethodCall(call, _)) => {
            Some(call)
        }
        _ => None,
    }
}

/// The name of the closure that a call makes, which is then given what it captures.
pub fn closure_made_by(call: &FnCallExpr) -> Option<String> {
    closure_named_by(call.args.first().filter(|_| call.name == "curry")?)
}

/// The name of the closure that the parser has put here.
pub fn closure_named_by(value: &Expr) -> Option<String> {
    let Expr::DynamicConstant(pointer, _) = value else { return None };
    Some(pointer.read_lock::<FnPtr>()?.fn_name().to_owned())
}

/// The `a` of `a.b = …` or `a[b] = …`.
pub fn assigned_root(node: ASTNode<'_>) -> Option<&Expr> {
    let ASTNode::Stmt(Stmt::Assignment(assignment)) = node else { return None };
    let (Expr::Dot(chain, ..) | Expr::Index(chain, ..)) = &assignment.1.lhs else { return None };
    Some(&chain.lhs)
}

/// The strings that an expression spells itself. Those of a map are no nodes of the tree, if they are constant.
pub fn strings_at(value: &Expr) -> Vec<String> {
    fn add(value: &Dynamic, found: &mut Vec<String>) {
        found.extend(value.as_immutable_string_ref().map(|text| text.to_string()));
        value.as_array_ref().iter().flat_map(|items| items.iter()).for_each(|item| add(item, found));
        value.as_map_ref().iter().flat_map(|map| map.values()).for_each(|item| add(item, found));
    }
    let mut found = Vec::new();
    match value {
        Expr::StringConstant(text, _) => found.push(text.to_string()),
        Expr::Map(map, _) => map.1.values().for_each(|item| add(item, &mut found)),
        _ => {}
    }
    found
}

pub fn variable_name(value: &Expr) -> Option<&str> {
    if let Expr::Variable(variable, ..) = value { Some(&variable.1) } else { None }
}

/// A script with its top level and every function changed.
pub fn rewritten(ast: &AST, rewrite: &mut impl Rewrite) -> AST {
    let mut statements = StmtBlock::new(ast.statements().to_vec(), Position::NONE, Position::NONE);
    rewrite.block(&mut statements);
    let mut functions = Module::new();
    for function in ast.iter_fn_def() {
        let mut function = (**function).clone();
        if rewrite.wants(&function) {
            rewrite.block(body_mut(&mut function));
        }
        functions.set_script_fn(function);
    }
    AST::new(statements, functions)
}

/// Changes a tree from its leaves up.
pub trait Rewrite {
    fn wants(&self, _function: &ScriptFuncDef) -> bool {
        true
    }

    /// Changes the value that a `switch` tests.
    fn switch(&mut self, _value: &mut Expr) {}

    /// Changes the value that a `for` goes through.
    fn iterated(&mut self, _value: &mut Expr) {}

    /// Changes an assignment, after its parts.
    fn assignment(&mut self, _statement: &mut Stmt) {}

    /// Changes a chain of indexes, properties and methods, or the rest of one, before its parts.
    fn chain(&mut self, _chain: &mut Expr) {}

    fn call(&mut self, call: &mut FnCallExpr, is_method: bool);

    /// Changes an expression, after its parts.
    fn finished_expression(&mut self, _value: &mut Expr) {}

    /// Changes a block, after its statements.
    fn finished_block(&mut self, _block: &mut StmtBlock) {}

    fn block(&mut self, block: &mut StmtBlock) {
        block.as_mut().iter_mut().for_each(|statement| self.statement(statement));
        self.finished_block(block);
    }

    fn statement(&mut self, statement: &mut Stmt) {
        let flow = match statement {
            Stmt::If(flow, _) | Stmt::While(flow, _) | Stmt::Do(flow, ..) | Stmt::TryCatch(flow, _) => &mut **flow,
            Stmt::For(each, _) => {
                self.expression(&mut each.2.expr);
                self.iterated(&mut each.2.expr);
                return self.block(&mut each.2.body);
            }
            Stmt::Switch(switch, _) => {
                self.expressions(switch.1.expressions.iter_mut().flat_map(|arm| [&mut arm.lhs, &mut arm.rhs]));
                self.expression(&mut switch.0);
                return self.switch(&mut switch.0);
            }
            Stmt::Var(definition, ..) => return self.expression(&mut definition.1),
            Stmt::Assignment(assignment) => {
                self.expressions([&mut assignment.1.lhs, &mut assignment.1.rhs]);
                return self.assignment(statement);
            }
            Stmt::FnCall(call, _) => return self.arguments_and_call(call, false),
            Stmt::Block(block) => return self.block(block),
            Stmt::Expr(value) | Stmt::BreakLoop(Some(value), ..) | Stmt::Return(Some(value), ..) => {
                return self.expression(value);
            }
            _ => return,
        };
        self.expression(&mut flow.expr);
        self.block(&mut flow.body);
        self.block(&mut flow.branch);
    }

    fn expression(&mut self, expression: &mut Expr) {
        if matches!(expression, Expr::Dot(..) | Expr::Index(..)) {
            self.chain(expression);
        }
        match expression {
            Expr::InterpolatedString(items, _) | Expr::Array(items, _) => self.expressions(items.iter_mut()),
            Expr::And(items, _) | Expr::Or(items, _) | Expr::Coalesce(items, _) => self.expressions(items.iter_mut()),
            Expr::Map(map, _) => self.expressions(map.0.iter_mut().map(|(_, value)| value)),
            Expr::Dot(chain, ..) | Expr::Index(chain, ..) => self.expressions([&mut chain.lhs, &mut chain.rhs]),
            Expr::FnCall(call, _) => self.arguments_and_call(call, false),
            Expr::MethodCall(call, _) => self.arguments_and_call(call, true),
            Expr::Stmt(block) => self.block(block),
            _ => {}
        }
        self.finished_expression(expression);
    }

    fn expressions<'a>(&mut self, expressions: impl IntoIterator<Item = &'a mut Expr>) {
        expressions.into_iter().for_each(|expression| self.expression(expression));
    }

    fn arguments_and_call(&mut self, call: &mut FnCallExpr, is_method: bool) {
        self.expressions(call.args.iter_mut());
        self.call(call, is_method);
    }
}

/// One step of `a.b[c].d()` after the `a`, as it is written.
#[derive(Clone, Copy)]
pub struct ChainStep<'a> {
    /// A property or a method after a dot, or else an index.
    pub part: &'a Expr,
    pub is_dot: bool,
    /// Whether it is `?.` or `?[`.
    pub is_optional: bool,
}

/// What an expression begins with, and the steps that follow, if any.
pub fn steps_of(value: &Expr) -> (&Expr, Vec<ChainStep<'_>>) {
    let (Expr::Dot(first, ..) | Expr::Index(first, ..)) = value else { return (value, Vec::new()) };
    let (mut steps, mut rest) = (Vec::new(), Some(value));
    while let Some(node @ (Expr::Dot(pair, flags, _) | Expr::Index(pair, flags, _))) = rest.take() {
        let part = match &pair.rhs {
            Expr::Dot(next, ..) | Expr::Index(next, ..) if !flags.contains(ASTFlags::BREAK) => {
                rest = Some(&pair.rhs);
                &next.lhs
            }
            last => last,
        };
        let is_optional = flags.contains(ASTFlags::NEGATED);
        steps.push(ChainStep { part, is_dot: matches!(node, Expr::Dot(..)), is_optional });
    }
    (&first.lhs, steps)
}
