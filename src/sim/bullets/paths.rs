//! Moves the bullets that follow a `Path`. Those that share one are gathered into batches, which evaluate it together.

use super::columns::{Column, Numbers, Sparse, mask_of, update};
use super::slots::{Extra, LANES, Set, Slots, lanes, visit_each};
use super::{Flight, Pool};
use crate::content::Difficulty;
use crate::content::formula::{BATCH, BatchScope, Scope, Variable};
use crate::math::{Random, Vec2, Vectors};
use crate::sim::motion::{Context, Motion, Path, place_on_path, polar_of};
use crate::sim::senses::Senses;

/// How many paths can be gathering at once. The slots of a few volleys are interleaved, seldom more.
const GATHERING: usize = 4;
/// A smaller batch costs more to set up than it saves.
const SMALLEST: usize = 3;

/// A batch is filled up to a multiple of this with copies of its first, since a loop does what is left over one at a time.
const PADDING: usize = 8;

/// Places among the columns. The first two hold the bits of whole numbers.
const INDEX: usize = 0;
const TIME: usize = 1;
const REACHED: usize = 2;
const PARTS: usize = 7;

#[derive(Default)]
pub struct Paths {
    /// Each path as it began. Its time and the place that it has reached are in the columns.
    beginnings: Extra<Path>,
    /// Its index, time, place reached, first heading and mirroring, and the values of its four formulas.
    columns: Sparse<Numbers<11>>,
    /// Scratch: those whose formulas a batch evaluates on this tick.
    evaluated: Slots,
}

impl Paths {
    #[inline(always)]
    pub fn each_set(&mut self, visit: &mut impl FnMut(&mut dyn Set)) {
        visit_each!(visit: self.beginnings, self.columns, self.evaluated);
    }

    pub fn copy_from(&mut self, source: &Self) {
        self.beginnings.copy_from(&source.beginnings);
        self.columns.copy_from(&source.columns);
    }

    pub fn footprint(&self) -> usize {
        self.beginnings.footprint() + size_of_val(&*self.columns.blocks)
    }

    pub fn set(&mut self, slot: usize, path: Path) {
        let Path { index, time, reached, ahead, mirror, .. } = path;
        let ([index, time], side) = ([index, time].map(f32::from_bits), mirror.flip(1.0));
        self.beginnings.set(slot, path);
        self.columns.set(slot, [index, time, reached.x, reached.y, ahead.x, ahead.y, side, 0.0, 0.0, 0.0, 0.0]);
    }

    /// The lanes of a block that have these bits in a column.
    #[inline(always)]
    fn lanes_with(&self, block: usize, column: usize, bits: u32) -> u64 {
        let column = &self.columns.blocks[block].0[column].0;
        mask_of(|lane| column[lane].to_bits() == bits)
    }

    fn get(&self, slot: usize) -> Path {
        let at = |column: usize| self.columns.blocks[slot / LANES].0[column].0[slot % LANES];
        let reached = Vec2::new(at(REACHED), at(REACHED + 1));
        Path { time: at(TIME).to_bits(), reached, ..self.beginnings.values[slot] }
    }
}

#[derive(Clone, Copy)]
struct Gathering {
    path: u32,
    count: usize,
    slots: [u32; BATCH],
    /// The `t` that each is about to reach.
    times: [u32; BATCH],
}

impl Gathering {
    #[inline(always)]
    fn add(&mut self, block: usize, mask: u64, times: &Column) {
        for (member, lane) in (self.count..).zip(lanes(mask)) {
            self.slots[member % BATCH] = (block * LANES + lane) as u32;
            self.times[member % BATCH] = times.0[lane].to_bits() + 1;
        }
        self.count += mask.count_ones() as usize;
    }
}

impl Pool {
    pub(super) fn follow_paths(&mut self, context: &mut Context<'_>) {
        let blocks = self.motions.paths.columns.slots.blocks();
        if blocks.is_empty() {
            return;
        }
        // Near the end of the budget, which bullets are stopped depends on their order, so then none is gathered.
        let most_steps = 2 * u64::from(context.program.dearest_path) * (blocks.len() * LANES) as u64;
        let may_gather = most_steps < context.watchdog.steps_left.max(0) as u64;
        let mut open = [Gathering { path: u32::MAX, count: 0, slots: [0; BATCH], times: [0; BATCH] }; GATHERING];
        let mut oldest = 0;
        self.vectors.run(
            #[inline(always)]
            || {
                for block in blocks {
                    let mut left = self.motions.paths.columns.slots.word(block) & !self.frozen.word(block);
                    if left == 0 {
                        continue;
                    }
                    let alone = if may_gather { left & self.motions.paths.lanes_with(block, TIME, 0) } else { left };
                    lanes(alone).for_each(|lane| self.follow_path_alone(block * LANES + lane, context));
                    left &= !alone;
                    self.motions.paths.evaluated.insert_all(block, left);
                    while let Some(first) = lanes(left).next() {
                        let index = self.motions.paths.columns.at(block * LANES + first, INDEX).to_bits();
                        let fellows = left & self.motions.paths.lanes_with(block, INDEX, index);
                        left &= !fellows;
                        let place = open.iter().position(|gathering| gathering.path == index);
                        let gathering = &mut open[place.unwrap_or(oldest)];
                        if place.is_none() || gathering.count + fellows.count_ones() as usize > BATCH {
                            self.finish(gathering, context);
                            (gathering.path, oldest) = (index, (oldest + usize::from(place.is_none())) % GATHERING);
                        }
                        gathering.add(block, fellows, &self.motions.paths.columns.blocks[block].0[TIME]);
                    }
                }
                open.iter_mut().for_each(|gathering| self.finish(gathering, context));
                self.move_along_paths();
            },
        );
    }

