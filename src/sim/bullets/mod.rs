//! The enemy bullets: a fixed number of slots, each with an active flag, in columns.
//!
//! Firing claims the lowest free slot, and a full pool never evicts a live bullet. A plain bullet has only a position, a
//! velocity and a label. All else has a set of slots and columns of its own, and costs nothing to bullets without it.

mod anchors;
mod columns;
mod copies;
mod flight;
mod freezing;
mod lasers;
mod loners;
mod motions;
mod paths;
mod showing;
mod sizes;
mod slots;
mod timers;

pub use copies::{COPIES, Model};
pub use showing::Batch;
pub use slots::Slots;

use super::actors::{Health, Legacy};
use super::hits::Hull;
use super::motion::{Body, Channel, Edge, Tween};
use super::script::{Script, Threads};
use super::senses::{Surroundings, Wear};
use crate::content::Color;
use crate::content::program::Program;
use crate::math::{Vec2, Vectors};
use anchors::Anchors;
use columns::{Column, Numbers, Sparse, copy_blocks};
use lasers::Lasers;
use motions::Motions;
use showing::Parting;
use slots::{Extra, LANES, Set, cover, lanes, visit_each};
use timers::{Timers, Tweens};

/// Extras are allocated ahead for this many slots. Past that they grow, a few times in a run at most. A browser counts
/// memory that is never touched, and never takes any back.
pub(super) const RESERVED_EXTRAS: usize = if cfg!(target_arch = "wasm32") { 4096 } else { 65_536 };

/// Which bullet it is, and what made it.
#[derive(Clone, Copy, Default)]
pub struct Label {
    pub serial: u64,
    /// The `Fire` that made it, which gives its kind and tag.
    pub volley: u32,
    pub is_bombproof: bool,
}

/// What a bullet has that is not round, or is not simply removed at the edge.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Outline {
    pub hull: Hull,
    pub edge: Edge,
}

/// All that a straight bullet touches in a tick.
#[derive(Clone, Copy, Default)]
struct Flight {
    x: Column,
    y: Column,
    vx: Column,
    vy: Column,
}

/// What the velocity is worked out from, indexed by [`Channel`].
type Polar = Numbers<4>;

/// The columns that a tick reads only now and then, and drawing reads always.
#[derive(Clone, Copy, Default)]
struct Details {
    radius: Column,
    /// As the rules count its age, which leaves out any time that it was frozen; and as the screen does.
    born: Column<u32>,
    fired: Column<u32>,
    look: Column<u8>,
    color: Column<Color>,
}

#[derive(Default)]
pub struct Pool {
    capacity: usize,
    vectors: Vectors,
    live: usize,
    /// No block before this has a free slot.
    first_free: usize,
    /// A sum over where bullets were removed, for the checksum.
    pub departures: u64,
    pub active: Slots,
    /// Removed on this tick, and not free until the next.
    removed: Slots,
    /// After moving: those that may be near the player, or that their edge rule must look at.
    suspects: Slots,
    /// The same in order, from then until the tick ends.
    suspect_list: Vec<u32>,
    parting: Parting,
    flights: Vec<Flight>,
    polars: Vec<Polar>,
    details: Vec<Details>,
    labels: Vec<Column<Label>>,
    /// For each block, at least the largest radius in it.
    largest: Vec<f32>,
    /// Their velocity must be worked out again.
    stale: Slots,
    /// Those that stand still, and for which no time passes.
    frozen: Slots,
    frozen_since: Extra<u32>,
    pub grazed: Slots,
    /// For each tag that formulas ask about, the bullets with it.
    pub watched: Vec<Slots>,
    /// Indexed by `Size`.
    resizes: [Tweens; 3],
    depths: Sparse<Numbers<1>>,
    pub legacies: Extra<Legacy>,
    tweens: [Tweens; 4],
    motions: Motions,
    anchors: Anchors,
    pub scripts: Extra<Script>,
    /// When each script next runs, each warning is over, and each lifetime ends.
    wakes: Timers,
    warnings: Timers,
    lifetimes: Timers,
    pub healths: Extra<Health>,
    outlines: Extra<Outline>,
    /// For each outline: how far it reaches, and the margin of its edge rule.
    bounds: Sparse<Numbers<2>>,
    /// The heading a tick ago of each bullet that is not round, for testing the sweep of a long hull.
    shaped: Sparse<Numbers<1>>,
    lasers: Lasers,
    /// Scratch: the serial and slot of bullets that must be taken oldest first.
    pub queue: Vec<(u64, usize)>,
}

