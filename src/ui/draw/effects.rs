//! What the eye is owed for each event of the simulation: particles, shake, a flash or a banner.
//!
//! It keeps time by the simulation's ticks, so it pauses and slows with the game, and has its own random numbers.

use std::collections::VecDeque;

use super::particles::Particles;
use super::sprays::*;
use crate::art::{Art, DrawList, FieldView, Pose, Remnant, Tint, Wreck, toward};
use crate::math::Vec2;
use crate::sim::{Event, ItemKind, PlayerState, Sim};
use crate::translation::phrase;

/// No two flashes come closer than this, which keeps them to three a second.
const FLASH_GAP: f32 = 20.0;
/// Kills of things at least this large shake the field.
const LARGE_KILL: f32 = 22.0;
const SHAKE_DECAY: f32 = 0.9;
const POPUP_TICKS: f32 = 60.0;
/// The volleys and grazes of one tick, past this many of them, show nothing.
const MOST_SMALL_EVENTS: usize = 48;
const MOST_REMNANTS: usize = 1000;
/// The share of the way to its new bank that the ship rolls in a tick.
const ROLL: f32 = 0.22;
/// The ticks of flight that the trails from its wings show, and how fast the air carries them back.
const WAKE_TICKS: usize = 12;
const WAKE_SPEED: f32 = 5.0;

/// A word that floats up from a point.
#[derive(Clone)]
pub(super) struct Popup {
    pub text: &'static str,
    pub at: Vec2,
    /// From 0 to 1 over its life.
    pub age: f32,
}

/// A title across the field.
#[derive(Clone)]
pub(super) enum Banner {
    Stage,
    Boss,
    Bonus(u64),
}

#[derive(Clone, Default)]
pub struct Effects {
    particles: Particles,
    /// In the order of their looks.
    remnants: Vec<Remnant>,
    pub(super) popups: Vec<Popup>,
    /// With its age in ticks.
    pub(super) banner: Option<(Banner, f32)>,
    /// With its age in ticks.
    flash: Option<(Tint, f32)>,
    /// How far the field swings, in units.
    shake: f32,
    wreck: Option<Wreck>,
    /// The look of the latest boss, which has left the simulation by the time that it bursts.
    boss_look: Option<u8>,
    /// Where the ship has been and how it banked there, the latest first.
    wake: VecDeque<(Vec2, f32)>,
}

impl Effects {
    pub fn new() -> Self {
        Self::default()
    }

    /// Forgets everything, after a retry or a seek.
    pub fn clear(&mut self) {
        *self = Self::new();
    }

    /// Takes in the tick that the simulation has just run.
    pub fn observe(&mut self, sim: &Sim) {
        self.age();
        if let Some(body) = FieldView::of(sim).boss_body() {
            self.boss_look = body.look;
        }
        let lean = self.lean().unwrap_or(0.0);
        self.wake.truncate(if matches!(sim.player().state, PlayerState::Down) { 0 } else { WAKE_TICKS });
        if !matches!(sim.player().state, PlayerState::Down) {
            self.wake.push_front((sim.player().position, lean + ROLL * (Art::lean_of(sim) - lean)));
        }
        let (mut small, remnants) = (0, self.remnants.len());
        for event in sim.events() {
            small += usize::from(matches!(event, Event::Volley { .. } | Event::Graze { .. }));
            self.answer(event, sim, small <= MOST_SMALL_EVENTS);
        }
        if self.remnants.len() > remnants {
            self.remnants.sort_by_key(|remnant| remnant.bullet.look);
        }
    }

