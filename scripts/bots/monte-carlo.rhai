// Tries each move in many random games, and takes the best.

fn choose(game) {
    // Games at a larger table take longer, so it tries fewer of them.
    let seats = game.scores.len();
    let tries = if game.family == "yahtzee" { 120 / seats } else { 400 / seats };

    if game.family == "own" {
        // Scripted rules are slower, and far slower where players keep lists, since few steps then repeat.
        let keeps_lists = game.players[0].values().some(|field| type_of(field) == "array");
        tries = if keeps_lists { 4 / seats } else { 100 / seats };
    }
    game.moves.max_by(|option| {
        let result = game.playouts(option, max(tries, 1));
        if game.family == "yahtzee" {
            // Players cannot hinder each other, and the score is the steadier guide.
            if game.rules.winner == "lowest" { -result.score } else { result.score }
        } else if seats == 1 && game.family == "own" && game.rules.winner == "lowest" {
            // Alone, most games count as won, so the score decides.
            result.win - result.score / 1000000.0
        } else {
            // The score only breaks ties.
            result.win + result.score / 1000000.0
        }
    })
}
