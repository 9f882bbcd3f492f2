//! `rules.text`: a script's own words for a dialogue.

use super::{Message, Narrated, wording};
use crate::game::Rewording;
use crate::text::{nearest, quoted, same_name};

/// Every message of a game's dialogue, its own first.
pub fn messages_of<G: Narrated>() -> impl Iterator<Item = &'static Message> {
    G::MESSAGES.iter().copied().chain([wording::MESSAGES]).flatten()
}

/// Replaces one message, or says why not.
pub fn reword<G: Narrated>(rewording: &mut Rewording, key: &str, template: &str) -> Result<(), String> {
    let message = messages_of::<G>().find(|message| message.key == key).ok_or_else(|| {
        let near = nearest(key, messages_of::<G>().map(|message| message.key));
        let hint = near.map(|near| format!("did you mean `{near}`? ")).unwrap_or_default();
        format!("this game has no message {}; {hint}`dicecup list GAME --wording` shows them", quoted(key))
    })?;
    message.check(template)?;
    if message.is_word() {
        G::check_word(template).map_err(|reason| format!("`{key}` cannot be {}: {reason}", quoted(template)))?;
    }
    rewording.set(key, template);
    Ok(())
}

/// Refuses two typed words that are alike, unless one's key begins with the other's: those are for one move.
pub fn check_words<G: Narrated>(rewording: &Rewording) -> Result<(), String> {
    let words = || messages_of::<G>().filter(|message| message.is_word());
    let clash = |(a, b): &(&Message, &Message)| {
        a.key < b.key && !b.key.starts_with(a.key) && same_name(a.template_in(rewording), b.template_in(rewording))
    };
    match words().flat_map(|a| words().map(move |b| (a, b))).find(clash) {
        Some((a, b)) => {
            Err(format!("`{}` and `{}` would both be typed as {}", a.key, b.key, quoted(a.template_in(rewording))))
        }
        None => Ok(()),
    }
}
