//! What a bot can do with a move.

use std::rc::Rc;

use rhai::Engine;

use dicecup_rules::game::{Action, Datum, Ranking};
use dicecup_script::{Options, Plain, Properties, ScriptMove};

/// `points_now` is for moves that were made at the top level, before there was a position.
/// `on_inspect` is called whenever a script learns more of a move than its kind.
pub fn register(
    engine: &mut Engine,
    options: &Options,
    ranking: Ranking,
    on_inspect: &Rc<dyn Fn()>,
    points_now: impl Fn(&Action) -> Option<i64> + Clone + 'static,
) {
    engine.register_type_with_name::<ScriptMove>("move");
    let inspect = Rc::clone(on_inspect);
    let points = move |chosen: &ScriptMove| {
        inspect();
        chosen.points.or_else(|| points_now(&chosen.action)).unwrap_or(0)
    };
    let (same_points, sign) = (points.clone(), if ranking == Ranking::Lowest { -1 } else { 1 });
    let mut properties = Properties::<ScriptMove>::of("a move")
        .with("kind", |chosen| chosen.action.kind.name.into())
        .with("points", move |chosen| points(chosen).into())
        .with("merit", move |chosen| same_points(chosen).saturating_mul(sign).into());
    for name in options.vocabularies.iter().flat_map(|family| family.actions).filter_map(|kind| kind.property) {
        let inspect = Rc::clone(on_inspect);
        properties = properties.with(name, move |ScriptMove { action, .. }| {
            inspect();
            action
                .argument
                .as_ref()
                .filter(|_| action.kind.property == Some(name))
                .map(Datum::to_dynamic)
                .unwrap_or_default()
        });
    }
    properties.register(engine);
    for (operator, when_equal) in [("==", true), ("!=", false)] {
        let inspect = Rc::clone(on_inspect);
        engine.register_fn(operator, move |a: ScriptMove, b: ScriptMove| {
            inspect();
            (a.action == b.action) == when_equal
        });
    }
    for name in ["to_string", "to_debug"] {
        let inspect = Rc::clone(on_inspect);
        engine.register_fn(name, move |chosen: ScriptMove| {
            inspect();
            chosen.action.to_string()
        });
    }
}
