//! The ship: flying, bombing, being hit, dying and coming back.

use super::{Rewards, Shots};
use crate::content::{BombArea, MOST_DRONES, Rules, Ship, Tuning};
use crate::math::homing::Target;
use crate::math::{Figure, Vec2, field};
use crate::sim::bullets::Pool;
use crate::sim::event::Events;
use crate::sim::stage::Flow;
use crate::sim::state::{Counts, Now};
use crate::sim::{Culprit, Event, Input, Setup, Status, Stock};

pub const HIT_RADIUS: f32 = 2.0;
pub const PLAYER_START: Vec2 = Vec2::new(0.0, 384.0);

/// How near the field's edges the ship's centre can go.
pub const EDGE_MARGIN: f32 = 8.0;
/// Covers the rounding in the quick tests of what is near.
const SLACK: f32 = 0.25;
const GHOST_UNITS_PER_STEP: f32 = 0.1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlayerState {
    Flying,
    /// A bomb can still save it.
    Hit,
    Down,
}

#[derive(Clone, Copy, Debug)]
pub struct Player {
    pub position: Vec2,
    /// Where it was a tick ago.
    pub previous: Vec2,
    pub focused: bool,
    pub state: PlayerState,
    pub safe_ticks: u32,
    /// What is left of the bomb in progress.
    pub bomb_ticks: u32,
    pub lives: u8,
    pub bombs: u8,
    pub power: u16,
    /// What is left of being hit or down.
    pub state_ticks: u32,
    pub(in crate::sim) ticks_shooting: u32,
    /// On this tick: whether a `Freeze` holds it, and the move that forces add to its own.
    pub is_held: bool,
    pub push: Vec2,
    /// As homing measures it.
    velocity: Vec2,
    drones: [Vec2; MOST_DRONES],
    most_drones: usize,
    power_per_drone: u16,
    pub(in crate::sim) bomb_origin: Vec2,
}

/// The nearest place where a ship may be.
pub fn keep_on_field(position: Vec2) -> Vec2 {
    let side = field::HALF_WIDTH - EDGE_MARGIN;
    Vec2::new(position.x.clamp(-side, side), position.y.clamp(EDGE_MARGIN, field::HEIGHT - EDGE_MARGIN))
}

/// Its `own` move may take a ghost off the field, but a force cannot.
pub fn ghost_move(from: Vec2, own: Vec2, push: Vec2, is_held: bool) -> Vec2 {
    if is_held {
        Vec2::ZERO
    } else if push == Vec2::ZERO {
        own
    } else {
        keep_on_field(from + push + own) - from
    }
}

impl Player {
    pub(in crate::sim) fn new(rules: &Rules, setup: &Setup) -> Self {
        let given = Stock { lives: rules.survival.lives, bombs: rules.survival.bombs, power: rules.survival.power };
        let Stock { lives, bombs, power } = setup.stock.unwrap_or(given);
        let position = setup.ghost.map_or(PLAYER_START, |ghost| ghost.position.into());
        let has_drones = setup.ghost.is_none() && rules.ships[setup.ship].drone_lag > 0.0;
        Self {
            position,
            previous: position,
            focused: false,
            state: PlayerState::Flying,
            safe_ticks: 0,
            bomb_ticks: 0,
            lives,
            bombs,
            power,
            state_ticks: 0,
            ticks_shooting: 0,
            is_held: false,
            push: Vec2::ZERO,
            velocity: setup.ghost.map_or(Vec2::ZERO, |ghost| ghost.velocity.into()),
            drones: [position; _],
            most_drones: if has_drones { rules.tuning.drones.stations.len() } else { 0 },
            power_per_drone: rules.tuning.drones.power_each,
            bomb_origin: position,
        }
    }

    pub fn target(&self) -> Target {
        Target { position: self.position, velocity: self.velocity }
    }

    pub fn drones(&self) -> &[Vec2] {
        &self.drones[..self.most_drones.min(1 + usize::from(self.power / self.power_per_drone))]
    }