impl Pool {
    pub fn new(capacity: usize, vectors: Vectors, watched_tags: usize) -> Self {
        Self { capacity, vectors, watched: (0..watched_tags).map(|_| Slots::default()).collect(), ..Self::default() }
    }

    /// Visits all that only some bullets have.
    #[inline(always)]
    fn each_extra(&mut self, mut visit: impl FnMut(&mut dyn Set)) {
        visit_each!(visit: self.stale, self.frozen, self.grazed, self.frozen_since, self.depths, self.legacies);
        visit_each!(visit: self.wakes.times, self.warnings.times, self.lifetimes.times);
        visit_each!(visit: self.anchors, self.scripts, self.healths, self.outlines, self.bounds, self.shaped);
        self.watched.iter_mut().for_each(|members| visit(members));
        self.tweens.iter_mut().for_each(|tweens| visit(tweens));
        self.resizes.iter_mut().for_each(|tweens| visit(tweens));
        self.motions.each_set(&mut visit);
        self.lasers.each_set(&mut visit);
    }

    /// The system gives reserved memory its pages only when they are first written.
    pub fn reserve(&mut self) {
        let (capacity, blocks) = (self.capacity, self.capacity.div_ceil(LANES));
        let extras = capacity.min(RESERVED_EXTRAS).next_multiple_of(LANES);
        self.each_extra(|set| set.reserve(extras));
        for slots in [&mut self.active, &mut self.removed, &mut self.suspects, &mut self.stale, &mut self.grazed] {
            slots.reserve(capacity);
        }
        self.parting.reserve(capacity);
        self.lasers.reserve(extras);
        self.flights.reserve(blocks);
        self.polars.reserve(blocks);
        self.details.reserve(blocks);
        self.labels.reserve(blocks);
        self.largest.reserve(blocks);
        self.queue.reserve(extras);
        self.suspect_list.reserve(extras + LANES);
    }

    /// Copies only the blocks that hold a live bullet. Between ticks, `removed` and `suspects` are empty.
    pub fn copy_from(&mut self, source: &Self) {
        (self.capacity, self.vectors, self.live) = (source.capacity, source.vectors, source.live);
        (self.first_free, self.departures) = (source.first_free, source.departures);
        self.parting.clear();
        self.active.copy_from(&source.active);
        copy_blocks(&mut self.flights, &source.flights, &source.active);
        copy_blocks(&mut self.polars, &source.polars, &source.active);
        copy_blocks(&mut self.details, &source.details, &source.active);
        copy_blocks(&mut self.labels, &source.labels, &source.active);
        copy_blocks(&mut self.largest, &source.largest, &source.active);
        self.stale.copy_from(&source.stale);
        self.frozen.copy_from(&source.frozen);
        self.frozen_since.copy_from(&source.frozen_since);
        self.grazed.copy_from(&source.grazed);
        self.watched.resize_with(source.watched.len(), Slots::default);
        self.watched.iter_mut().zip(&source.watched).for_each(|(members, from)| members.copy_from(from));
        self.resizes.iter_mut().zip(&source.resizes).for_each(|(tweens, from)| tweens.copy_from(from));
        self.depths.copy_from(&source.depths);
        self.legacies.copy_from(&source.legacies);
        self.tweens.iter_mut().zip(&source.tweens).for_each(|(tweens, from)| tweens.copy_from(from));
        self.motions.copy_from(&source.motions);
        self.anchors.copy_from(&source.anchors);
        self.scripts.copy_from(&source.scripts);
        self.wakes.copy_from(&source.wakes);
        self.warnings.copy_from(&source.warnings);
        self.lifetimes.copy_from(&source.lifetimes);
        self.healths.copy_from(&source.healths);
        self.outlines.copy_from(&source.outlines);
        self.bounds.copy_from(&source.bounds);
        self.shaped.copy_from(&source.shaped);
        self.lasers.copy_from(&source.lasers);
    }

    /// About how many bytes are in its columns.
    pub fn footprint(&self) -> usize {
        let plain = size_of_val(&*self.flights) + size_of_val(&*self.polars) + size_of_val(&*self.details);
        let timers = [&self.wakes, &self.warnings, &self.lifetimes].map(|timers| size_of_val(&*timers.times.blocks));
        let tweens = self.tweens.iter().chain(&self.resizes).map(|tweens| size_of_val(&*tweens.blocks));
        let columns =
            size_of_val(&*self.anchors.blocks) + size_of_val(&*self.bounds.blocks) + size_of_val(&*self.labels);
        let values =
            self.scripts.footprint() + self.healths.footprint() + self.outlines.footprint() + self.legacies.footprint();
        plain
            + columns
            + values
            + tweens.chain(timers).sum::<usize>()
            + self.motions.footprint()
            + self.lasers.footprint()
    }

