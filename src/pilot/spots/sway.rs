//! Works out from a program which of its fire is *blind*: the same to the last bit wherever a still ghost stands.
//!
//! Whatever reads the player's place is *swayed*, and so is all that depends on something swayed. It errs only toward
//! calling blind fire swayed, which costs time and no truth.

use std::collections::BTreeSet;

use super::reading::{Reading, formulas_of_change, formulas_of_motion, formulas_of_volley};
use crate::content::MarkKind;
use crate::content::formula::Formula;
use crate::content::program::{Condition, Invocation, Makes, Motion, Op, Program, Slot};
use crate::sim::Sim;

/// A program that has not settled after this many passes is taken to be swayed throughout.
const MOST_PASSES: usize = 64;

/// For each volley, whether all that it makes is blind.
#[derive(Clone)]
pub struct Blindness {
    pub volleys: Vec<bool>,
    /// Whether nothing at all in the run is swayed.
    pub is_total: bool,
}

/// What is known of a routine or a volley. Each fact, once true, stays true.
#[derive(Clone, Copy, Default, PartialEq)]
struct Facts {
    is_reached: bool,
    /// Something swayed runs this routine, or is made by this volley.
    is_swayed: bool,
    /// This routine sways whatever runs it.
    sways: bool,
}

#[derive(Clone, Default, PartialEq)]
struct Known {
    routines: Vec<Facts>,
    volleys: Vec<Facts>,
    names: BTreeSet<(usize, Slot)>,
    /// Whether something swayed sends a signal or speaks; is an actor; sets a var or has a tag.
    signals: bool,
    actors: bool,
    shared: bool,
    everything: bool,
}

struct Analysis<'a> {
    program: &'a Program,
    /// Whether only one attack of a boss is played, whose enemies do not hold their fire unless they ask to.
    is_attack: bool,
    known: Known,
}

pub fn blindness(sim: &Sim) -> Blindness {
    let (program, setup) = (sim.content().program(), sim.setup());
    let (routines, volleys) =
        (vec![Facts::default(); program.routines.len()], vec![Facts::default(); program.volleys.len()]);
    let attack =
        setup.mark.map(|mark| &program.levels[setup.level].marks[mark]).filter(|mark| mark.kind == MarkKind::Attack);
    let mut analysis =
        Analysis { program, is_attack: attack.is_some(), known: Known { routines, volleys, ..Known::default() } };
    let is_settled = (0..MOST_PASSES).any(|_| {
        let before = analysis.known.clone();
        match attack.map(|mark| (&program.ops[mark.op as usize], mark.phase)) {
            Some((&Op::Boss(boss), phase)) => {
                analysis.boss(program.levels[setup.level].start.routine, boss, phase..=phase)
            }
            _ => program.levels[setup.level..].iter().for_each(|level| analysis.direct(&level.start)),
        }
        // Callers mostly come after what they use, so this order carries most facts in one pass.
        (0..program.routines.len()).rev().for_each(|routine| analysis.routine(routine));
        analysis.known.everything || analysis.known == before
    });
    let Known { volleys, everything, .. } = analysis.known;
    let is_known = is_settled && !everything;
    Blindness {
        is_total: is_known && volleys.iter().all(|facts| !facts.is_swayed),
        volleys: volleys.iter().map(|facts| is_known && facts.is_reached && !facts.is_swayed).collect(),
    }
}