    pub(crate) fn is_present(&self) -> bool {
        self.state == PlayerState::Flying
    }

    /// How far from its new position the edge of a hazard can matter.
    pub(in crate::sim) fn reach(&self, now: Now<'_>) -> f32 {
        let moved = self.position - self.previous;
        self.graze_reach(now).max(HIT_RADIUS) + moved.x.abs().max(moved.y.abs()) + SLACK
    }

    pub(in crate::sim) fn graze_reach(&self, now: Now<'_>) -> f32 {
        if now.setup.ghost.is_some() { 0.0 } else { now.program.rules.scoring.graze_reach }
    }

    pub(in crate::sim) fn bomb_area(&self, ship: &Ship) -> Option<Figure> {
        let age = u32::from(ship.bomb.ticks) - self.bomb_ticks;
        (self.bomb_ticks > 0).then_some(match ship.bomb.area {
            BombArea::Wave { speed } => Figure::Circle { centre: self.bomb_origin, radius: speed * (age + 1) as f32 },
            BombArea::Column { radius } => {
                Figure::Capsule { from: self.position, to: Vec2::new(self.position.x, -radius), radius }
            }
            BombArea::Shield { radius } => Figure::Circle { centre: self.position, radius },
        })
    }

    fn fly(&mut self, ship: &Ship, tuning: &Tuning, input: Input) {
        self.focused = input.holds(Input::FOCUS);
        self.position = keep_on_field(
            self.position + self.push + input.velocity(if self.focused { ship.focused_speed } else { ship.speed }),
        );
        let share = if self.focused { tuning.drones.focused_share } else { 1.0 };
        for (rank, (drone, &(x, y))) in (2u8..).zip(self.drones.iter_mut().zip(&tuning.drones.stations)) {
            let n = (ship.drone_lag * f32::from(rank) / 4.0).max(1.0);
            *drone = drone.lerp(self.position + Vec2::new(x, y) * share, 1.0 / n);
        }
    }
}

pub struct PlayerPass<'a> {
    pub now: Now<'a>,
    pub player: &'a mut Player,
    pub shots: &'a mut Shots,
    pub rewards: &'a mut Rewards,
    pub bullets: &'a mut Pool,
    pub flow: &'a mut Flow,
    pub counts: &'a mut Counts,
    pub events: &'a mut Events,
}