    pub fn live(&self) -> usize {
        self.live
    }

    /// The lowest free slot.
    #[inline]
    pub fn free_slot(&mut self) -> Option<usize> {
        loop {
            let taken = self.active.word(self.first_free) | self.removed.word(self.first_free);
            if taken != u64::MAX {
                return Some(self.first_free * LANES + taken.trailing_ones() as usize)
                    .filter(|&slot| slot < self.capacity);
            }
            self.first_free += 1;
        }
    }

    /// Makes a block ready to take a bullet.
    #[inline(always)]
    fn open_block(&mut self, block: usize) {
        if block >= self.flights.len() {
            cover(&mut self.flights, block + 1);
            cover(&mut self.polars, block + 1);
            cover(&mut self.details, block + 1);
            cover(&mut self.labels, block + 1);
            cover(&mut self.largest, block + 1);
        }
        if self.active.word(block) == 0 {
            self.largest[block] = 0.0;
        }
    }

    #[inline(always)]
    fn note_radius(&mut self, block: usize, radius: f32) {
        if radius > self.largest[block] {
            self.largest[block] = radius;
        }
    }

    #[inline(always)]
    pub fn fill(&mut self, slot: usize, body: &Body, label: Label, look: u8, color: Color) {
        let (block, lane) = (slot / LANES, slot % LANES);
        self.open_block(block);
        self.active.insert(slot);
        self.live += 1;
        let details = &mut self.details[block];
        (details.born.0[lane], details.look.0[lane], details.color.0[lane]) = (body.born, look, color);
        details.fired.0[lane] = body.born;
        self.labels[block].0[lane] = label;
        self.write_body(slot, body);
        self.set_velocity(slot, body.velocity());
    }

    /// Does nothing to a bullet that is already gone.
    #[inline]
    pub fn remove(&mut self, slot: usize) {
        if self.active.contains(slot) {
            self.departures = self.departures.wrapping_add(super::view::hash_of_point(self.position(slot)));
            self.active.remove(slot);
            self.removed.insert(slot);
            self.live -= 1;
        }
    }

    /// Frees the slots of this tick's removed bullets, and the threads that they ran.
    pub fn release(&mut self, threads: &mut Threads) {
        self.suspects.clear();
        let Some((first, _)) = self.removed.words().next() else { return };
        self.first_free = self.first_free.min(first);
        self.note_parting();
        let mut removed = std::mem::take(&mut self.removed);
        for (block, mask) in self.scripts.slots.words() {
            lanes(mask & removed.word(block))
                .for_each(|lane| threads.end(self.scripts.values[block * LANES + lane].root));
        }
        for (block, mask) in self.legacies.slots.words() {
            lanes(mask & removed.word(block))
                .for_each(|lane| threads.free_frame(self.legacies.values[block * LANES + lane].frame));
        }
        self.each_extra(
            #[inline(always)]
            |set| set.slots().subtract(&removed),
        );
        removed.clear();
        self.removed = removed;
    }

    /// The slot of the bullet that a handle names, while it lives.
    pub fn find(&self, slot: u32, serial: u64) -> Option<usize> {
        Some(slot as usize).filter(|&slot| self.active.contains(slot) && self.label(slot).serial == serial)
    }

    #[inline]
    pub fn position(&self, slot: usize) -> Vec2 {
        let flight = &self.flights[slot / LANES];
        Vec2::new(flight.x.0[slot % LANES], flight.y.0[slot % LANES])
    }

    /// Its move on this tick, once it has been steered.
    #[inline]
    pub fn velocity(&self, slot: usize) -> Vec2 {
        let flight = &self.flights[slot / LANES];
        Vec2::new(flight.vx.0[slot % LANES], flight.vy.0[slot % LANES])
    }

    #[inline]
    fn set_velocity(&mut self, slot: usize, velocity: Vec2) {
        let (flight, lane) = (&mut self.flights[slot / LANES], slot % LANES);
        (flight.vx.0[lane], flight.vy.0[lane]) = (velocity.x, velocity.y);
    }

    #[inline]
    pub fn radius(&self, slot: usize) -> f32 {
        self.details[slot / LANES].radius.0[slot % LANES]
    }

    #[inline]
    pub fn label(&self, slot: usize) -> &Label {
        &self.labels[slot / LANES].0[slot % LANES]
    }

