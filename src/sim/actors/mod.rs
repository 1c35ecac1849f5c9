//! Enemies, bosses, their parts, emitters and terrain, as hecs entities.
//!
//! hecs promises no order. So a pass is a query where order cannot matter, and otherwise sorts what it found by serial.

mod components;
mod passes;

use hecs::{Component, Entity, EntityBuilder, Query, World};

pub use components::{
    Actor, Allegiance, Components, Health, Legacy, Lifetime, Look, Mover, Remains, Solid, Spoils, Tangible, contact,
};

use super::ActorView;
use super::motion::Anchor;
use super::script::{Script, Threads};
use crate::math::homing::Target;

const RESERVED: usize = 256;
const IS_LIVE: &str = "the roster lists live entities";
/// hecs makes room for this many of each set of components at first.
const LEAST_IN_ARCHETYPE: usize = 64;

#[derive(Default)]
pub struct Actors {
    pub world: World,
    /// Serials and their entities, oldest first.
    roster: Vec<(u64, Entity)>,
    /// Those that went after the last tick's collisions. They could hit on it, so its picture shows them.
    pub parting: Vec<ActorView>,
    /// Scratch, for a pass that sorts what it finds.
    pub queue: Vec<(u64, Entity)>,
    /// Scratch, for the actors that are steered in order.
    pub followers: Vec<(u64, Entity, Option<Anchor>)>,
    pub pending: Pending,
    /// How many enemies there are, and whether any actor is solid. `None` once that may have changed.
    census: Option<(u32, bool)>,
    builder: EntityBuilder,
}

/// Which passes may have something to do. A query costs about as much as a dozen actors, even when it finds none.
#[derive(Default)]
pub struct Pending {
    pub changes: bool,
    pub deaths: bool,
    /// Some may have come or gone on this tick. Whatever a script removes must set it at once.
    pub departures: bool,
    /// Some may have come near the player.
    pub contacts: bool,
    /// Some are outside the field, have yet to enter it, or may be at the end of their lives.
    edges: bool,
}

impl Pending {
    const ALL: Self = Self { changes: true, deaths: true, departures: true, contacts: true, edges: true };
}

impl Actors {
    pub fn reserve(&mut self) {
        self.roster.reserve(RESERVED);
        self.parting.reserve(RESERVED);
        self.queue.reserve(RESERVED);
        self.followers.reserve(RESERVED);
        // hecs has no way to reserve its list of freed entities but to use it.
        let spares: Vec<Entity> = (0..RESERVED).map(|_| self.world.spawn(())).collect();
        spares.into_iter().for_each(|spare| self.world.despawn(spare).expect("it was just spawned"));
    }

    pub fn copy_from(&mut self, source: &Self) {
        self.parting.clear();
        self.census = None;
        for (_, entity) in self.roster.drain(..) {
            self.world.despawn(entity).expect(IS_LIVE);
        }
        for &(_, entity) in &source.roster {
            self.add(&source.components(entity));
        }
    }

    pub fn len(&self) -> usize {
        self.roster.len()
    }

    /// About how many bytes hecs has set aside.
    pub fn footprint(&self) -> usize {
        let room = self.world.archetypes().map(|archetype| LEAST_IN_ARCHETYPE.max(2 * archetype.len() as usize));
        room.sum::<usize>() * size_of::<Components>()
    }

    /// Its serial must be the newest.
    pub fn add(&mut self, components: &Components) -> Entity {
        fn add_some(builder: &mut EntityBuilder, component: Option<impl Component>) {
            component.map(|component| builder.add(component));
        }
        let Components { actor, mover, look, solid, lifetime, anchor, script, remains, health, spoils } = *components;
        let builder = self.builder.add(actor).add(mover);
        add_some(builder, look);
        add_some(builder, solid);
        add_some(builder, lifetime);
        add_some(builder, anchor);
        add_some(builder, script);
        add_some(builder, remains);
        add_some(builder, health);
        add_some(builder, spoils);
        let entity = self.world.spawn(builder.build());
        self.roster.push((actor.serial, entity));
        (self.pending, self.census) = (Pending::ALL, None);
        entity
    }

