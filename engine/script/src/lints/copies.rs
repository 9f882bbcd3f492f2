//! Copies that are changed and never looked at again: a parameter, a loop's variable, or `let kept = game.kept;`.
//!
//! A copy of a player is still that player, so a change that may go through one counts as kept.

use std::collections::{HashMap, HashSet};
use std::ptr;

use rhai::{Expr, Position, Stmt};

use dicecup_rules::text::quoted;

use super::effects::{Effects, ONLY_CHANGE, changes_receiver, last_call};
use super::idle::report_unread_action;
use super::parts::{Link, Part, chain_of};
use crate::findings::Findings;
use crate::tree::{body, closure_made_by, strings_at, variable_name};

const OF_ARGUMENT: &str = "a function gets a copy of all but `game` and players; return the new value, and assign that";
const OF_ITEM: &str =
    "a loop gets a copy of each item; go by index, as in `for at in 0..items.len() { items[at] = …; }`";
const OF_PLACE: &str = "`let` makes a copy; change the original, or assign the copy back to it";

#[derive(Default)]
struct Variable<'a> {
    name: &'a str,
    /// What to write instead, if it is a copy.
    help: Option<&'static str>,
    /// Whether it surely holds no player.
    is_plain: bool,
    /// Where it was given what a step is to return.
    action_at: Option<Position>,
    /// With when that was, in ticks of [`Search::now`].
    first_change: Option<(usize, Position)>,
    last_read: usize,
}

struct Search<'a, 'e> {
    effects: &'e Effects<'a>,
    findings: &'e Findings,
    /// Whether the script may spell a field's name, as for `player[name]`.
    spells_fields: bool,
    dropped: HashSet<*const Expr>,
    scope: Vec<Variable<'a>>,
    now: usize,
}

pub fn find_changed_copies(effects: &Effects, findings: &Findings) {
    let mut search =
        Search { effects, findings, spells_fields: false, dropped: HashSet::new(), scope: Vec::new(), now: 1 };
    let mut captures: HashMap<String, usize> = HashMap::new();
    let is_piece = |text: &str| {
        !text.is_empty() && effects.words.fields.iter().any(|field| field.starts_with(text) || field.ends_with(text))
    };
    for body in Part::all_of(effects.ast) {
        body.walk(&mut |part| match part {
            Part::Call(call, _) if let Some(closure) = closure_made_by(call) => {
                captures.insert(closure, call.args.len() - 1);
            }
            Part::Value(value) if strings_at(value).iter().any(|text| is_piece(text)) => search.spells_fields = true,
            _ => search.spells_fields |= last_call(part).is_some_and(|call| call.name == "keys"),
        });
        body.each_dropped(&mut |statement| {
            let value = |end| if let Part::Value(value) = end { Some(ptr::from_ref(value)) } else { None };
            search.dropped.extend(statement.ends().into_iter().filter_map(value));
        });
    }
    let mut functions: Vec<_> = effects.ast.iter_fn_def().collect();
    functions.sort_by_key(|function| function.body.start_position());
    for function in functions {
        let parameters = function.params.iter().skip(captures.get(function.name.as_str()).copied().unwrap_or(0));
        search.scope.extend(parameters.map(|name| Variable { name, help: Some(OF_ARGUMENT), ..Variable::default() }));
        search.visit(body(function).statements().into());
        search.close_scope(0);
    }
}

/// The one variable to which a part does nothing but assign, if there is one.
fn only_assigned(part: Part<'_>) -> Option<&str> {
    let parts = match part {
        Part::Statement(Stmt::Assignment(assignment)) => return variable_name(chain_of(&assignment.1.lhs).0),
        Part::Statement(Stmt::If(..)) => part.parts().into_iter().skip(1).flat_map(Part::parts).collect(),
        _ => Vec::new(),
    };
    let mut names = parts.into_iter().map(only_assigned);
    names.next()?.filter(|first| names.all(|name| name == Some(first)))
}