    /// The tick on which it was fired.
    pub fn fired(&self, slot: usize) -> u32 {
        self.details[slot / LANES].fired.0[slot % LANES]
    }

    pub fn look(&self, slot: usize) -> u8 {
        self.details[slot / LANES].look.0[slot % LANES]
    }

    pub fn set_look(&mut self, slot: usize, look: u8) {
        self.details[slot / LANES].look.0[slot % LANES] = look;
    }

    pub fn color(&self, slot: usize) -> Color {
        self.details[slot / LANES].color.0[slot % LANES]
    }

    pub fn set_color(&mut self, slot: usize, color: Color) {
        self.details[slot / LANES].color.0[slot % LANES] = color;
    }

    #[inline(always)]
    pub fn body(&self, slot: usize) -> Body {
        let (block, lane) = (slot / LANES, slot % LANES);
        let ([speed, heading, drift_x, drift_y], details) = (&self.polars[block].0, &self.details[block]);
        let (drift, radius, born) =
            (Vec2::new(drift_x.0[lane], drift_y.0[lane]), details.radius.0[lane], details.born.0[lane]);
        Body { position: self.position(slot), heading: heading.0[lane], speed: speed.0[lane], drift, radius, born }
    }

    #[inline(always)]
    pub fn set_body(&mut self, slot: usize, body: &Body) {
        self.write_body(slot, body);
        self.stale.insert(slot);
    }

    #[inline(always)]
    fn write_body(&mut self, slot: usize, body: &Body) {
        let (block, lane) = (slot / LANES, slot % LANES);
        let (flight, [speed, heading, drift_x, drift_y]) = (&mut self.flights[block], &mut self.polars[block].0);
        (flight.x.0[lane], flight.y.0[lane]) = (body.position.x, body.position.y);
        (speed.0[lane], heading.0[lane]) = (body.speed, body.heading);
        (drift_x.0[lane], drift_y.0[lane]) = (body.drift.x, body.drift.y);
        self.details[block].radius.0[lane] = body.radius;
        self.note_radius(block, body.radius);
    }

    #[inline]
    pub fn set_tween(&mut self, slot: usize, channel: Channel, tween: Option<Tween>) {
        self.tweens[channel as usize].set_tween(slot, tween);
    }

    /// `None` ends its script.
    #[inline]
    pub fn set_script(&mut self, slot: usize, script: Option<Script>) {
        let Some(script) = script else {
            self.wakes.times.slots.remove(slot);
            return self.scripts.slots.remove(slot);
        };
        self.wakes.set(slot, script.wake);
        self.scripts.set(slot, script);
    }

    /// Has a script that has woken on this tick wake on the next. Its times, being past, can stay as they are.
    #[inline(always)]
    pub fn stay_awake(&mut self, slot: usize) {
        self.wakes.keep_due(slot);
    }

    /// Lists the serial and slot of each bullet whose script wakes by `tick`, or of all with one, in no order.
    pub fn list_waking(&mut self, tick: Option<u32>, waking: &mut Vec<(u64, usize)>) {
        waking.clear();
        if self.scripts.slots.is_empty() {
            return;
        }
        let mut list = |slot: usize| waking.push((self.labels[slot / LANES].0[slot % LANES].serial, slot));
        match tick {
            Some(tick) => self.vectors.run(
                #[inline(always)]
                || self.wakes.each_due(tick, &self.frozen, list),
            ),
            None => self.scripts.slots.iter().filter(|&slot| !self.frozen.contains(slot)).for_each(&mut list),
        }
    }

    /// It is harmless until that tick.
    pub fn set_warning(&mut self, slot: usize, harmful_from: u32) {
        self.warnings.set(slot, harmful_from);
    }

    /// The tick on which a bullet that is still harmless turns harmful.
    #[inline]
    pub fn warning(&self, slot: usize) -> Option<u32> {
        self.warnings.get(slot)
    }

    pub fn set_lifetime(&mut self, slot: usize, last_tick: u32) {
        self.lifetimes.set(slot, last_tick);
    }

    /// What its formulas can read of what has befallen it.
    #[inline(always)]
    pub fn wear(&self, slot: usize, around: &Surroundings, program: &Program) -> Wear {
        let bounces = self.outlines.get(slot).map_or(0, |outline| outline.edge.turns());
        Wear {
            health: around.health_of(self.healths.get(slot), program),
            is_grazed: self.grazed.contains(slot),
            bounces,
        }
    }

    #[inline]
    pub fn outline(&self, slot: usize) -> Option<&Outline> {
        self.outlines.get(slot)
    }
}
