//! Which keys and pad buttons do what. Rebinding never leaves an action bare, or one key on two actions.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::translation::phrase;

/// Something that a key or a button can be bound to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    Up,
    Down,
    Left,
    Right,
    Shoot,
    Focus,
    Bomb,
    Release,
    Pause,
    Retry,
}

impl Action {
    pub const ALL: [Self; 10] = [
        Self::Up,
        Self::Down,
        Self::Left,
        Self::Right,
        Self::Shoot,
        Self::Focus,
        Self::Bomb,
        Self::Release,
        Self::Pause,
        Self::Retry,
    ];

    pub fn label(self) -> &'static str {
        match self {
            Self::Up => phrase("Up"),
            Self::Down => phrase("Down"),
            Self::Left => phrase("Left"),
            Self::Right => phrase("Right"),
            Self::Shoot => phrase("Shoot"),
            Self::Focus => phrase("Focus"),
            Self::Bomb => phrase("Bomb"),
            Self::Release => phrase("Release"),
            Self::Pause => phrase("Pause"),
            Self::Retry => phrase("Retry"),
        }
    }
}

/// The names of the keys, or of the buttons, bound to each action of one device.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Bindings(BTreeMap<Action, Vec<String>>);

impl Bindings {
    /// On Linux a key is named by the layout: the one left of X is Y in German, W in French, and nameless in
    /// Russian. So each of those shoots, and every action also has a key that is not a letter.
    pub fn keyboard() -> Self {
        Self::from_table(|action| match action {
            Action::Up => &["Up"],
            Action::Down => &["Down"],
            Action::Left => &["Left"],
            Action::Right => &["Right"],
            Action::Shoot => &["Z", "Y", "W", "Space"],
            Action::Focus => &["Shift", "Right Shift"],
            Action::Bomb => &["X", "1"],
            Action::Release => &["C", "2"],
            Action::Pause => &["Esc", "P"],
            Action::Retry => &["R", "0"],
        })
    }

    /// Buttons go by their place on a standard pad, under the names that an Xbox pad gives them.
    pub fn gamepad() -> Self {
        Self::from_table(|action| match action {
            Action::Up => &["Up"],
            Action::Down => &["Down"],
            Action::Left => &["Left"],
            Action::Right => &["Right"],
            Action::Shoot => &["A"],
            Action::Focus => &["RB", "LB", "RT", "LT"],
            Action::Bomb => &["B"],
            Action::Release => &["X"],
            Action::Pause => &["Start"],
            Action::Retry => &["Select"],
        })
    }

    fn from_table(names: impl Fn(Action) -> &'static [&'static str]) -> Self {
        Self(Action::ALL.map(|action| (action, names(action).iter().map(|&name| name.into()).collect())).into())
    }

    pub fn of(&self, action: Action) -> &[String] {
        self.0.get(&action).map_or(&[], Vec::as_slice)
    }

    pub fn action(&self, name: &str) -> Option<Action> {
        Action::ALL.into_iter().find(|&action| self.of(action).iter().any(|bound| bound == name))
    }

    /// Makes `name` the one binding of `action`. An action that so loses its last binding gets the freed ones.
    pub fn rebind(&mut self, action: Action, name: &str) {
        let robbed = self.action(name).filter(|&other| other != action);
        let freed = self.0.insert(action, vec![name.into()]).unwrap_or_default();
        if let Some(names) = robbed.and_then(|other| self.0.get_mut(&other)) {
            names.retain(|bound| bound != name);
            if names.is_empty() {
                *names = freed;
            }
        }
    }

    /// Gives each bare action, as an edited file may hold, those of its `defaults` that are free.
    pub(super) fn fill_from(&mut self, defaults: &Self) {
        for action in Action::ALL {
            if self.of(action).is_empty() {
                let free = defaults.of(action).iter().filter(|name| self.action(name).is_none());
                self.0.insert(action, free.cloned().collect());
            }
        }
    }
}
