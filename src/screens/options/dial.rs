//! The settings that are a percentage or a switch: what each is called, and which field it is.

use std::ops::RangeInclusive;

use crate::storage::profile::{Profile, Settings};
use crate::translation::tr;
use crate::ui::context::share;
use crate::ui::menu::Item;

const NOTCH: u16 = 5;

#[derive(Clone, Copy, PartialEq)]
pub enum Dial {
    Music,
    Effects,
    Dim,
    Speed,
    DeadZone,
    Drag,
}

impl Dial {
    pub fn item(self, settings: &Settings) -> Item {
        let (label, help) = match self {
            Self::Music => (tr!("Music"), ""),
            Self::Effects => (tr!("Effects"), ""),
            Self::Dim => (tr!("Dim the backdrop"), tr!("Darkens the scenery, so that bullets stand out more.")),
            Self::Speed => (tr!("Game speed"), tr!("Below 100% a run is labelled as assisted.")),
            Self::DeadZone => {
                (tr!("Dead zone"), tr!("How far a stick must lean before it counts. Raise it if the ship drifts."))
            }
            Self::Drag => (tr!("Touch reach"), tr!("How far the ship moves when your finger does.")),
        };
        let (item, percent) = (Item::new(label).help(help), self.percent(settings));
        if self.range() == Settings::SHARE { item.slider(share(percent)) } else { item.choice(format!("{percent}%")) }
    }

    pub fn step(self, by: i32, profile: &mut Profile) {
        let percent = self.percent(profile.settings());
        self.set(if by < 0 { percent.saturating_sub(NOTCH) } else { percent + NOTCH }, profile);
    }

    pub fn slide(self, share: f32, profile: &mut Profile) {
        self.set((share * 100.0 / f32::from(NOTCH)).round() as u16 * NOTCH, profile);
    }

    fn set(self, percent: u16, profile: &mut Profile) {
        let percent = percent.clamp(*self.range().start(), *self.range().end());
        if percent != self.percent(profile.settings()) {
            profile.change_settings(|settings| *self.field(settings) = percent);
        }
    }

    fn percent(self, settings: &Settings) -> u16 {
        *self.field(&mut settings.clone())
    }

    fn field(self, settings: &mut Settings) -> &mut u16 {
        match self {
            Self::Music => &mut settings.music,
            Self::Effects => &mut settings.effects,
            Self::Dim => &mut settings.dim,
            Self::Speed => &mut settings.speed,
            Self::DeadZone => &mut settings.dead_zone,
            Self::Drag => &mut settings.drag,
        }
    }

    fn range(self) -> RangeInclusive<u16> {
        match self {
            Self::Music | Self::Effects | Self::Dim => Settings::SHARE,
            Self::Speed => Settings::SPEED,
            Self::DeadZone => Settings::DEAD_ZONE,
            Self::Drag => Settings::DRAG,
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Toggle {
    Shake,
    Flashes,
    ColorBlind,
    AlwaysHitbox,
    Radar,
    Stats,
    AutoFire,
    AutoBomb,
    SkipDialogue,
}

impl Toggle {
    pub fn item(self, settings: &Settings) -> Item {
        let (label, help) = match self {
            Self::Shake => (
                tr!("Screen shake"),
                tr!("The scenery shakes at large kills, its camera sways and dives, and air bends round a boss."),
            ),
            Self::Flashes => (tr!("Flashes"), tr!("Lightning, bombs and explosions light up the field.")),
            Self::ColorBlind => {
                (tr!("Colour-blind palette"), tr!("Bullet colours that stay apart without red and green."))
            }
            Self::AlwaysHitbox => (tr!("Always show the hitbox"), tr!("Otherwise it shows only while you focus.")),
            Self::Radar => (tr!("Proximity radar"), tr!("Three sectors round the ship light up as bullets come near.")),
            Self::Stats => (tr!("Timings"), tr!("Tick time, frame time and bullet count.")),
            Self::AutoFire => (tr!("Auto-fire"), tr!("The ship fires by itself. Holding Shoot stops it.")),
            Self::AutoBomb => (
                tr!("Auto-bomb"),
                tr!("A hit spends a bomb instead of a life, from the next run on. Labelled as assisted."),
            ),
            Self::SkipDialogue => {
                (tr!("Skip dialogue"), tr!("Nobody stops to talk. It does not label a run as assisted."))
            }
        };
        Item::new(label).toggle(self.is_on(settings)).help(help)
    }

    pub fn flip(self, profile: &mut Profile) {
        let on = !self.is_on(profile.settings());
        profile.change_settings(|settings| *self.field(settings) = on);
    }

    fn is_on(self, settings: &Settings) -> bool {
        *self.field(&mut settings.clone())
    }

    fn field(self, settings: &mut Settings) -> &mut bool {
        match self {
            Self::Shake => &mut settings.shake,
            Self::Flashes => &mut settings.flashes,
            Self::ColorBlind => &mut settings.color_blind,
            Self::AlwaysHitbox => &mut settings.always_hitbox,
            Self::Radar => &mut settings.radar,
            Self::Stats => &mut settings.stats,
            Self::AutoFire => &mut settings.auto_fire,
            Self::AutoBomb => &mut settings.auto_bomb,
            Self::SkipDialogue => &mut settings.skip_dialogue,
        }
    }
}
