//! The orders that still hold, which bring a new mixer to where the last one was. Its tune starts again.

use std::collections::BTreeMap;

use crate::sound::{MixerCommand, Parcel};

pub enum Order {
    Command(MixerCommand),
    Parcel(Parcel),
}

/// An order replaces the last on its subject.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Subject {
    Volumes,
    Pause,
    Tune,
    OwnEffect(usize),
}

#[derive(Default)]
pub struct Standing(BTreeMap<Subject, Order>);

impl Standing {
    pub fn note(&mut self, order: Order) {
        let subject = match &order {
            Order::Command(MixerCommand::Effect { .. }) => return,
            Order::Command(MixerCommand::Volumes { .. }) => Subject::Volumes,
            Order::Command(MixerCommand::Paused(_)) => Subject::Pause,
            Order::Command(MixerCommand::Tune(_)) => Subject::Tune,
            Order::Parcel(parcel) => parcel.effect_id().map_or(Subject::Tune, Subject::OwnEffect),
        };
        self.0.insert(subject, order);
    }

    /// The volumes come first, so that nothing is heard at another.
    pub fn orders(&self) -> impl Iterator<Item = &Order> {
        self.0.values()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_last_order_on_each_subject_stands_and_no_effect_is_played_again() {
        use MixerCommand::{Effect, Paused, Tune, Volumes};
        let (quiet, bang) = (Volumes { music: 0.0, effects: 0.5 }, Effect { effect: 0, pan: 0.0, transpose: 0.0 });
        let mut standing = Standing::default();
        for command in [Tune(Some(0)), Paused(false), bang, Tune(Some(1)), quiet, Paused(true)] {
            standing.note(Order::Command(command));
        }
        let command = |order: &Order| if let Order::Command(command) = order { Some(*command) } else { None };
        assert_eq!(Vec::from_iter(standing.orders().filter_map(command)), [quiet, Paused(true), Tune(Some(1))]);
    }
}
