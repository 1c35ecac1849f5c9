//! What follows the `#` in the page's address. It always says what is open, so that a reload comes back to it.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use super::link::ShareLink;
use crate::content::link_text::{self, DAMAGED};

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'/');
/// Facebook adds this to addresses that have no fragment.
const MEANINGLESS: &str = "_=_";

#[derive(Debug)]
pub enum Address {
    /// The author's latest project.
    Workshop,
    Project(String),
    Gallery(String),
    /// With the fragment that it came in.
    Link(Box<ShareLink>, String),
}

impl Address {
    /// `None` if a fragment asks for nothing, and a sentence if what it asks for cannot be made out.
    pub fn read(fragment: &str) -> Option<Result<Self, String>> {
        let unescape = |text: &str| percent_decode_str(text).decode_utf8_lossy().into_owned();
        Some(Ok(match unescape(fragment).split_once('=') {
            _ if fragment.is_empty() || fragment == MEANINGLESS => return None,
            _ if fragment == "workshop" => Self::Workshop,
            Some(("workshop", id)) => Self::Project(id.into()),
            Some(("gallery", path)) => Self::Gallery(path.into()),
            _ => {
                let plain = link_text::unescape(fragment);
                let link =
                    ShareLink::read(plain.rsplit_once("#p").map_or(&plain, |(before, _)| &plain[before.len()..]));
                return Some(link.unwrap_or(Err(DAMAGED.into())).map(|link| Self::Link(link.into(), fragment.into())));
            }
        }))
    }

    /// A whole address, as it is pasted.
    pub fn read_pasted(text: &str) -> Result<Self, String> {
        let fragment = text.split_once('#').map_or(text, |(_, fragment)| fragment).trim();
        Self::read(fragment).unwrap_or(Err(DAMAGED.into()))
    }

    pub fn fragment(&self) -> String {
        match self {
            Self::Workshop => "workshop".into(),
            Self::Project(id) => format!("workshop={}", utf8_percent_encode(id, ESCAPED)),
            Self::Gallery(path) => format!("gallery={}", utf8_percent_encode(path, ESCAPED)),
            Self::Link(_, fragment) => fragment.clone(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LINKS: [&str; 2] =
        [include_str!("../../../tests/frozen/rain.link"), include_str!("../../../tests/frozen/fret.link")];

    #[test]
    fn a_link_opens_however_a_chat_program_has_mangled_it() {
        for link in LINKS.map(str::trim) {
            let files = |text: &str| match Address::read_pasted(text) {
                Ok(Address::Link(link, _)) => link.project.files.files(),
                other => panic!("{other:?} of {text}"),
            };
            let (head, tail) = link.split_at(60);
            let swaps = [
                ("=", "%3D"),
                ("=", "%3d"),
                ("=", "%253D"),
                ("=", "=3D"),
                ("=", "&#61;"),
                ("=", ""),
                ("pattern", "Pattern"),
            ];
            let marks =
                [("_", "%5F"), ("_", "\\_"), ("_", "%5C_"), ("-", "%2D"), ("-", "+"), ("_", "/"), ("-", "\u{2011}")];
            let swapped = swaps.into_iter().chain(marks).map(|(from, to)| link.replace(from, to));
            let broken = [" ", "%20", "%0D%0A", "\n> ", "\u{200b}", "%C2%AD"].map(|gap| format!("{head}{gap}{tail}"));
            let ended = [".", ")", "%3E", "==", "%22,", "?utm_source=chat", "&fbclid=a", ":~:text=a", " have a go"]
                .map(|end| format!("{link}{end}"));
            for mangled in swapped.chain(broken).chain(ended) {
                assert_eq!(files(&format!("https://example.org/pattern1/#{mangled}")), files(link));
            }
            assert_eq!(files(&format!("https://example.org/pattern1/%23{link}")), files(link));
        }
    }

    #[test]
    fn any_other_fragment_is_called_damaged_and_a_projects_comes_back() {
        for fragment in ["patt", "pattern", "pattern=eJw", "pattern0=eJw", "ttern1=eJw", "%"] {
            assert_eq!(Address::read(fragment).unwrap().unwrap_err(), DAMAGED);
        }
        let fragment = Address::Project("雨 100%=a/b.ron".into()).fragment();
        assert!(matches!(Address::read(&fragment), Some(Ok(Address::Project(id))) if id == "雨 100%=a/b.ron"));
    }
}
