//! Routes kept as text under tests/campaign/: a line for each, with a letter for each leg, and a count where it repeats.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::PathBuf;

use crate::pilot::steer::{LEG_TICKS, Steer};
use crate::sim::Input;

const HEADER: &str = "squall routes 1";
/// Setting this writes the routes that had to be solved again back to their file.
const STORE: &str = "SQUALL_STORE_ROUTES";

pub struct Routes {
    path: PathBuf,
    read: BTreeMap<String, String>,
    kept: BTreeMap<String, String>,
}

impl Routes {
    pub fn open(name: &str) -> Self {
        let path = PathBuf::from(format!("{}/tests/campaign/{name}.routes", env!("CARGO_MANIFEST_DIR")));
        let text = std::fs::read_to_string(&path).unwrap();
        assert_eq!(text.lines().next(), Some(HEADER));
        let read = text.lines().filter_map(|line| line.split_once(": ")).map(|(key, route)| (key.into(), route.into()));
        Self { path, read: read.collect(), kept: BTreeMap::new() }
    }

    /// Its last leg is whole, though the run may end sooner.
    pub fn get(&self, key: &str, shoots: bool) -> Vec<Input> {
        self.read.get(key).map(|text| decode(text, shoots)).unwrap_or_default()
    }

    pub fn keep(&mut self, key: &str, route: &[Input]) {
        self.kept.insert(key.into(), encode(route));
    }

    pub fn close(self) {
        let stale = self.kept.iter().filter(|&(key, route)| self.read.get(key) != Some(route)).count();
        if std::env::var_os(STORE).is_some() {
            let lines = self.kept.iter().map(|(key, route)| format!("{key}: {route}\n"));
            std::fs::write(self.path, lines.fold(format!("{HEADER}\n"), |text, line| text + &line)).unwrap();
        } else if stale > 0 {
            println!("{stale} routes were solved again; run with {STORE}=1 to store them");
        }
    }
}

fn encode(route: &[Input]) -> String {
    let mut text = String::new();
    for held in route.chunk_by(|a, b| a == b) {
        let steer = Steer::all().find(|steer| [false, true].map(|shoots| steer.input(shoots)).contains(&held[0]));
        let legs = held.len().div_ceil(LEG_TICKS as usize);
        if legs > 1 {
            write!(text, "{legs}").unwrap();
        }
        text.push(char::from(b'a' + steer.unwrap().index() as u8));
    }
    text
}

fn decode(text: &str, shoots: bool) -> Vec<Input> {
    let inputs = |held: &str| {
        let (legs, letter) = held.split_at(held.len() - 1);
        let steer = Steer::from_index(usize::from(letter.as_bytes()[0] - b'a'));
        std::iter::repeat_n(steer.input(shoots), legs.parse().unwrap_or(1) * LEG_TICKS as usize)
    };
    text.split_inclusive(char::is_alphabetic).flat_map(inputs).collect()
}

#[test]
fn a_route_survives_being_stored() {
    let text = "a12qp2c";
    assert_eq!((decode(text, true).len(), encode(&decode(text, true)).as_str()), (16 * 6, text));
}
