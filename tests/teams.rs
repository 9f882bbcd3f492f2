//! Teams, and games that nobody wins.

use serde_json::json;

use crate::support::{Folder, assert_near, command, json};

/// Each rolls a die, or takes 3 points.
fn with_game(rules: &str, ending: &str) -> Folder {
    let folder = Folder::new();
    let script = format!(
        r#"let rules = new_game(); {rules}
        fn turn(game) {{ ask("Roll, or take 3?", ["roll", "take"], chose) }}
        fn chose(game, choice) {{ if choice == "roll" {{ roll(1, rolled) }} else {{ next(rolled, [3]) }} }}
        fn rolled(game, dice) {{
            game.score = dice[0];
            if game.seat + 1 < game.seats {{ end_turn() }} else {{ {ending} }}
        }}"#
    );
    folder.write("g.rhai", script);
    folder
}

#[test]
fn a_team_adds_its_scores_and_wins_whole() {
    let folder = with_game("rules.seats = 4; rules.teams = 2;", "end_game()");
    folder.write("g.yaml", "{game: g.rhai, players: [A, B, C, D], rolls: [6, 4, 1, 4], inputs: [r, r, r, r]}");
    command(&folder, "replay g.yaml").exits(0).prints("B and D win together!");
    let solved = json(&folder, "solve g.rhai")["win_chance"].take();
    assert_eq!((&solved[0], &solved[1]), (&solved[2], &solved[3]));
    assert_near(&solved[0], 1.0 - solved[1].as_f64().unwrap(), 1e-9);
    let played = json(&folder, "sim g.rhai optimal optimal optimal optimal --games 20000");
    for seat in 0..4 {
        assert_near(&played["turn_order"][seat]["win_rate"], solved[seat].as_f64().unwrap(), 0.012);
    }
    assert!(played["tie_rate"].as_f64().unwrap() < 0.2, "{played}");
    // Bots keep their partners.
    let uneven = json(&folder, "sim g.rhai optimal random optimal random --games 2000");
    assert_eq!(uneven["bots"][0]["win_rate"], uneven["bots"][2]["win_rate"]);
}

#[test]
fn a_cooperative_game_is_won_or_lost_by_all() {
    let folder = with_game("rules.seats = 2; rules.teams = 1;", "if game.scores.sum() >= 7 { win() } else { lose() }");
    folder.write("g.yaml", "{game: g.rhai, players: [A, B], inputs: [take, take]}");
    command(&folder, "replay g.yaml").exits(0).prints("Nobody wins.");
    // The first rolls. After 4 to 6 the second takes 3, and after 1 to 3 wins on 1 to 3 sides.
    let solved = json(&folder, "solve g.rhai")["win_chance"].take();
    (0..2).for_each(|seat| assert_near(&solved[seat], 0.5 + 6.0 / 36.0, 1e-9));
    let played = json(&folder, "sim g.rhai expert expert --games 5000");
    assert_near(&played["no_winner_rate"], 1.0 / 3.0, 0.02);
    assert_eq!(played["tie_rate"], json!(0.0));
}

#[test]
fn the_chances_leave_out_the_games_that_nobody_wins() {
    let folder = with_game("rules.seats = 2;", "if game.scores[0] == game.score { win([]) } else { end_game() }");
    let solved = json(&folder, "solve g.rhai")["win_chance"].take();
    let played = json(&folder, "sim g.rhai optimal optimal --games 20000");
    for seat in 0..2 {
        assert_near(&played["turn_order"][seat]["win_rate"], solved[seat].as_f64().unwrap(), 0.012);
    }
    assert_near(&played["no_winner_rate"], 1.0 - solved[0].as_f64().unwrap() - solved[1].as_f64().unwrap(), 0.012);
}
