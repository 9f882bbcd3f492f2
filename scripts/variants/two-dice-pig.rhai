// Pig with two dice: one 1 loses the turn, two lose all.
let rules = game("pig");
rules.dice = 2;
rules.outcome = |faces| {
    let dice = faces.map(|face| face.value);
    switch dice.count(1) {
        0 => dice.sum(),
        1 => "bust",
        _ => "wipeout",
    }
};