    /// How many enemies there are, and whether any actor is solid.
    pub fn census(&mut self) -> (u32, bool) {
        *self.census.get_or_insert_with(|| {
            let enemies = self.world.query_mut::<&Spoils>().into_iter().len() as u32;
            (enemies, self.world.query_mut::<&Solid>().into_iter().len() > 0)
        })
    }

    fn components(&self, entity: Entity) -> Components {
        Components {
            actor: self.read(entity).expect(IS_LIVE),
            mover: self.read(entity).expect(IS_LIVE),
            look: self.read(entity),
            solid: self.read(entity),
            lifetime: self.read(entity),
            anchor: self.read(entity),
            script: self.read(entity),
            remains: self.read(entity),
            health: self.read(entity),
            spoils: self.read(entity),
        }
    }

    /// Gives an actor a component, or takes it away.
    pub fn set<T: Component>(&mut self, entity: Entity, component: Option<T>) {
        match (component, self.at::<Option<&mut T>>(entity)) {
            (Some(component), Some(own)) => return *own = component,
            (Some(component), None) => self.world.insert_one(entity, component).expect(IS_LIVE),
            (None, Some(_)) => drop(self.world.remove_one::<T>(entity)),
            (None, None) => return,
        }
        self.census = None;
    }

    /// Components that the actor is known to have.
    #[inline]
    pub fn at<Q: Query>(&mut self, entity: Entity) -> Q::Item<'_> {
        self.world.query_one_mut::<Q>(entity).expect(IS_LIVE)
    }

    /// A copy of one component.
    pub fn read<T: Component + Copy>(&self, entity: Entity) -> Option<T> {
        self.world.get::<&T>(entity).ok().map(|component| *component)
    }

    /// Serials and their entities, oldest first.
    pub fn roster(&self) -> &[(u64, Entity)] {
        &self.roster
    }

    /// The entity with this serial, even if it has gone on this tick.
    pub fn entity(&self, serial: u64) -> Option<Entity> {
        self.roster.binary_search_by_key(&serial, |(serial, _)| *serial).ok().map(|index| self.roster[index].1)
    }

    /// The components of an actor that has them and is not gone.
    pub fn find<Q: Query>(&mut self, serial: u64) -> Option<Q::Item<'_>> {
        let (actor, found) = self.world.query_one_mut::<(&Actor, Q)>(self.entity(serial)?).ok()?;
        (!actor.is_gone).then_some(found)
    }

    pub fn locate(&mut self, serial: u64) -> Option<Target> {
        self.find::<&Mover>(serial).map(|mover| Target { position: mover.body.position, velocity: mover.velocity })
    }

    pub fn remove_where(&mut self, mut is_chosen: impl FnMut(&Actor) -> bool) {
        self.pending.departures = true;
        for actor in self.world.query_mut::<&mut Actor>() {
            actor.is_gone |= is_chosen(actor);
        }
    }

    /// Despawns those that are gone, and frees what their scripts held.
    pub fn release(&mut self, threads: &mut Threads) {
        if !std::mem::take(&mut self.pending.departures) {
            return;
        }
        let mut gone = std::mem::take(&mut self.queue);
        gone.clear();
        let actors = self.world.query_mut::<(Entity, &Actor)>().into_iter();
        gone.extend(actors.filter(|(_, actor)| actor.is_gone).map(|(entity, actor)| (actor.serial, entity)));
        gone.sort_unstable();
        for &(_, entity) in &gone {
            let (script, spoils) = self.at::<(Option<&Script>, Option<&Spoils>)>(entity);
            script.inspect(|script| threads.end(script.root));
            spoils.inspect(|spoils| threads.free_frame(spoils.legacy.frame));
            self.world.despawn(entity).expect(IS_LIVE);
        }
        if !gone.is_empty() {
            self.census = None;
            self.roster.retain(|listed| gone.binary_search(listed).is_err());
        }
        self.queue = gone;
    }
}
