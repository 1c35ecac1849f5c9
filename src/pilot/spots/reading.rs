//! Lists the formulas of each part of a program, and says whether one reads the player's place.
//!
//! Every field is named, so that the compiler asks about each new one.

use std::ops::BitOr;

use crate::content::formula::{Formula, Function, Variable};
use crate::content::program::{
    ActorKind, Avoid, Build, BulletKind, Change, Each, Edge, Hull, Makes, Motion, Muzzle, Number, Program, Slot,
    Spread, Volley,
};

#[derive(Clone, Copy, Default)]
pub struct Reading {
    /// Its value may depend on where the player is.
    pub is_swayed: bool,
    /// So may how many random numbers it draws.
    pub reshuffles: bool,
}

impl Reading {
    /// For a script that is not itself swayed. `actors` is whether any actor is, and `shared` whether a var or
    /// anything with a tag is.
    pub fn of(formula: &Formula, is_swayed_name: &impl Fn(Slot) -> bool, actors: bool, shared: bool) -> Self {
        use Variable::*;
        let is_blind = |variable| match variable {
            Aim | PlayerX | PlayerY => false,
            Enemies => !actors,
            Heading | Speed | X | Y | DriftX | DriftY | Age | Bounces | Health | Rank | PathTime => true,
            // A ghost grazes nothing, and has no tally.
            Grazed | Pressure | Captures | Hits | Continues => true,
        };
        let senses = |function| function == Function::Lead || (function == Function::Sense && actors);
        let is_swayed = formula.depends_on(is_swayed_name, &|variable| !is_blind(variable), &senses, shared);
        Self { is_swayed, reshuffles: is_swayed && formula.may_skip_a_draw() }
    }
}

impl BitOr for Reading {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self { is_swayed: self.is_swayed | other.is_swayed, reshuffles: self.reshuffles | other.reshuffles }
    }
}

fn of_numbers<'a>(numbers: impl IntoIterator<Item = &'a Number>) -> impl Iterator<Item = &'a Formula> {
    numbers.into_iter().map(|number| &number.formula)
}

fn of_options<const N: usize>(numbers: [&Option<Number>; N]) -> impl Iterator<Item = &Formula> {
    of_numbers(numbers.into_iter().flatten())
}

pub fn formulas_of_change(change: &Change) -> Vec<&Formula> {
    let Change {
        speed,
        heading,
        turn,
        position: [x, y],
        drift: [across, down],
        sizes: [radius, length, depth],
        gravity,
        look: _,
        color,
        over,
        ease: _,
    } = change;
    of_options([speed, turn, x, y, across, down, gravity, radius, length, depth, over])
        .chain(heading)
        .chain(color)
        .collect()
}

pub fn formulas_of_motion<'a>(motion: &'a Motion, program: &'a Program) -> Vec<&'a Formula> {
    match motion {
        Motion::Straight => Vec::new(),
        Motion::Curve { turn, accel, limit } => of_numbers([turn, accel]).chain(of_numbers(limit)).collect(),
        Motion::Path(path) => of_options(program.paths[*path].parts.each_ref()).collect(),
        Motion::Orbit { rate, grow, radius } => of_numbers([rate, grow]).chain(of_numbers(radius)).collect(),
        Motion::Wander { reach: (x, y), over, rest } => of_numbers([x, y, over, rest]).collect(),
        Motion::Spline { points, over } => of_numbers(points.iter().flat_map(|(x, y)| [x, y]).chain([over])).collect(),
        Motion::Chase(n) => vec![&n.formula],
        Motion::Seek { leads: _, rate, ease, weave } => of_numbers([rate, ease, weave]).collect(),
        Motion::Heat((x, y)) => of_numbers([x, y]).collect(),
        Motion::Avoid(avoid) => {
            let Avoid { rate, heading, front, side, front_angle, side_angle, walls } = &**avoid;
            of_numbers([rate, front, side, front_angle, side_angle]).chain(heading).chain(walls).collect()
        }
    }
}

/// Those that see the shooter's names, but for its arguments and its motion; and those that see its kind's.
pub fn formulas_of_volley<'a>(volley: &'a Volley, program: &'a Program) -> (Vec<&'a Formula>, Vec<&'a Formula>) {
    let Volley {
        span: _,
        makes,
        invocation: _,
        muzzle,
        angle,
        speed,
        distance,
        shapes,
        motion: _,
        drift: [across, down],
        gravity,
        look: _,
        color,
        depth,
        tag: _,
        mirror,
    } = volley;
    let mut own = Vec::from_iter(
        of_options([speed, distance, across, down, gravity, depth]).chain(angle).chain(color).chain(mirror),
    );
    if let Muzzle::Offset((x, y)) | Muzzle::At((x, y)) = muzzle {
        own.extend(of_numbers([x, y]));
    }
    for shape in shapes {
        own.push(&shape.count);
        match &shape.spread {
            Spread::Ring => {}
            Spread::Arc(number) | Spread::Gap(number) | Spread::Stack(number) => own.push(&number.formula),
            Spread::Each(each) => {
                let Each { angle, speed, distance, aside, offset } = &**each;
                own.extend(of_options([speed, distance, aside]).chain(angle));
                own.extend(of_numbers(offset.iter().flat_map(|(x, y)| [x, y])));
            }
        }
    }
    (own, formulas_of_kind(*makes, program))
}

fn formulas_of_kind(makes: Makes, program: &Program) -> Vec<&Formula> {
    let (build, mut all) = match makes {
        Makes::Bullets(kind) => {
            let BulletKind { build, color, warn, bombproof, on_death: _ } = &program.bullets[kind];
            (build, Vec::from_iter(of_numbers(warn).chain(color).chain(bombproof)))
        }
        Makes::Actors(kind) => {
            let ActorKind { build, solid, holds_fire, score, drops: _, on_death: _ } = &program.actors[kind];
            (build, Vec::from_iter(of_numbers(score).chain(solid).chain(holds_fire)))
        }
    };
    let Build { look: _, radius, hull, lifetime, edge, health, anchored, tag: _ } = build;
    all.extend(of_options([radius, lifetime, health]).chain(anchored));
    match hull {
        Hull::Circle | Hull::Polygon(_) => {}
        Hull::Capsule(size) | Hull::Beam(size) | Hull::Segment(size) | Hull::Trail(size) => all.push(&size.formula),
        Hull::Rect((width, height)) => all.extend(of_numbers([width, height])),
    }
    match edge {
        Edge::Remove | Edge::Ignore => {}
        Edge::Bounce { times, bottom } => all.extend(of_numbers(times).chain(bottom)),
        Edge::Wrap { times } => all.extend(of_numbers(times)),
    }
    all
}
