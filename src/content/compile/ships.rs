//! Compiles a game's `ships`: built-in ones by id, and its own, each of which starts as a copy of a built-in one.

use std::collections::BTreeSet;

use super::form::Form;
use super::{Compiler, push};
use crate::content::limits;
use crate::content::media::Usage;
use crate::content::rules::{Bomb, BombArea, Gun, Mount, Ship, ShotLook, ShotMotion};
use crate::content::syntax::Node;
use crate::content::vocabulary::{BOMB, BOMB_AREAS, GUN, SHIP};

/// A ship that is slower than this cannot cross the field in a minute.
const SPEEDS: std::ops::RangeInclusive<f64> = 0.25..=20.0;

impl Compiler<'_> {
    pub(super) fn ships(&mut self, list: Option<&Node>) {
        let (mut ships, mut ids) = (Vec::new(), BTreeSet::new());
        for node in self.some(list, "ships", limits::SHIPS) {
            let Some(ship) = (if node.text().is_some() { self.built_in_ship(node) } else { self.ship(node) }) else {
                continue;
            };
            self.claim_id(&mut ids, &ship.id, node.head(), "ship");
            ships.push(ship);
        }
        if !ships.is_empty() {
            self.program.rules.ships = ships;
        }
    }

    fn built_in_ship(&mut self, node: &Node) -> Option<Ship> {
        let id = self.text(Some(node))?;
        let ships = self.program.rules.ships.clone();
        let found = ships.iter().find(|ship| ship.has_id(id)).cloned();
        if found.is_none() {
            self.unknown(node.span, "built-in ship", id, ships.iter().map(|ship| ship.id.as_str()));
        }
        found
    }

    fn ship(&mut self, node: &Node) -> Option<Ship> {
        let form = &self.form(node, &SHIP)?;
        let like = form.get("like").and_then(|node| self.built_in_ship(node));
        let mut ship = like.unwrap_or_else(|| self.program.rules.ships[0].clone());
        let name = self.need(form, "name");
        ship.look = self.name_for_menus(form.get("look"), Usage::Ship).or_else(|| Some(ship.look()));
        ship.drone_look = self.name_for_menus(form.get("drone_look"), Usage::Ship).or(ship.drone_look);
        (ship.name, ship.id) = self.name_and_id(name, form.get("id"));
        ship.blurb = self.text(form.get("blurb")).unwrap_or_default().into();
        ship.pilot = form.get("pilot").map(|node| self.name_and_id(Some(node), None).0).unwrap_or_default();
        ship.portrait = self.name_for_menus(form.get("portrait"), Usage::Portrait);
        self.set(form, "speed", SPEEDS, &mut ship.speed);
        self.set(form, "focused_speed", SPEEDS, &mut ship.focused_speed);
        self.set(form, "drone_lag", 0.0..=100.0, &mut ship.drone_lag);
        if let Some(node) = form.get("drone_lag").filter(|_| ship.drone_lag > 0.0 && ship.drone_lag < 1.0) {
            self.fault(node.span, "this number is out of range", "it must be 0, for no drones, or at least 1");
        }
        let has_drones = ship.drone_lag > 0.0;
        let [guns, focused] = ["guns", "focused_guns"].map(|field| Some(self.guns(form.get(field)?, has_drones)));
        ship.focused_guns = focused.or(guns.clone()).unwrap_or(ship.focused_guns);
        ship.guns = guns.unwrap_or(ship.guns);
        // The pilot is not that of the ship that it is like.
        ship.bomb.portrait = None;
        if let Some(form) = &self.part(form.get("bomb"), &BOMB) {
            self.bomb(form, &mut ship.bomb);
        }
        Some(ship)
    }

    fn guns(&mut self, list: &Node, has_drones: bool) -> Vec<Gun> {
        let guns = self.at_most(Some(list), "guns", limits::SHIP_PARTS);
        guns.iter().filter_map(|node| self.gun(node, has_drones)).collect()
    }

    fn gun(&mut self, node: &Node, has_drones: bool) -> Option<Gun> {
        let form = &self.form(node, &GUN)?;
        let (look, mount, motion) = (self.shot_look(form.get("look")), Mount::Ship, ShotMotion::Straight);
        let mut gun =
            Gun { power: 0, every: 4, damage: 4.0, speed: 14.0, look, mount, motion, barrels: vec![(0.0, 0.0)] };
        self.set_whole(form, "power", 0..=400, &mut gun.power);
        self.set_whole(form, "every", 1..=600, &mut gun.every);
        self.set(form, "damage", 0.0..=1000.0, &mut gun.damage);
        self.set(form, "speed", 1.0..=100.0, &mut gun.speed);
        self.either(form, "seek", "intercept");
        let mut rate = |field| Some(self.literal(form.get(field)?, 0.0..=180.0)? as f32);
        gun.motion =
            rate("seek").map(ShotMotion::Seek).or(rate("intercept").map(ShotMotion::Intercept)).unwrap_or(motion);
        if let Some(node) = form.get("on_drones").filter(|node| self.truth(Some(node)) == Some(true)) {
            gun.mount = Mount::Drones;
            if !has_drones {
                self.fault(node.span, "this ship has no drones", "give it a `drone_lag`, such as 10");
            }
        }
        if let Some(list) = form.get("barrels") {
            let barrels = self.some(Some(list), "barrels", limits::SHIP_PARTS);
            gun.barrels = barrels.iter().filter_map(|node| self.barrel(node)).collect();
        }
        Some(gun)
    }

    fn shot_look(&mut self, node: Option<&Node>) -> ShotLook {
        let Some(look) = self.asset(node, Usage::Shot) else { return ShotLook::Dart };
        ShotLook::Named(push(&mut self.program.media.shots, look) as u16)
    }

    fn barrel(&mut self, node: &Node) -> Option<(f32, f32)> {
        let (offset, angle) = self.coordinates(node)?;
        let [offset, angle] = [self.literal(offset, -200.0..=200.0), self.literal(angle, -180.0..=180.0)];
        Some((offset? as f32, angle? as f32))
    }

    fn bomb(&mut self, form: &Form<'_>, bomb: &mut Bomb) {
        if form.get("name").is_some() {
            bomb.name = self.name_and_id(form.get("name"), None).0;
        }
        bomb.portrait = self.name_for_menus(form.get("portrait"), Usage::Portrait);
        self.set_whole(form, "ticks", 1..=3600, &mut bomb.ticks);
        self.set(form, "damage", 0.0..=1000.0, &mut bomb.damage);
        let Some(area) = &form.get("area").and_then(|node| self.one_of(node, "bomb's area", BOMB_AREAS)) else {
            return;
        };
        let size = self.need(area, area.word.fields[0].0).and_then(|node| self.literal(node, 1.0..=1000.0));
        let size = size.unwrap_or_default() as f32;
        bomb.area = match area.word.name {
            "Wave" => BombArea::Wave { speed: size },
            "Column" => BombArea::Column { radius: size },
            _ => BombArea::Shield { radius: size },
        };
    }
}
