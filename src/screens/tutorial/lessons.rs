//! The lessons: what each says on each device, and how it tells that it has been learnt.

use crate::math::Vec2;
use crate::sim::{Event, Sim};
use crate::storage::profile::Action;
use crate::translation::tr;
use crate::ui::context::Context;
use crate::ui::input::Device;

/// The rings that the first lesson flies through, in order.
pub const RINGS: [Vec2; 3] = [Vec2::new(-110.0, 320.0), Vec2::new(110.0, 250.0), Vec2::new(0.0, 390.0)];
pub const RING_RADIUS: f32 = 24.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Lesson {
    Move,
    Shoot,
    Focus,
    Graze,
    Release,
    Bomb,
    Collect,
}

impl Lesson {
    pub const ALL: [Self; 7] =
        [Self::Move, Self::Shoot, Self::Focus, Self::Graze, Self::Release, Self::Bomb, Self::Collect];

    /// Its file under levels/. A lesson that shares the last one's file goes on in the same field.
    pub fn file(self) -> &'static str {
        match self {
            Self::Move => "tutorial/move.ron",
            Self::Shoot => "tutorial/shoot.ron",
            Self::Focus => "tutorial/focus.ron",
            Self::Graze | Self::Release => "tutorial/graze.ron",
            Self::Bomb => "tutorial/bomb.ron",
            Self::Collect => "tutorial/collect.ron",
        }
    }

    /// The count that finishes it: of rings, kills, ticks, pressure and so on.
    pub fn goal(self) -> u32 {
        match self {
            Self::Move => RINGS.len() as u32,
            Self::Shoot => 5,
            Self::Focus => 360,
            Self::Graze => 300,
            Self::Release | Self::Bomb => 1,
            Self::Collect => 12,
        }
    }

    /// The count after this tick.
    pub fn count(self, before: u32, sim: &Sim, collection_line: f32) -> u32 {
        let player = sim.player();
        let events = |wanted: fn(&Event) -> bool| sim.events().iter().filter(|event| wanted(event)).count() as u32;
        match self {
            Self::Move => {
                let ring = RINGS.get(before as usize);
                before + u32::from(ring.is_some_and(|ring| ring.distance(player.position) < RING_RADIUS))
            }
            Self::Shoot => before + events(|event| matches!(event, Event::Kill { .. })),
            Self::Focus => before + u32::from(player.focused),
            Self::Graze => sim.tally().pressure.into(),
            Self::Release => before + events(|event| matches!(event, Event::Release { .. })),
            Self::Bomb => before + events(|event| matches!(event, Event::Bomb { .. })),
            Self::Collect if player.position.y < collection_line => {
                before + events(|event| matches!(event, Event::Pickup(_)))
            }
            Self::Collect => before,
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Move => tr!("Move"),
            Self::Shoot => tr!("Shoot"),
            Self::Focus => tr!("Focus"),
            Self::Graze => tr!("Graze"),
            Self::Release => tr!("Release"),
            Self::Bomb => tr!("Bomb"),
            Self::Collect => tr!("Collect"),
        }
    }

    pub fn words(self, cx: &Context) -> String {
        let touch = cx.controls.device == Device::Touch;
        let press = |action| {
            if touch { tr!("Tap {key}", key = cx.prompt(action)) } else { tr!("Press {key}", key = cx.prompt(action)) }
        };
        let hold = |action| if touch { press(action) } else { tr!("Hold {key}", key = cx.prompt(action)) };
        match self {
            Self::Move => tr!("{steer} to fly through the rings.", steer = steering(cx)),
            Self::Shoot if touch => tr!("The ship fires while your finger is down. Shoot down five enemies.").into(),
            Self::Shoot => tr!("{hold} to shoot, and bring down five enemies.", hold = hold(Action::Shoot)),
            Self::Focus => tr!(
                "{hold} to slow down. Only the bright dot can be hit, so it fits through these gaps.",
                hold = hold(Action::Focus)
            ),
            Self::Graze => {
                tr!("Fly close to bullets to graze them. That builds pressure, which multiplies your score.").into()
            }
            Self::Release => tr!(
                "{press} to spend your pressure: nearby bullets turn into points. Graze more if it has run out.",
                press = press(Action::Release)
            ),
            Self::Bomb => {
                tr!(
                    "No way through? {press} to bomb. It saves you even a moment after a hit.",
                    press = press(Action::Bomb)
                )
            }
            Self::Collect => tr!("Shoot these down, then fly above the line to draw in every item at once.").into(),
        }
    }
}

fn steering(cx: &Context) -> String {
    let keys = [Action::Up, Action::Left, Action::Down, Action::Right].map(|way| cx.prompt(way));
    match cx.controls.device {
        Device::Touch => tr!("Drag anywhere, not on the ship,").into(),
        Device::Gamepad => tr!("Use the stick or the d-pad").into(),
        _ if keys == ["Up", "Left", "Down", "Right"] => tr!("Use the arrow keys").into(),
        _ => tr!("Use {keys}", keys = keys.join(", ")),
    }
}
