//! The language that the player reads. As in gettext, a text is looked up by its English, and stays so if it is not found.
//!
//! The catalogues in use are the thread's, so that whatever shows a text need not be handed them. The command line never
//! chooses any.

#[cfg(all(test, feature = "gui"))]
mod tests;

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::fmt::Display;

pub use crate::content::catalogue::phrase;
use crate::content::catalogue::{Catalogue, key_in};

/// Translates a text. `tr!("{count} left", count = 3)` fills its blanks, and `tr!(in "verb", "Fly")` gives a context.
///
/// The text must be a plain literal, since `menus.pot` is gathered from the source.
macro_rules! tr {
    ($english:literal) => { $crate::translation::translated($english) };
    (in $context:literal, $english:literal) => { $crate::translation::translated_in($context, $english) };
    ($english:literal, $($blank:ident $(= $value:expr)?),+ $(,)?) => {
        $crate::translation::filled(
            $crate::translation::translated($english),
            &[$((stringify!($blank), &$crate::translation::tr!(@value $blank $($value)?))),+],
        )
    };
    (@value $blank:ident) => { $blank };
    (@value $blank:ident $value:expr) => { $value };
}
pub(crate) use tr;

/// The context of the words that generated bosses and attacks are named with.
pub const GENERATED: &str = "generated name";

thread_local! {
    /// The first that has a text gives it.
    static CATALOGUES: RefCell<Vec<Catalogue>> = const { RefCell::new(Vec::new()) };
    /// Each translation that has been shown is kept once and for good, so that it can stand wherever a literal does.
    static SHOWN: RefCell<BTreeSet<&'static str>> = const { RefCell::new(BTreeSet::new()) };
}

pub fn use_catalogues(catalogues: Vec<Catalogue>) {
    CATALOGUES.set(catalogues);
}

fn find(key: &str) -> Option<&'static str> {
    // A panic's report comes here too, and must not panic again.
    CATALOGUES
        .try_with(|catalogues| {
            let catalogues = catalogues.try_borrow().ok()?;
            let translation = catalogues.iter().find_map(|catalogue| catalogue.get(key))?;
            Some(SHOWN.with_borrow_mut(|shown| {
                let kept = shown.get(translation).copied().unwrap_or_else(|| translation.to_owned().leak());
                shown.insert(kept);
                kept
            }))
        })
        .ok()?
}

/// For a text of a game's, or a [`phrase`]. It is not for what a player typed.
pub fn translated(text: &str) -> &str {
    find(text).unwrap_or(text)
}

pub fn translated_in<'a>(context: &str, text: &'a str) -> &'a str {
    find(&key_in(context, text)).unwrap_or(text)
}

/// Puts values in a text's `{blanks}`. Braces in a value stay as they are.
pub fn filled(text: &str, values: &[(&str, &dyn Display)]) -> String {
    let mut pieces = text.split('{');
    let mut whole = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let value = |(blank, rest)| Some((values.iter().find(|(name, _)| *name == blank)?.1, rest));
        whole += &piece
            .split_once('}')
            .and_then(value)
            .map_or_else(|| format!("{{{piece}"), |(value, rest)| format!("{value}{rest}"));
    }
    whole
}
