//! Whatever is pressed, clicked or resized, nothing panics and the session refuses no move.

use dicecup_games::catalog::games;
use dicecup_rules::dice::ChaCha;

use super::rig::Fixtures;
use crate::board::app::View;

/// The keys that play come up more often. None of them quits.
const KEYS: &str = "\r\r\r\r\r\r      yyybb123456790↑↓←→↑↓←→⇲\t\x1bhcur?né李";
const STEPS: usize = 150;

#[test]
fn random_keys_clicks_and_resizes_make_only_legal_moves() {
    let (fixtures, keys): (_, Vec<char>) = (Fixtures::default(), KEYS.chars().collect());
    let mut typed = 0;
    for (game, seed) in games().iter().map(|game| game.name).cycle().zip(0..24) {
        let mut random = ChaCha::new(seed);
        let seats = super::rig::game(game).seats();
        let seats = (1 + random.index(12)).clamp(*seats.start(), *seats.end());
        let players: Vec<&str> = ["李小龍の友達です", "bot:random", "Ann"].into_iter().cycle().take(seats).collect();
        let pace = if seed % 3 == 0 { "" } else { "--fast" };
        let mut rig = fixtures.open(&format!("{game} --seed {seed} {pace} --players {}", players.join(",")));
        for _ in 0..STEPS {
            let pause = [0, 40, 200, 1500, 1500][random.index(5)];
            let size = rig.terminal.size().unwrap();
            match random.index(20) {
                0 => rig.resize(80 + random.index(50) as u16, 24 + random.index(15) as u16).draw(),
                1 => rig.resize(random.index(90) as u16, random.index(26) as u16).draw(),
                2..6 => rig.click_at(
                    random.index(size.width.into()) as u16,
                    random.index(usize::from(size.height) - 1) as u16,
                    pause,
                ),
                _ => rig.press_after(keys[random.index(keys.len())], pause),
            }
            if rig.app.targets.is_hidden {
                rig.press("\r").resize(80, 24);
            }
            rig.draw();
            // A rematch would draw a fresh seed.
            if rig.app.has_ended || !matches!(&rig.app.view, View::Game(game) if !game.is_over()) {
                break;
            }
        }
        assert_eq!((rig.refused, &rig.app.failure), (0, &None), "{game}");
        typed += rig.typed;
    }
    assert!(typed > 200, "only {typed} moves were made");
}
