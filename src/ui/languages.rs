//! Choosing the language: from the settings or the system's wishes, among those that there is a catalogue and a font for.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::wording::first_fault;
use crate::art::SpareFont;
use crate::content::catalogue::Catalogue;
use crate::content::{Content, Diagnostics, Tree, builtin};
use crate::platform::locale;
use crate::translation::use_catalogues;

/// The language of the source, which needs no catalogue.
const ENGLISH: &str = "en";
const MENUS: &str = "assets/languages";
/// A language is still used if a font lacks one in so many of its letters.
const LETTERS_TO_A_LACK: usize = 100;

pub struct Languages {
    /// The system's, the most wanted first.
    system: Vec<String>,
    pub find_font: fn(&str) -> Rc<dyn SpareFont>,
    pub font: Rc<dyn SpareFont>,
    /// The one chosen, even if it cannot be shown.
    tag: String,
    /// The setting and the game that it was chosen for.
    chosen_for: Option<(Option<String>, Content)>,
    pub lacks_font: bool,
}

/// The tags of the languages that the menus or this game are in.
pub fn offered(game: &Content) -> Vec<String> {
    let menus = builtin::files_under(MENUS).into_iter().filter_map(|file| file.strip_suffix(".po").map(String::from));
    let own = game.game().into_iter().flat_map(|game| &game.languages).map(|language| language.tag.clone());
    BTreeSet::from_iter(menus.chain(own).chain([ENGLISH.into()])).into_iter().collect()
}

/// The offer that is this tag, or else another form of its language.
fn nearest<'a>(wish: &str, offers: impl Iterator<Item = &'a String> + Clone) -> Option<&'a String> {
    let language = |tag: &str| tag.split(['-', '_']).next().unwrap_or_default().to_lowercase();
    let same = offers.clone().find(|tag| tag.eq_ignore_ascii_case(wish));
    same.or_else(|| offers.into_iter().find(|tag| language(tag) == language(wish)))
}

fn best_match<'a>(wishes: impl IntoIterator<Item = &'a String>, offered: &'a [String]) -> &'a str {
    wishes.into_iter().find_map(|wish| nearest(wish, offered.iter())).map_or(ENGLISH, String::as_str)
}

/// The open game's comes first. The built-in game's has the ships and the ending that an author's may borrow.
fn catalogues(tag: &str, game: &Content, campaign: &Content) -> Vec<Result<Catalogue, Diagnostics>> {
    let of = |content: &Content| {
        let languages = &content.game()?.languages;
        let tag = nearest(tag, languages.iter().map(|language| &language.tag))?;
        Some(Catalogue::read(content.tree(), &languages.iter().find(|language| language.tag == *tag)?.file))
    };
    let built_in = offered(campaign);
    let menus = nearest(tag, built_in.iter()).filter(|&tag| tag != ENGLISH);
    let menus = menus.map(|tag| Catalogue::read(&Tree::default(), &format!("squall:/{MENUS}/{tag}.po")));
    [of(game), menus, (!game.is(campaign)).then(|| of(campaign)).flatten()].into_iter().flatten().collect()
}

impl Languages {
    pub fn new(system: Vec<String>) -> Self {
        let (find_font, tag) = (locale::spare_font, ENGLISH.to_owned());
        Self { system, find_font, font: find_font(&tag), tag, chosen_for: None, lacks_font: false }
    }

    /// Brings the language up to date with the setting and the open game, and gives what to tell the player.
    pub fn follow(&mut self, setting: &Option<String>, game: &Content, campaign: &Content) -> Vec<String> {
        if self.chosen_for.as_ref().is_some_and(|(before, content)| before == setting && content.is(game)) {
            return Vec::new();
        }
        self.chosen_for = Some((setting.clone(), game.clone()));
        let tag = best_match(setting.iter().chain(&self.system), &offered(game)).to_owned();
        let is_new = tag != self.tag;
        if is_new {
            (self.font, self.tag) = ((self.find_font)(&tag), tag);
        }
        let mut news = Vec::new();
        let all = catalogues(&self.tag, game, campaign).into_iter();
        let all = Vec::from_iter(all.filter_map(|read| read.map_err(|faults| news.push(first_fault(&faults))).ok()));
        let letters = BTreeSet::from_iter(all.iter().flat_map(Catalogue::letters));
        let is_lacking = |&&letter: &&char| !crate::art::has_letter(letter) && self.font.advance(letter).is_none();
        self.lacks_font = letters.iter().filter(is_lacking).count() * LETTERS_TO_A_LACK > letters.len();
        if self.lacks_font && is_new {
            news.push(format!(
                "There is no font here for the language \"{}\", so the game stays in English. Install one, such as Noto Sans CJK, and start the game again.",
                self.tag
            ));
        }
        use_catalogues(if self.lacks_font { Vec::new() } else { all });
        news
    }

    /// Has the next `follow` choose afresh.
    #[cfg(test)]
    pub fn set_system(&mut self, system: Vec<String>) {
        (self.system, self.chosen_for) = (system, None);
    }

    /// The language that the player is in fact reading.
    pub fn shown(&self) -> &str {
        if self.lacks_font { ENGLISH } else { &self.tag }
    }

    pub fn tag(&self) -> &str {
        &self.tag
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_game_s_catalogue_serves_any_form_of_its_language() {
        let game = r#"Game(name: "G", stages: ["s.ron"], languages: {"ja-JP": "a.po", "en-US": "a.po"})"#;
        let files = [("game.ron", game), ("s.ron", "Stage(script: [])"), ("a.po", "msgid \"G\"\nmsgstr \"H\"")];
        let (game, campaign) = (Content::open(&Tree::from_iter(files), "game.ron").unwrap(), Content::campaign());
        for (tag, is_served) in [("ja", true), ("en", true), ("zh-Hans", false)] {
            let first = catalogues(tag, &game, &campaign).remove(0).unwrap();
            assert_eq!(first.get("G").is_some(), is_served, "{tag}");
        }
    }

    #[test]
    fn the_first_wish_that_can_be_met_is() {
        let offered = ["en", "ja", "pt-BR", "pt-PT", "zh-Hans"].map(String::from);
        for (wishes, chosen) in
            [("ja-JP en", "ja"), ("en-GB ja", "en"), ("de zh_CN", "zh-Hans"), ("pt-pt", "pt-PT"), ("jam C", "en")]
        {
            assert_eq!(best_match(&Vec::from_iter(wishes.split(' ').map(String::from)), &offered), chosen);
        }
    }
}
