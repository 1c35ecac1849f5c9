//! The row that chooses the language.

use crate::translation::tr;
use crate::ui::context::Context;
use crate::ui::languages::offered;
use crate::ui::menu::{Item, cycled};

/// Its label keeps the English word, so that whoever cannot read the present language can find the way out.
pub fn item(cx: &Context) -> Item {
    let (tag, own_name) = (cx.languages.tag(), tr!(in "the name of this language", "English"));
    let name = match cx.languages.lacks_font {
        true => format!("{tag} (no font)"),
        false if own_name == "English" && tag != "en" => tag.into(),
        false => own_name.into(),
    };
    let shown =
        if cx.settings().language.is_some() || cx.languages.lacks_font { name } else { tr!("Automatic").into() };
    Item::new(tr!("Language")).choice(shown).help(tr!("Automatic follows your system. The workshop is in English."))
}

pub fn step(by: i32, cx: &mut Context) {
    let choices = Vec::from_iter([None].into_iter().chain(offered(cx.game.content()).into_iter().map(Some)));
    let place = choices.iter().position(|choice| *choice == cx.settings().language).unwrap_or(0);
    cx.profile.change_settings(|settings| settings.language.clone_from(&choices[cycled(place, by, choices.len())]));
}