    #[inline(never)]
    fn finish(&mut self, gathering: &mut Gathering, context: &mut Context<'_>) {
        let count = std::mem::take(&mut gathering.count);
        if count < SMALLEST || self.evaluate_together(gathering, count, context).is_none() {
            gathering.slots[..count].iter().for_each(|&slot| self.follow_path_alone(slot as usize, context));
        }
    }

    #[inline(never)]
    fn follow_path_alone(&mut self, slot: usize, context: &mut Context<'_>) {
        self.motions.paths.evaluated.remove(slot);
        let mut motion = Motion::Path(self.motions.paths.get(slot));
        self.steer_alone(slot, &mut motion, context);
        if let Motion::Path(path) = motion {
            self.motions.paths.set(slot, path);
        }
    }

    /// Gives `None` if any of them might fault.
    fn evaluate_together(&mut self, gathering: &mut Gathering, count: usize, context: &mut Context<'_>) -> Option<()> {
        let padded = count.next_multiple_of(PADDING);
        for column in [&mut gathering.slots, &mut gathering.times] {
            let first = column[0];
            column[count..padded].fill(first);
        }
        let (members, times, slots) =
            (&gathering.slots[..padded], &gathering.times[..padded], &gathering.slots[..count]);
        let (values, mut steps, mut work) = (&mut [0.0; BATCH][..padded], 0, 0);
        for (column, number) in (PARTS..).zip(&context.program.paths[gathering.path as usize].parts) {
            let Some(number) = number else { continue };
            number.formula.evaluate_batch(&Followers { pool: self, slots: members, times, context }, values)?;
            let blocks = &mut self.motions.paths.columns.blocks[..];
            for (&slot, &value) in slots.iter().zip(&*values) {
                blocks[slot as usize / LANES].0[column].0[slot as usize % LANES] = value as f32;
            }
            self.vectors
                .run(
                    #[inline(always)]
                    || values.iter().fold(true, |all, &value| all & number.bounds.hold(value)),
                )
                .then_some(())?;
            steps += i64::from(number.formula.cost);
            work += i64::from(number.formula.work);
        }
        context.watchdog.afford(steps * slots.len() as i64, work * slots.len() as i64)
    }

    #[inline(always)]
    fn move_along_paths(&mut self) {
        let Paths { columns, evaluated, .. } = &mut self.motions.paths;
        for (block, mask) in evaluated.words() {
            let [_, time, reached_x, reached_y, first_x, first_y, side, x, y, ahead, aside] =
                &mut columns.blocks[block].0;
            let (Flight { vx, vy, .. }, [speed, heading, drift_x, drift_y]) =
                (&mut self.flights[block], &mut self.polars[block].0);
            update(
                (mask, self.vectors),
                [first_x, first_y, side, x, y, ahead, aside, drift_x, drift_y],
                [time, reached_x, reached_y, speed, heading, vx, vy],
                #[inline(always)]
                |[first_x, first_y, side, x, y, ahead, aside, drift_x, drift_y],
                 [time, from_x, from_y, _, heading, ..]| {
                    let to = place_on_path([x, y, ahead, aside], Vec2::new(first_x, first_y), side);
                    let (step, time) = (to - Vec2::new(from_x, from_y), f32::from_bits(time.to_bits().wrapping_add(1)));
                    let (speed, heading) = polar_of(step, heading);
                    [time, to.x, to.y, speed, heading, step.x + drift_x, step.y + drift_y]
                },
            );
        }
        evaluated.clear();
    }
}

/// What a path's formulas see of each bullet of a batch.
struct Followers<'a> {
    pool: &'a Pool,
    slots: &'a [u32],
    times: &'a [u32],
    context: &'a Context<'a>,
}

impl BatchScope for Followers<'_> {
    fn vectors(&self) -> Vectors {
        self.pool.vectors
    }

    fn difficulty(&self) -> Difficulty {
        self.context.around.difficulty
    }

    fn var(&self, place: u32) -> f64 {
        self.context.around.vars[place as usize]
    }

    fn locals(&self, name: u16, out: &mut [f64]) {
        for (value, &slot) in out.iter_mut().zip(self.slots) {
            *value = self.pool.motions.paths.beginnings.values[slot as usize].captures[usize::from(name)];
        }
    }

    fn times(&self) -> &[u32] {
        self.times
    }

    fn variables(&self, variable: Variable, out: &mut [f64]) {
        let (pool, Context { program, around, .. }) = (self.pool, self.context);
        for (value, slot) in out.iter_mut().zip(self.slots.iter().map(|&slot| slot as usize)) {
            let (body, wear) = (&pool.body(slot), pool.wear(slot, around, program));
            let (random, mirror) = (&mut Random::default(), pool.motions.paths.beginnings.values[slot].mirror);
            let (muzzle, locals) = (body.position, &[]);
            let senses =
                Senses { around, body, serial: 0, muzzle, wear, mirror, locals, random, path_time: 0, sensing: 0 };
            *value = senses.variable(variable);
        }
    }
}
