//! The order of a tick. Each pass is lent the parts of the state that it needs, and no others.

use super::hits::{Bystanders, HitPass};
use super::motion::SteeringPass;
use super::script::Runner;
use super::ship::{PlayerPass, ShotPass, ghost_move};
use super::stage::{Opening, StagePass};
use super::state::{Now, State};
use super::{Input, Status};
use crate::content::program::Program;
use crate::math::Vec2;

impl State {
    pub fn begin(&mut self, program: &Program) {
        self.around.player = self.player.target();
        let opening = self.stage(program).begin_level();
        self.open(program, Some(opening));
    }

    /// `bystanders` is shown all that the player is tested against.
    pub fn step(&mut self, program: &Program, input: Input, bystanders: Option<&mut dyn Bystanders>) {
        self.events.clear();
        if self.flow.status == Status::GameOver {
            return self.player(program).offer_continue(input);
        }
        self.tick += 1;
        self.watchdog.begin_tick(Now { program, setup: &self.setup, tick: self.tick });
        self.stage(program).announce_level();
        self.conditions.expire(self.tick, input.holds(Input::SKIP));
        self.things.advance_changes(self.tick, program);
        self.around.tally = if self.setup.ghost.is_none() { self.rewards.tally } else { Default::default() };
        self.around.gather(program, self.tick, &self.player, &self.flow, &mut self.things.actors);
        self.setup.drain.inspect(|drain| drain.apply(self.tick, &mut self.around, &mut self.things.actors));
        self.runner(program).run_all();
        self.freeze(program);
        self.around.groups.refresh(&program.watched_tags, &mut self.things);
        self.steering(program).steer_all();
        self.shots(program).steer();
        self.move_everything(program, input);
        self.collide(program);
        if let Some(bystanders) = bystanders {
            let (conditions, is_held) = (&self.conditions, self.player.is_held);
            let carry = |at| at + ghost_move(at, Vec2::ZERO, conditions.push_on(at), is_held);
            bystanders.carry(!conditions.pushes().is_empty(), &carry);
            self.hits(program).list_dangers(bystanders);
        }
        self.things.remove_leavers(Now { program, setup: &self.setup, tick: self.tick });
        self.end_tick(program);
    }

    fn freeze(&mut self, program: &Program) {
        let (conditions, bullets) = (&self.conditions, &mut self.things.bullets);
        if conditions.has_freeze() || !bullets.frozen().is_empty() {
            bullets.freeze(self.tick, &mut self.scripts.threads, |volley| conditions.freezes(program.tag_of(volley)));
        }
    }

    fn move_everything(&mut self, program: &Program, input: Input) {
        self.player.is_held = self.conditions.holds_player(self.tick);
        self.conditions.place_forces(self.tick, &mut self.things);
        self.player.push = self.conditions.push_on(self.player.position);
        self.player(program).advance(input);
        let (now, player) = (Now { program, setup: &self.setup, tick: self.tick }, &mut self.player);
        self.things.actors.advance(now, player.position, player.reach(now));
        self.things.bullets.advance(self.tick, player.position, player.reach(now), &mut self.events);
        self.shots.advance();
        self.rewards.move_items(now, player, self.flow.status, &mut self.events);
    }

    /// Shots and bombs come first, so that an attack's bullets are harmless on the tick that ends it.
    fn collide(&mut self, program: &Program) {
        self.shots(program).land();
        let opening = self.stage(program).advance_fight();
        self.open(program, opening);
        self.counts.least_gap = None;
        if self.player.is_present() {
            let (least_gap, culprit) = self.hits(program).test_player();
            self.counts.least_gap = Some(least_gap);
            culprit.inspect(|&culprit| self.player(program).hit(culprit));
        }
    }

    fn end_tick(&mut self, program: &Program) {
        let opening = self.stage(program).advance_level();
        self.around.player = self.player.target();
        self.open(program, opening);
        self.rewards.grant_earned_lives(program, &mut self.player, &mut self.events);
        self.around.groups.is_stale = true;
        self.around.groups.refresh(&program.watched_tags, &mut self.things);
        self.things.release(&mut self.scripts.threads);
        let live = self.things.bullets.live();
        self.counts.peak = self.counts.peak.max(live);
        self.counts.bullet_ticks += live as u64;
    }

    fn open(&mut self, program: &Program, opening: Option<Opening<'_>>) {
        if let Some(opening) = opening {
            self.runner(program).open(&opening);
        }
    }

    fn runner<'a>(&'a mut self, program: &'a Program) -> Runner<'a> {
        let Self { setup, tick, things, scripts, around, flow, conditions, counts, events, watchdog, .. } = self;
        let (now, turn) = (Now { program, setup, tick: *tick }, Default::default());
        Runner { now, things, scripts, around, flow, conditions, counts, events, watchdog, turn }
    }

    fn steering<'a>(&'a mut self, program: &'a Program) -> SteeringPass<'a> {
        let Self { setup, tick, things, around, watchdog, flow, .. } = self;
        SteeringPass {
            now: Now { program, setup, tick: *tick },
            things,
            around,
            watchdog,
            leader: flow.attack_emitter(),
        }
    }

    fn player<'a>(&'a mut self, program: &'a Program) -> PlayerPass<'a> {
        let Self { setup, tick, player, shots, rewards, things, flow, counts, events, .. } = self;
        let (now, bullets) = (Now { program, setup, tick: *tick }, &mut things.bullets);
        PlayerPass { now, player, shots, rewards, bullets, flow, counts, events }
    }

    fn shots<'a>(&'a mut self, program: &'a Program) -> ShotPass<'a> {
        let Self { setup, tick, player, flow, shots, things, rewards, scripts, events, watchdog, .. } = self;
        let (now, threads) = (Now { program, setup, tick: *tick }, &mut scripts.threads);
        ShotPass { now, player, flow, shots, things, rewards, threads, events, watchdog }
    }

    fn hits<'a>(&'a mut self, program: &'a Program) -> HitPass<'a> {
        let Self { setup, tick, player, things, rewards, events, watchdog, .. } = self;
        HitPass {
            now: Now { program, setup, tick: *tick },
            player,
            things,
            tally: &mut rewards.tally,
            events,
            watchdog,
        }
    }

    fn stage<'a, 'p: 'a>(&'a mut self, program: &'p Program) -> StagePass<'a, 'p> {
        let Self { setup, tick, player, flow, conditions, things, rewards, events, .. } = self;
        StagePass {
            program,
            now: Now { program, setup, tick: *tick },
            player,
            flow,
            conditions,
            things,
            rewards,
            events,
        }
    }
}