impl Analysis<'_> {
    /// The script of a level or of an attack, on which all else hangs.
    fn direct(&mut self, invocation: &Invocation) {
        let sways = self.invoke(invocation.routine, invocation, false).is_swayed;
        self.known.everything |= sways || self.known.routines[invocation.routine].sways;
    }

    fn boss(&mut self, routine: usize, boss: usize, phases: std::ops::RangeInclusive<usize>) {
        let boss = &self.program.bosses[boss];
        self.known.everything |=
            self.volley(routine, boss.volley, true) || self.known.volleys[boss.volley as usize].is_swayed;
        let conditions = boss.phases.iter().flat_map(|phase| &phase.when);
        self.known.everything |= !self.is_attack && self.read(routine, conditions).is_swayed;
        let phases = boss.phases.iter().enumerate().filter(|(index, _)| phases.contains(index));
        phases.for_each(|(_, phase)| self.direct(&phase.attack));
    }

    fn routine(&mut self, routine: usize) {
        if !self.known.routines[routine].is_reached {
            return;
        }
        let program = self.program;
        let (mut waiting, mut seen) = (Vec::from_iter(program.routines[routine].entry), BTreeSet::new());
        while let Some(index) = waiting.pop() {
            let Some(op) = program.ops.get(index as usize).filter(|_| seen.insert(index)) else { continue };
            match op {
                Op::Jump(to)
                | Op::JumpUnless(_, to)
                | Op::EnterLoop { exit: to, .. }
                | Op::NextTurn { body: to, .. } => {
                    waiting.push(*to);
                }
                Op::Fork { threads, join, .. } => waiting.extend(threads.iter().chain([join])),
                _ => {}
            }
            if !matches!(op, Op::Jump(_) | Op::End) {
                waiting.push(index + 1);
            }
            if self.sways_owner(routine, op) {
                self.known.routines[routine] = Facts { is_reached: true, is_swayed: true, sways: true };
            }
        }
    }

    /// Notes what a step passes on, and says whether it sways what runs it.
    fn sways_owner(&mut self, routine: usize, op: &Op) -> bool {
        let is_swayed = self.known.routines[routine].is_swayed;
        match op {
            Op::Volley(volley) => return self.volley(routine, *volley, false),
            Op::Wait(test) | Op::Until(test) | Op::JumpUnless(test, _) => return self.read(routine, [test]).is_swayed,
            Op::EnterLoop { times, .. } => return self.read(routine, times).is_swayed,
            Op::Change(change) => return self.read(routine, formulas_of_change(change)).is_swayed,
            Op::Move(motion) => return self.motion(routine, motion).is_swayed,
            Op::Await(_) => return self.known.signals,
            Op::Set(slot, value) => {
                let reading = self.read(routine, [value]);
                self.known.names.extend(reading.is_swayed.then_some((routine, *slot)));
                return reading.reshuffles;
            }
            Op::Call(call) => {
                return self.invoke(routine, &call.invocation, is_swayed).reshuffles
                    || self.read(routine, &call.mirror).is_swayed
                    || self.known.routines[call.invocation.routine].sways;
            }
            Op::Signal { .. } => self.known.signals |= is_swayed,
            Op::Clear(_) => self.known.everything |= is_swayed,
            Op::Boss(boss) => self.boss(routine, *boss, 0..=usize::MAX),
            Op::SetVar(_, value) => {
                let reading = self.read(routine, [value]);
                self.known.shared |= is_swayed || reading.is_swayed;
                return reading.reshuffles;
            }
            Op::Say(_) | Op::AwaitLine(_) => {
                self.known.signals |= is_swayed;
                return self.known.signals;
            }
            Op::Condition(condition) => match &**condition {
                Condition::Freeze { ticks, tag: _, holds_player } => {
                    let reading = self.read(routine, holds_player.iter().chain([&ticks.formula]));
                    self.known.everything |= is_swayed || reading.is_swayed;
                }
                // It moves each ghost its own way, which the first run follows.
                Condition::Force { wind: (x, y), pull, ticks } => {
                    let numbers = [x, y, pull].into_iter().chain(ticks);
                    self.known.everything |= is_swayed || self.read(routine, numbers.map(|it| &it.formula)).is_swayed;
                }
                Condition::Darkness { sight, over } => {
                    return self.read(routine, sight.iter().chain([over]).map(|number| &number.formula)).reshuffles;
                }
            },
            Op::Jump(_) | Op::NextTurn { .. } | Op::Fork { .. } | Op::End | Op::AwaitBoss => {}
            Op::Vanish | Op::Cue(_) | Op::Scene { .. } | Op::Checkpoint => {}
        }
        false
    }

    /// Says whether it sways its shooter, by making the shooter's random numbers depend on the player.
    fn volley(&mut self, routine: usize, index: u32, is_boss: bool) -> bool {
        let (program, was_swayed) = (self.program, self.known.volleys[index as usize].is_swayed);
        let volley = &program.volleys[index as usize];
        let (own, of_kind) = formulas_of_volley(volley, program);
        let script = volley.invocation.routine;
        let reading = self.read(routine, own)
            | self.invoke(routine, &volley.invocation, was_swayed)
            | self.read(script, of_kind)
            | self.motion(routine, &volley.motion);
        // A ghost destroys nothing, so no `on_death` ever runs.
        let heeds_player = match volley.makes {
            Makes::Bullets(_) => volley.angle.is_none(),
            Makes::Actors(kind) => {
                let kind = &program.actors[kind];
                let asked = kind.holds_fire.as_ref().map(|holds| holds.constant() != Some(0.0));
                !is_boss && asked.unwrap_or(kind.build.health.is_some() && !self.is_attack)
            }
        };
        let reshuffles =
            reading.reshuffles || self.read(routine, volley.shapes.iter().map(|shape| &shape.count)).is_swayed;
        let routines = &self.known.routines;
        let is_swayed =
            was_swayed || heeds_player || reading.is_swayed || routines[routine].is_swayed || routines[script].sways;
        self.known.volleys[index as usize] = Facts { is_reached: true, is_swayed, sways: false };
        self.known.actors |= is_swayed && matches!(volley.makes, Makes::Actors(_));
        let kind_tag = match volley.makes {
            Makes::Bullets(kind) => program.bullets[kind].build.tag,
            Makes::Actors(kind) => program.actors[kind].build.tag,
        };
        self.known.shared |= is_swayed && volley.tag.or(kind_tag).is_some();
        reshuffles
    }

    /// Notes that a routine is run, and which of its parameters are swayed.
    fn invoke(&mut self, caller: usize, invocation: &Invocation, is_swayed: bool) -> Reading {
        let (callee, mut all) = (invocation.routine, Reading::default());
        let facts = &mut self.known.routines[callee];
        (facts.is_reached, facts.is_swayed) = (true, facts.is_swayed || is_swayed);
        let defaults = (0..).zip(&self.program.routines[callee].defaults);
        for (slot, value) in defaults.chain(invocation.arguments.iter().map(|(slot, value)| (*slot, value))) {
            let reading = self.read(caller, [value]);
            self.known.names.extend(reading.is_swayed.then_some((callee, slot)));
            all = all | reading;
        }
        all
    }

    fn motion(&self, routine: usize, motion: &Motion) -> Reading {
        let reading = self.read(routine, formulas_of_motion(motion, self.program));
        let heeds = match motion {
            Motion::Straight
            | Motion::Curve { .. }
            | Motion::Orbit { .. }
            | Motion::Wander { .. }
            | Motion::Spline { .. } => false,
            Motion::Path(path) => {
                self.program.paths[*path].captures.iter().any(|&slot| self.known.names.contains(&(routine, slot)))
            }
            Motion::Avoid(avoid) => avoid.heading.is_none() || self.known.actors,
            _ => true,
        };
        Reading { is_swayed: reading.is_swayed || heeds, ..reading }
    }

    fn read<'f>(&self, routine: usize, formulas: impl IntoIterator<Item = &'f Formula>) -> Reading {
        let is_swayed = |slot| self.known.names.contains(&(routine, slot));
        formulas
            .into_iter()
            .fold(Reading::default(), |all, it| all | Reading::of(it, &is_swayed, self.known.actors, self.known.shared))
    }
}
