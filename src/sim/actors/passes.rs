//! The passes over all actors in which their order cannot matter.

use hecs::Entity;

use super::{Actor, Actors, Lifetime, Mover, Pending};
use crate::math::{Vec2, field};
use crate::sim::ActorView;
use crate::sim::hits::is_near;
use crate::sim::motion::Channel;
use crate::sim::state::Now;

impl Actors {
    pub fn advance_changes(&mut self, tick: u32) {
        if !std::mem::take(&mut self.pending.changes) {
            return;
        }
        for (actor, mover) in self.world.query_mut::<(&mut Actor, &mut Mover)>() {
            let [radius, length] = &mut mover.resizes;
            radius.inspect(|tween| mover.body.radius = tween.at(tick));
            length.inspect(|tween| actor.hull.set_length(tween.at(tick)));
            radius.take_if(|tween| tween.is_over(tick));
            length.take_if(|tween| tween.is_over(tick));
            for (channel, tween) in Channel::ALL.into_iter().zip(&mut mover.tweens) {
                tween.inspect(|tween| *mover.body.channel(channel) = tween.at(tick));
                tween.take_if(|tween| tween.is_over(tick));
            }
            self.pending.changes |= mover.tweens.iter().chain(&mover.resizes).any(Option::is_some);
        }
    }

    /// Moves every actor, and notes whether the passes that follow need look at any. `reach` is the player's.
    pub fn advance(&mut self, Now { program, tick, .. }: Now<'_>, player: Vec2, reach: f32) {
        let (mut departures, mut contacts, mut edges) = (false, false, false);
        for (actor, Mover { body, velocity, .. }, lifetime) in
            self.world.query_mut::<(&Actor, &mut Mover, Option<&Lifetime>)>()
        {
            body.position += *velocity;
            departures |= actor.is_gone;
            contacts = contacts
                || is_near(player - body.position, *velocity, reach + body.radius + actor.hull.extent(program));
            edges |= field::is_outside(body.position, 0.0)
                || !actor.has_entered
                || lifetime.is_some_and(|lifetime| lifetime.last_tick <= tick);
        }
        self.pending = Pending { departures: self.pending.departures || departures, contacts, edges, ..self.pending };
    }

    /// Applies edge rules and lifetimes.
    pub fn remove_leavers(&mut self, Now { program, tick, .. }: Now<'_>) {
        self.parting.clear();
        if !self.pending.edges {
            return;
        }
        self.queue.clear();
        for (entity, actor, mover, lifetime) in
            self.world.query_mut::<(Entity, &mut Actor, &mut Mover, Option<&Lifetime>)>()
        {
            let body = &mut mover.body;
            if field::is_outside(body.position, 0.0) {
                actor.edge.turn_back(body, mover.velocity, program.version, |_, _| {});
            }
            // Its reach is worked out only where it could matter.
            let is_out = actor.edge.has_left(body.position, 0.0)
                && actor.edge.has_left(body.position, body.radius + actor.hull.extent(program));
            let is_leaving = actor.has_entered || body.age(tick) > program.rules.tuning.enemies.ticks_to_enter.into();
            if !actor.is_gone && ((is_out && is_leaving) || lifetime.is_some_and(|lifetime| lifetime.last_tick <= tick))
            {
                self.queue.push((actor.serial, entity));
                actor.is_gone = true;
            }
            actor.has_entered |= !is_out;
            self.pending.departures |= actor.is_gone;
        }
        self.queue.sort_unstable();
        let view = |&(_, entity): &(u64, Entity)| ActorView::of(&self.world, entity, tick, program);
        self.parting.extend(self.queue.iter().map(view));
    }
}
