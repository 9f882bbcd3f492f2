//! Lines that a program must refuse: near misses of a legal move, and junk.

use std::collections::BTreeMap;

use dicecup_games::observed::{Miss, Offer};

use super::adapter::{Adapter, Answers};
use super::interpretation::Interpretation;

/// Text that no program should take for a move.
const JUNK: [&str; 2] = ["zzz", "99"];

/// A line to probe with.
pub struct Probe {
    /// The text.
    pub text: String,
    /// Whether it is wrong only because no roll is left.
    pub is_extra_roll: bool,
}

/// For each die, a keep that names a second one like it after the hand's last: a place past the range, or a face too many.
fn with_a_die_too_many(interpretation: &Interpretation, answers: &Answers, adapter: &Adapter) -> Vec<String> {
    let offers = interpretation.position.offers().iter().filter(|offer| offer.rerolls);
    let Some((offer, answer)) =
        offers.filter_map(|offer| Some((offer, answers.completing(offer)?))).find(|(_, answer)| answer.has_holes())
    else {
        return Vec::new();
    };
    let names_kept = answer.has_hole("kept") || answer.has_hole("kept_faces");
    if !(names_kept || answer.has_hole("rerolled") || answer.has_hole("rerolled_faces")) {
        return Vec::new();
    }
    let spell = |face: &String| {
        let hand = [interpretation.hand(), std::slice::from_ref(face)].concat();
        let items = hand.iter().filter(|other| (*other == face) == names_kept).cloned().collect();
        adapter.spell(answer, &Offer { items, ..offer.clone() }, &hand)
    };
    interpretation.hand().iter().map(spell).collect()
}

/// The probes for a prompt with these answers, in sorts that are to be typed equally often.
pub fn probes(interpretation: &Interpretation, answers: &Answers, adapter: &Adapter) -> Vec<Vec<Probe>> {
    let plain = |text: String| Probe { text, is_extra_roll: false };
    let mut misses = BTreeMap::<Option<Miss>, Vec<Probe>>::new();
    // Where items go one to a line, the first of an illegal move may begin a legal one.
    let is_whole = |offer: &&Offer| {
        !interpretation.keeps_all(offer) && (offer.items.is_empty() || !adapter.spelling.separator.contains('\n'))
    };
    for offer in interpretation.position.illegal_offers().iter().filter(is_whole) {
        let probe =
            |answer| Probe { text: adapter.spell(answer, offer, interpretation.hand()), is_extra_roll: offer.rerolls };
        misses.entry(offer.miss).or_default().extend(answers.completing(offer).map(probe));
    }
    let mut sorts: Vec<Vec<Probe>> = misses.into_values().collect();
    sorts.push(with_a_die_too_many(interpretation, answers, adapter).into_iter().map(plain).collect());

    let moves = interpretation.position.offers().iter().filter_map(|offer| Some((offer, answers.to(offer)?)));
    let fixed = answers.without_holes().map(|answer| adapter.spell(answer, &Offer::default(), &[]));
    let legal: Vec<String> =
        moves.map(|(offer, answer)| adapter.spell(answer, offer, interpretation.hand())).chain(fixed).collect();
    let is_illegal =
        |probe: &Probe| (probe.is_extra_roll || !legal.contains(&probe.text)) && !probe.text.contains('\n');
    for sort in &mut sorts {
        sort.retain(is_illegal);
    }

    // A program may rightly overlook a stray comma, so one is added only to what is wrong without it.
    let wrong = sorts.iter().flatten().filter(|probe| !probe.is_extra_roll && !probe.text.is_empty());
    let with_comma = wrong.flat_map(|Probe { text, .. }| [format!("{text},"), format!(",{text}")]).map(plain).collect();
    let junk = JUNK.map(str::to_owned).map(plain).into_iter().filter(is_illegal).collect();
    sorts.extend([with_comma, junk]);
    sorts.retain(|sort| !sort.is_empty());
    sorts
}
