// Knucklebones: put each die in one of three columns. Equal dice multiply, and knock out those that face them.
let rules = new_game();
rules.seats = 2;
rules.player = #{ columns: [[], [], []] };
rules.turn = #{ die: 0 };

fn worth(columns) {
    let total = 0;
    for column in columns { for die in column { total += die * column.count(die); } }
    total
}

fn turn(game) { roll(1, rolled) }

fn rolled(game, dice) {
    game.die = dice[0];
    ask("Put the {die} in which column?", [1, 2, 3].filter(|number| game.columns[number - 1].len() < 3), placed)
}

fn placed(game, number) {
    let rival = game.others[0];
    let die = game.die;
    game.columns[number - 1].push(die);
    rival.columns[number - 1] = rival.columns[number - 1].filter(|other| other != die);
    for player in game.players { player.score = worth(player.columns); }
    if game.columns.all(|column| column.len() == 3) { end_game() } else { end_turn() }
}

fn board(game) {
    game.players.map(|player| `${player.name}: ${player.columns}`).join("\n")
}
