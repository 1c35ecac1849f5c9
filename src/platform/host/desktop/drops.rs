//! The dropped files that miniquad reads.

use std::path::PathBuf;

use macroquad::miniquad::window;

use super::files;
use crate::platform::host::Event;

/// miniquad only gives copies of what it read, so no more than this is compared on each frame.
const MOST_COMPARED: usize = 256 << 10;

/// Windows never announces a drop. There it shows only as a change in miniquad's list, or in the bytes of a file.
#[derive(Default)]
pub struct Drops {
    paths: Vec<PathBuf>,
    /// Of each of those files, unless they were large.
    bytes: Vec<Vec<u8>>,
}

impl Drops {
    pub fn take(&mut self) -> Vec<Event> {
        let announced = !macroquad::prelude::get_dropped_files().is_empty();
        let paths = (0..window::dropped_file_count()).filter_map(window::dropped_file_path).collect();
        self.sift(announced, paths, |index| window::dropped_file_bytes(index).unwrap_or_default())
    }

    fn sift(&mut self, announced: bool, paths: Vec<PathBuf>, bytes_of: impl Fn(usize) -> Vec<u8>) -> Vec<Event> {
        let is_unchanged = |(index, last): (usize, &Vec<u8>)| bytes_of(index) == *last;
        if !announced && paths == self.paths && self.bytes.iter().enumerate().all(is_unchanged) {
            return Vec::new();
        }
        let bytes = Vec::from_iter((0..paths.len()).map(&bytes_of));
        let is_small = bytes.iter().map(Vec::len).sum::<usize>() <= MOST_COMPARED;
        *self = Self { paths: paths.clone(), bytes: if is_small { bytes.clone() } else { Vec::new() } };
        // miniquad passes on only what it could read as a file.
        if paths.is_empty() {
            return vec![Event::Notice(files::UNREADABLE_DROP.into())];
        }
        paths.into_iter().zip(bytes).map(|(path, bytes)| Event::File(files::opened(path, bytes))).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_is_edited_and_dropped_again_arrives_again_unannounced() {
        let mut drops = Drops::default();
        let mut frame = |announced, text: &str| drops.sift(announced, vec!["rain.ron".into()], |_| text.into());
        let arrival = |text: &str| [Event::File(files::opened("rain.ron".into(), text.into()))];
        assert_eq!(frame(false, "one"), arrival("one"));
        assert_eq!(frame(false, "one"), []);
        assert_eq!(frame(false, "two"), arrival("two"));
        assert_eq!(frame(true, "two"), arrival("two"));
    }
}
