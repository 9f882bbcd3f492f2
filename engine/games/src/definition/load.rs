//! Runs a script that defines a game.

use std::cell::Cell;
use std::rc::Rc;

use rhai::{Dynamic, NativeCallContext, Position};

use dicecup_bundled::Bundled;
use dicecup_rules::text::{did_you_mean, quoted};
use dicecup_script::values::describe;
use dicecup_script::variant::{Place, RunningScript};
use dicecup_script::{Fault, Native, Sandbox, Script, ScriptError, Source};

use super::{Family, Loaded, LoadedGame, ScriptRequest};

/// Calls of `game` in one script, each of which may compile another.
const MAX_BASES: u32 = 100;

impl ScriptRequest {
    /// Runs the script, and makes the game of whichever family it left in `rules`.
    pub fn load(&self) -> Result<LoadedGame, ScriptError> {
        self.run(|loaded| {
            let finished = self.families.iter().find_map(|family| (family.scripting.as_ref()?.finish)(loaded));
            let no_game = || no_rules(&self.source, &format!("`rules` is {}, not a game", describe(loaded.rules)));
            finished.unwrap_or_else(|| Err(no_game().into()))
        })
    }

    /// Runs the script's top level, and then `finish`, inside its sandbox.
    pub fn run<T>(&self, finish: impl FnOnce(&Loaded) -> Result<T, ScriptError>) -> Result<T, ScriptError> {
        let sandbox = Sandbox::new(&self.source, &self.options);
        sandbox.enter(|| {
            let (script, rules) = run(&self.source, &sandbox, self)?;
            finish(&Loaded { rules: &rules, script: &script, request: self })
        })
    }
}

/// The bundled script with this name, in any letter case, and its family.
pub fn bundled_game(families: &'static [Family], name: &str) -> Option<(&'static Family, &'static Bundled)> {
    let mut all = families.iter().flat_map(|family| family.games.iter().map(move |script| (family, script)));
    all.find(|(_, script)| script.name.eq_ignore_ascii_case(name))
}

fn no_rules(source: &Source, message: &str) -> Fault {
    let help = "a variant begins with `let rules = game(\"tiles\");`, or another game, and then changes `rules`; \
                a game of your own begins with `let rules = new_game();`";
    Fault::new(source, Position::NONE, message).help(Some(help))
}

/// Runs a script, and returns it with what it left in `rules`.
fn run(source: &Source, sandbox: &Rc<Sandbox>, request: &ScriptRequest) -> Result<(Rc<Script>, Dynamic), Fault> {
    let running = RunningScript::default();
    let script = Rc::new(Script::parse(source, sandbox, |engine| {
        for scripting in request.families.iter().filter_map(|family| family.scripting.as_ref()) {
            (scripting.register)(engine, &running, &request.overrides);
        }
        let (running, request, calls) = (running.clone(), request.clone(), Cell::new(0));
        engine.register_fn("game", move |call: NativeCallContext, name: &str| {
            calls.set(calls.get() + 1);
            match running.place(call.call_position()) {
                Some(place) if calls.get() <= MAX_BASES => base_game(name, place, &request),
                _ => Err(format!("the script has passed the limit of {MAX_BASES} calls of `game`").into()),
            }
        });
    })?);
    running.set(&script);
    let rules = script.run()?.get("rules").map(Dynamic::flatten_clone);
    let is_bot = script.functions_named("choose").next().is_some();
    rules
        .map(|rules| (script, rules))
        .ok_or_else(|| no_rules(source, if is_bot { "this is a bot, not a game" } else { "the script has no `rules`" }))
}

fn base_game(name: &str, place: Place, request: &ScriptRequest) -> Native<Dynamic> {
    let families = request.families;
    if let Some((_, script)) = bundled_game(families, name) {
        return run(&Source::new(script.name, script.text), &place.script.sandbox, request)
            .map(|(_, rules)| rules)
            .map_err(|fault| fault.to_string().into());
    }
    let standard = || families.iter().filter(|family| family.standard.is_some());
    if let Some(draft) = standard()
        .find(|family| family.name.eq_ignore_ascii_case(name))
        .and_then(|family| family.scripting.as_ref()?.draft)
    {
        return Ok(draft(place));
    }
    let scripts = families.iter().flat_map(|family| family.games).map(|script| script.name);
    let hint = did_you_mean(name, standard().map(|family| family.name).chain(scripts));
    Err(format!("there is no bundled game {}{hint}", quoted(name)).into())
}