impl<'a> Search<'a, '_> {
    fn visit(&mut self, part: Part<'a>) {
        let (outer, start) = (self.scope.len(), self.now);
        self.now += 1;
        match part {
            Part::Statement(Stmt::Var(definition, ..)) => {
                let (name, value) = (&definition.0, &definition.1);
                self.visit(value.into());
                let (root, links) = chain_of(value);
                let is_place =
                    variable_name(root).is_some() && !links.is_empty() && !links.iter().any(|it| it.is_method());
                let action_at = self.effects.gives_action(value.into()).then_some(name.pos);
                let (help, is_plain) = (is_place.then_some(OF_PLACE), self.is_plain(value));
                self.scope.push(Variable { name: &name.name, help, is_plain, action_at, ..Variable::default() });
                return;
            }
            Part::Statement(Stmt::For(each, _)) => {
                self.visit((&each.2.expr).into());
                let (start, is_plain) = (self.now, self.is_plain(&each.2.expr));
                self.scope.push(Variable { name: &each.0.name, help: Some(OF_ITEM), is_plain, ..Variable::default() });
                self.scope.extend(each.1.iter().map(|index| Variable { name: &index.name, ..Variable::default() }));
                self.visit(each.2.body.statements().into());
                self.close_scope(outer);
                self.repeat_reads_since(start);
            }
            // A closure may read it at any time.
            Part::Statement(Stmt::Share(captured)) => {
                captured.iter().for_each(|(it, _)| self.read(&it.name, usize::MAX));
            }
            Part::Value(Expr::Variable(variable, ..)) => self.read(&variable.1, self.now),
            Part::Statement(Stmt::If(flow, _)) if self.effects.is_inert((&flow.expr).into(), false) => {
                self.visit_for(only_assigned(part), (&flow.expr).into());
                part.parts().into_iter().skip(1).for_each(|branch| self.visit(branch));
            }
            _ if self.visit_change(part) => {}
            _ => part.parts().into_iter().for_each(|part| self.visit(part)),
        }
        if matches!(part, Part::Statement(Stmt::While(..) | Stmt::Do(..))) {
            self.repeat_reads_since(start);
        }
        self.close_scope(outer);
    }

    /// Visits a part that only decides a variable's next value, so that a look at that variable is no use of it.
    fn visit_for(&mut self, name: Option<&str>, part: Part<'a>) {
        let before =
            self.scope.iter().enumerate().rfind(|(_, it)| Some(it.name) == name).map(|(at, it)| (at, it.last_read));
        self.visit(part);
        if let Some((at, last_read)) = before.filter(|&(at, _)| self.scope[at].last_read < usize::MAX) {
            self.scope[at].last_read = last_read;
        }
    }

    /// Visits a part that changes a variable and uses it for nothing else. Says whether it is one.
    fn visit_change(&mut self, part: Part<'a>) -> bool {
        let Some((root, path)) = self.effects.change_at(part) else { return false };
        let Some(at) = self.scope.iter().rposition(|variable| Some(variable.name) == variable_name(root)) else {
            return false;
        };
        let others: Vec<&Expr> = match part {
            Part::Statement(Stmt::Assignment(assignment)) => {
                path.iter().flat_map(|link| link.arguments()).chain([&assignment.1.rhs]).collect()
            }
            Part::Value(value) if let Some(call) = last_call(part) => {
                let gives_nothing =
                    ONLY_CHANGE.contains(&call.name.as_str()) || self.dropped.contains(&ptr::from_ref(value));
                // To a method of the script's, `this` may be a player.
                let may_be_kept = !self.scope[at].is_plain && !changes_receiver(call);
                if !gives_nothing || may_be_kept || chain_of(value).1.len() > path.len() + 1 {
                    return false;
                }
                path.iter().flat_map(|link| link.arguments()).chain(&call.args).collect()
            }
            _ => return false,
        };
        let Variable { name, is_plain, .. } = self.scope[at];
        if !is_plain && path.iter().any(|link| ["game", "rules"].contains(&name) || self.may_be_shared(*link)) {
            return false;
        }
        let only_feeds = others.iter().all(|&other| self.effects.is_inert(other.into(), false));
        for other in others {
            self.visit_for(only_feeds.then_some(name), other.into());
        }
        self.scope[at].first_change.get_or_insert((self.now, root.position()));
        true
    }

    /// Whether a link may lead from `game`, a player or `rules` to one of its properties.
    fn may_be_shared(&self, link: Link) -> bool {
        match link {
            Link::Property(name) => self.effects.is_field(link) || self.effects.words.shared_properties.contains(&name),
            Link::Index(Expr::IntegerConstant(..)) => false,
            _ => self.spells_fields,
        }
    }

    /// Whether a value is that of a field, or a part of one.
    fn is_plain(&self, value: &Expr) -> bool {
        let (root, links) = chain_of(value);
        let is_plain = |name: &str| self.scope.iter().rfind(|it| it.name == name).is_some_and(|it| it.is_plain);
        !links.iter().any(|link| link.is_method())
            && (variable_name(root).is_some_and(is_plain) || links.iter().any(|link| self.effects.is_field(*link)))
    }

    fn read(&mut self, name: &str, when: usize) {
        if let Some(variable) = self.scope.iter_mut().rfind(|variable| variable.name == name) {
            variable.last_read = variable.last_read.max(when);
        }
    }

    /// What a loop reads, it may read again after its last change.
    fn repeat_reads_since(&mut self, start: usize) {
        self.now += 1;
        for variable in self.scope.iter_mut().filter(|variable| variable.last_read >= start) {
            variable.last_read = variable.last_read.max(self.now);
        }
    }

    fn close_scope(&mut self, outer: usize) {
        for variable in self.scope.drain(outer..).filter(|variable| !variable.name.starts_with('_')) {
            if let Variable { action_at: Some(position), last_read: 0, .. } = variable {
                report_unread_action(variable.name, position, self.findings);
            }
            if let Variable { help: Some(help), first_change: Some((changed, position)), .. } = variable
                && variable.last_read <= changed
            {
                let message =
                    format!("{} is a copy that is not used again, so this change is lost", quoted(variable.name));
                self.findings.slip(position, &message, help);
            }
        }
    }
}