    fn age(&mut self) {
        self.particles.step();
        self.shake *= SHAKE_DECAY;
        self.popups.retain_mut(|popup| {
            popup.age += 1.0 / POPUP_TICKS;
            popup.age < 1.0
        });
        self.banner.iter_mut().for_each(|(_, age)| *age += 1.0);
        self.flash = self.flash.map(|(tint, age)| (tint, age + 1.0)).filter(|(_, age)| *age < FLASH_GAP);
        self.remnants.retain_mut(|remnant| {
            remnant.age += 1.0;
            remnant.age < Remnant::TICKS
        });
        self.wreck = self.wreck.map(|it| Wreck { age: it.age + 1.0, ..it }).filter(|it| it.age < Wreck::TICKS);
        match self.wreck {
            Some(Wreck { at, age: Wreck::BURST, .. }) => {
                self.particles.emit(RUIN, at, 1.0);
                self.shake = 9.0;
                self.flash(0x706050);
            }
            Some(Wreck { at, age, .. }) if age < Wreck::BURST - 12.0 && age % 7.0 == 0.0 => {
                let spot = self.particles.near(at, 72.0);
                self.particles.emit(BLAST, spot, 1.1);
                self.shake = self.shake.max(2.0);
            }
            _ => {}
        }
    }

    fn answer(&mut self, event: &Event, sim: &Sim, small_ones: bool) {
        let ship = sim.player().position;
        match *event {
            Event::Volley { at, .. } if small_ones => self.particles.emit(MUZZLE, at, 1.0),
            Event::Cancel(bullet) if self.remnants.len() < MOST_REMNANTS => {
                self.remnants.push(Remnant { bullet, age: 0.0 })
            }
            Event::Graze { at } if small_ones => self.particles.emit(GRAZE, ship.lerp(at, 0.3), 1.0),
            Event::BeamLit { at } => self.particles.emit(MUZZLE, at, 2.5),
            Event::ShotHit { at } => self.particles.emit(SHOT_HIT, at, 1.0),
            Event::Kill { at, radius } => self.blast(at, radius),
            Event::Cue { cue, at } => match sim.content().looks().cues[usize::from(cue)].as_str() {
                "charge" => self.particles.emit(CHARGE, at, 1.0),
                "thunder" => self.flash(0x383050),
                _ => self.particles.emit(CUE, at, 1.0),
            },
            Event::Pickup(ItemKind::Bomb) => self.prize(phrase("Bomb"), ship),
            Event::Pickup(ItemKind::Power | ItemKind::BigPower | ItemKind::Point) => {
                self.particles.emit(PICKUP, ship, 1.0)
            }
            Event::PowerUp => self.prize(phrase("Power up"), ship),
            Event::ExtraLife => self.prize(phrase("Extra life"), ship),
            Event::Hit { .. } => self.particles.emit(HIT, ship, 1.0),
            Event::Death { at } => {
                self.particles.emit(DEATH, at, 1.0);
                self.blast(at, LARGE_KILL);
                self.flash(0x601020);
            }
            Event::Respawn => self.particles.emit(ARRIVAL, ship, 1.0),
            Event::Bomb { .. } => self.flash(0x405060),
            Event::Release { at, radius } => self.particles.emit(RELEASE, at, radius / RELEASE_RADIUS),
            Event::StageStart if sim.present_level().is_stage => self.banner = Some((Banner::Stage, 0.0)),
            Event::BossEnter => self.banner = Some((Banner::Boss, 0.0)),
            Event::PhaseStart => sim.boss().iter().for_each(|boss| self.particles.emit(CHARGE, boss.position, 1.0)),
            Event::PhaseEnd { at, bonus } => {
                self.particles.emit(BREAK, at, 1.0);
                self.banner = bonus.filter(|&bonus| bonus > 0).map(|bonus| (Banner::Bonus(bonus), 0.0));
            }
            Event::BossDown { at } => {
                self.blast(at, LARGE_KILL);
                self.wreck = Some(Wreck { look: self.boss_look, at, age: 0.0 });
            }
            _ => {}
        }
    }

    fn blast(&mut self, at: Vec2, radius: f32) {
        let scale = (radius / BLAST_RADIUS).clamp(0.75, 3.5);
        self.particles.emit(BLAST, at, scale);
        if radius >= LARGE_KILL {
            self.particles.emit(BLAST, at, scale * 0.6);
            self.shake = self.shake.max(1.4 * scale);
        }
    }

