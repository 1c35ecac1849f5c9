//! The turns in which a bullet's script only tests, loops and goes back to waiting.
//!
//! They need none of the setting up that a whole turn has. Any other turn is left as it was found, to be taken in full.

use super::threads::{NONE, Thread, Threads};
use super::{BULLET_WORK_IN_RESERVE, STEPS_IN_RESERVE};
use crate::content::formula::Formula;
use crate::content::program::{Op, Program};
use crate::math::Random;
use crate::sim::bullets::Pool;
use crate::sim::senses::{Senses, Surroundings, Wear};
use crate::sim::watchdog::Watchdog;

/// Takes the turns of these bullets in order, up to the first that does more than linger. Gives how many it took.
///
/// What it needs comes as arguments, which the compiler knows not to overlap.
#[inline(never)]
pub fn linger(
    waking: &[(u64, usize)],
    program: &Program,
    bullets: &Pool,
    around: &Surroundings,
    threads: &mut Threads,
    watchdog: &mut Watchdog,
) -> usize {
    let field = Field { program, bullets, around };
    waking.iter().take_while(|&&(_, slot)| field.linger(slot, threads, watchdog).is_some()).count()
}

struct Field<'a> {
    program: &'a Program,
    bullets: &'a Pool,
    around: &'a Surroundings,
}

impl Field<'_> {
    /// It changes nothing until it has come to a wait of one tick, by way of one loop's end at most.
    #[inline(always)]
    fn linger(&self, slot: usize, threads: &mut Threads, watchdog: &mut Watchdog) -> Option<()> {
        let root = self.bullets.scripts.values.get(slot).filter(|_| self.bullets.active.contains(slot))?.root;
        let thread = threads[root];
        (thread.child == NONE && thread.wake <= self.around.tick).then_some(())?;
        let (ops, mut op) = (&self.program.ops, thread.op);
        watchdog.assure(STEPS_IN_RESERVE, BULLET_WORK_IN_RESERVE);
        if let Op::Until(test) = &ops[op as usize] {
            (self.glance(test, slot, &thread, threads)? == 0.0).then_some(())?;
            return watchdog.afford(1, test.work.into());
        }
        let &Op::NextTurn { counter, body } = &ops[op as usize] else { return None };
        let &[turns, times] = threads.values(thread.frame)[counter.into()..].first_chunk()?;
        let (mut steps, mut work) = (2, 0);
        op = body;
        // A name might be the loop's counter, which has yet to move on.
        while let Op::JumpUnless(test @ Formula { reads_locals: false, .. }, target) = &ops[op as usize] {
            op = if self.glance(test, slot, &thread, threads)? == 0.0 { *target } else { op + 1 };
            (steps, work) = (steps + 1, work + i64::from(test.work));
        }
        let Op::Wait(ticks) = &ops[op as usize] else { return None };
        (turns + 1.0 < times && ticks.constant() == Some(1.0)).then_some(())?;
        watchdog.afford(steps, work)?;
        *threads.value(thread.frame, counter) = turns + 1.0;
        threads[root].op = op + 1;
        Some(())
    }

    /// Evaluates a formula, if that changes nothing.
    #[inline(always)]
    fn glance(&self, formula: &Formula, slot: usize, thread: &Thread, threads: &Threads) -> Option<f64> {
        let Self { program, bullets, around } = *self;
        let body = &formula.is_plain.then(|| bullets.body(slot))?;
        let wear = if formula.reads_wear { bullets.wear(slot, around, program) } else { Wear::default() };
        let locals = if formula.reads_locals { threads.values(thread.frame) } else { &[] };
        let (muzzle, mirror, random) = (body.position, thread.mirror, &mut Random::default());
        formula
            .test(Senses { around, body, serial: 0, muzzle, wear, mirror, locals, random, path_time: 0, sensing: 0 })
            .ok()
    }
}