impl PlayerPass<'_> {
    pub fn advance(&mut self, input: Input) {
        let player = &mut *self.player;
        player.previous = player.position;
        if let Some(ghost) = self.now.setup.ghost {
            let own = Vec2::from(ghost.velocity) + Vec2::new(input.dx.into(), input.dy.into()) * GHOST_UNITS_PER_STEP;
            player.velocity = ghost_move(player.position, own, player.push, player.is_held);
            player.position += player.velocity;
            return;
        }
        for timer in [&mut player.safe_ticks, &mut player.bomb_ticks] {
            *timer = timer.saturating_sub(1);
        }
        let is_saving = player.state == PlayerState::Hit && self.now.setup.auto_bomb;
        if input.holds(Input::BOMB) || is_saving {
            self.bomb();
        }
        match self.player.state {
            PlayerState::Flying if self.player.is_held => {}
            PlayerState::Flying => self.fly(input),
            _ if self.player.state_ticks > 1 => self.player.state_ticks -= 1,
            PlayerState::Hit => self.die(),
            PlayerState::Down => self.respawn(),
        }
        self.player.velocity = self.player.position - self.player.previous;
    }

    fn fly(&mut self, input: Input) {
        self.player.fly(&self.now.program.rules.ships[self.now.setup.ship], &self.now.program.rules.tuning, input);
        // Tapping the button must not fire faster than holding it, so the guns' cycle runs on to a rest.
        let cycle = self.now.program.rules.tuning.shots.cycle.into();
        if input.holds(Input::SHOOT) {
            self.shots.fire(self.now, self.player, self.events);
        }
        let is_resting = !input.holds(Input::SHOOT) && self.player.ticks_shooting.is_multiple_of(cycle);
        self.player.ticks_shooting = if is_resting { 0 } else { self.player.ticks_shooting + 1 };
        if input.holds(Input::RELEASE) {
            self.release_pressure();
        }
    }

    fn bomb(&mut self) {
        let player = &mut *self.player;
        if player.bombs == 0
            || player.bomb_ticks > 0
            || player.state == PlayerState::Down
            || self.flow.status == Status::StageClear
        {
            return;
        }
        player.bombs -= 1;
        player.bomb_ticks = self.now.program.rules.ships[self.now.setup.ship].bomb.ticks.into();
        player.safe_ticks =
            player.safe_ticks.max(player.bomb_ticks + u32::from(self.now.program.rules.tuning.safe_after_bomb));
        (player.state, player.bomb_origin) = (PlayerState::Flying, player.position);
        self.rewards.tally.bombs_used += 1;
        self.events.push(Event::Bomb { at: player.position });
        self.flow.forfeit_bonus();
    }

    fn release_pressure(&mut self) {
        let scoring = &self.now.program.rules.scoring;
        if let Some(radius) = self.rewards.tally.release_radius(scoring) {
            let centre = self.player.position;
            self.events.push(Event::Release { at: centre, radius });
            self.rewards.cancel_bullets(
                self.now,
                self.bullets,
                Some(&Figure::Circle { centre, radius }),
                scoring.released_bullet,
                self.events,
            );
            self.rewards.tally.pressure = 0;
        }
    }

    pub fn hit(&mut self, culprit: Culprit) {
        if self.player.safe_ticks > 0 {
            return;
        }
        self.counts.first_hit.get_or_insert(self.now.tick);
        self.counts.culprit = Some(culprit);
        self.rewards.tally.hits += 1;
        if self.now.setup.ghost.is_none() {
            (self.player.state, self.player.state_ticks) =
                (PlayerState::Hit, self.now.program.rules.survival.ticks_to_bomb.into());
            self.events.push(Event::Hit { at: self.player.position });
            self.flow.forfeit_bonus();
        }
    }

    fn die(&mut self) {
        let (survival, player) = (&self.now.program.rules.survival, &mut *self.player);
        (player.state, player.state_ticks) = (PlayerState::Down, survival.ticks_down.into());
        player.power = player.power.saturating_sub(survival.power_lost);
        player.bombs = player.bombs.max(survival.bombs);
        self.rewards.tally.pressure = 0;
        if let (Some(left), Some(clock)) = (&mut self.rewards.tally.clock, self.now.setup.clock) {
            *left = left.saturating_sub(clock.death);
        }
        self.events.push(Event::Death { at: player.position });
        self.rewards.cancel_bullets(self.now, self.bullets, None, 0, self.events);
    }

    fn respawn(&mut self) {
        let Some(lives) = self.player.lives.checked_sub(self.now.setup.clock.is_none().into()) else {
            self.flow.interrupted = std::mem::replace(&mut self.flow.status, Status::GameOver);
            return self.events.push(Event::GameOver);
        };
        let (state, safe_ticks) = (PlayerState::Flying, self.now.program.rules.survival.ticks_safe.into());
        let (position, drones) = (PLAYER_START, [PLAYER_START; _]);
        *self.player = Player { lives, state, safe_ticks, position, previous: position, drones, ..*self.player };
        self.events.push(Event::Respawn);
    }

    /// A continue restores the stock, and starts the score again.
    pub fn offer_continue(&mut self, input: Input) {
        if input.holds(Input::CONTINUE) {
            self.flow.status = self.flow.interrupted;
            self.rewards.tally.restart();
            self.player.lives = self.now.program.rules.survival.lives.saturating_add(1);
            self.respawn();
        }
    }
}