    fn prize(&mut self, text: &'static str, at: Vec2) {
        self.particles.emit(PRIZE, at, 1.0);
        // Two at once stand one above the other.
        let at = at - Vec2::new(0.0, 12.0 * self.popups.len() as f32);
        self.popups.push(Popup { text, at, age: 0.0 });
    }

    fn flash(&mut self, rgb: u32) {
        self.flash.get_or_insert((light(rgb), 0.0));
    }

    /// How far the ship banks.
    pub(super) fn lean(&self) -> Option<f32> {
        self.wake.front().map(|&(_, lean)| lean)
    }

    /// Draws what lies beneath the cast: the trails from the ship's wings, which thicken in a turn.
    pub(super) fn draw_wake(&self, art: &Art, frame: &mut DrawList, view: &FieldView<'_>) {
        let lag = view.player() - view.sim.player().position;
        for side in [-1.0, 1.0] {
            let tip = |age: usize| {
                let (at, lean) = self.wake[age];
                let wing = Vec2::new(side * 15.0 * (1.0 - 0.3 * lean.abs()), 10.0);
                Pose::at(at + lag).turned(9.0 * lean).apply(wing) + Vec2::new(0.0, WAKE_SPEED * age as f32)
            };
            for age in 1..self.wake.len() {
                let strength = (0.15 + 0.55 * self.wake[age].1.abs()) * (1.0 - age as f32 / (WAKE_TICKS + 1) as f32);
                art.shapes.line(
                    frame,
                    tip(age - 1),
                    tip(age),
                    0.9 + 0.12 * age as f32,
                    light(0xc0e0ff).faded(strength),
                );
            }
        }
    }

    /// Draws what lies above it.
    pub(super) fn draw_debris(&self, art: &mut Art, frame: &mut DrawList, view: &FieldView<'_>) {
        // A wreck burns beneath its fires, and its pieces fly above them.
        let (whole, broken) =
            (self.wreck.filter(|it| it.age < Wreck::BURST), self.wreck.filter(|it| it.age >= Wreck::BURST));
        whole.into_iter().for_each(|wreck| art.draw_wreck(frame, view, wreck));
        self.particles.draw(art, frame, view);
        broken.into_iter().for_each(|wreck| art.draw_wreck(frame, view, wreck));
        art.draw_remnants(frame, view, &self.remnants);
    }

    /// The light that now floods the field.
    pub(super) fn glare(&self) -> Option<Tint> {
        self.flash.map(|(tint, age)| tint.faded(1.0 - age / FLASH_GAP))
    }

    /// How far the field is now thrown, at a time in ticks.
    pub(super) fn jolt(&self, time: f64) -> Vec2 {
        if self.shake < 0.1 { Vec2::ZERO } else { toward((time * 137.0 % 360.0) as f32) * self.shake }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_more_than_three_flashes_start_in_a_second() {
        let mut effects = Effects::new();
        let mut starts = 0;
        for _ in 0..600 {
            effects.age();
            effects.flash(0xffffff);
            starts += usize::from(effects.glare() == Some(light(0xffffff)));
        }
        assert_eq!(starts, 30);
    }

    #[test]
    fn only_large_kills_shake_and_everything_dies_away() {
        let mut effects = Effects::new();
        (0..1000).for_each(|_| effects.blast(Vec2::ZERO, 12.0));
        assert_eq!((effects.jolt(0.0), effects.particles.len()), (Vec2::ZERO, 1200));
        effects.blast(Vec2::ZERO, 30.0);
        assert_ne!(effects.jolt(0.0), Vec2::ZERO);
        (0..60).for_each(|_| effects.age());
        assert_eq!((effects.jolt(0.0), effects.particles.len()), (Vec2::ZERO, 0));
    }
}
