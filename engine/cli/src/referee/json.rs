//! The referee's report as JSON.

use serde_json::{Value, json};

use dicecup_programs::referee::{Adapter, Example, FaultTally, Summary};

fn example(Example { fault, game, screen }: &Example) -> Value {
    json!({ "after": fault.after, "game": game, "screen": screen, "printed": fault.printed, "expected": fault.expected })
}

fn fault(tally: &FaultTally) -> Value {
    let Example { fault, game, screen } = &tally.examples[0];
    let (kind, message) = fault.kind.words();
    json!({
        "kind": kind,
        "count": tally.count,
        "message": message,
        "after": tally.after,
        "game": game,
        "screen": screen,
        "printed": fault.printed,
        "expected": fault.expected,
        "examples": tally.examples.iter().map(example).collect::<Vec<_>>(),
    })
}

/// `error` is what the adapter lacks.
pub fn report(adapter: &Adapter, summary: &Summary, error: Option<&str>) -> Value {
    let patterns = adapter.patterns().zip(&summary.counts.matches);
    let patterns =
        patterns.map(|(pattern, matches)| json!({ "line": pattern.line, "pattern": pattern.text, "matches": matches }));
    json!({
        "passed": error.is_none() && summary.faults.is_empty(),
        "games": summary.games,
        "finished": summary.finished,
        "faultless": summary.faultless,
        "faults": summary.faults.values().map(fault).collect::<Vec<_>>(),
        "error": error,
        "checked": summary.counts.checks,
        "moves": summary.counts.moves,
        "probes": summary.counts.probes,
        "dice": {
            "judged": summary.dice.is_enough,
            "independent_rolls": summary.dice.independent_rolls,
            "repeated": summary.dice.repeats,
            "waits": summary.dice.waits,
            "unseen_throws": summary.unseen_throws,
        },
        "patterns": patterns.collect::<Vec<_>>(),
    })
}
