//! Finds the look or sound that a name means, and gives it an id.
//!
//! A name is looked for in its own file, then in what that imports, then in the files that import it, then in the
//! `Game`, and last among the built-in ones. So every file's are declared before any file is compiled.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use super::{Compiler, push};
use crate::content::diagnostic::shorten;
use crate::content::index::{self, Role, Subject, SymbolId};
use crate::content::limits;
use crate::content::load::Unit;
use crate::content::media::{Asset, Declared, Usage, Wardrobe};
use crate::content::program::Look;
use crate::content::rules::{Ship, ShotLook};
use crate::content::syntax::{self, Node, Value};
use crate::content::tree::Tree;

/// The radii of a look that gives none and hides none.
const BULLET_RADIUS: f32 = 4.0;
const ACTOR_RADIUS: f32 = 16.0;

/// What one unit declares and uses.
#[derive(Default)]
pub(super) struct UnitMedia {
    /// Its looks and its sounds, each with its place in the program's list.
    declared: [BTreeMap<String, (usize, SymbolId)>; 2],
    /// Itself, and all that it imports at any remove.
    parts: Vec<usize>,
    /// The units in which its names are looked for, in order.
    sees: Vec<usize>,
    uses: BTreeSet<(Usage, Asset)>,
}

impl Usage {
    fn is_sound(self) -> bool {
        matches!(self, Self::Tune | Self::Cue)
    }

    /// What a message calls it.
    fn what(self) -> &'static str {
        match self {
            Self::Backdrop => "backdrop",
            Self::Tune => "tune",
            Self::Cue => "cue",
            _ => index::LOOK,
        }
    }
}

fn without_repeats(units: impl Iterator<Item = usize>, count: usize) -> Vec<usize> {
    let mut seen = vec![false; count];
    units.filter(|&unit| !std::mem::replace(&mut seen[unit], true)).collect()
}

fn is_game(unit: &Unit) -> bool {
    unit.root.is_word("Game")
}

impl Compiler<'_> {
    pub(super) fn declare_media(&mut self, units: &[Unit]) {
        let looks = &self.program.looks;
        let sized = |list: &[(String, f32)]| list.iter().map(|(name, _)| Asset::BuiltIn(name.clone())).collect();
        let plain = |list: &[String]| list.iter().cloned().map(Asset::BuiltIn).collect();
        self.program.media.ids = [
            sized(&looks.bullets),
            sized(&looks.actors),
            plain(&looks.backdrops),
            plain(&looks.tunes),
            plain(&looks.cues),
        ];

        let imports = |unit: &Unit| without_repeats(unit.imports.values().flatten().copied(), units.len());
        let imports: Vec<_> = units.iter().map(imports).collect();
        for (place, unit) in units.iter().enumerate() {
            let imported = imports[place].iter().flat_map(|&import| self.media[import].parts.iter().copied());
            let parts = without_repeats([place].into_iter().chain(imported), units.len());
            let declared = [self.declare_looks(unit), self.declare_sounds(unit)];
            self.media.push(UnitMedia { declared, parts, ..UnitMedia::default() });
        }
        self.note_hiding();
        let game = units.iter().position(is_game).map(|game| self.media[game].parts.clone()).unwrap_or_default();
        // A unit comes after all that it imports, so its importers are done first.
        for place in (0..units.len()).rev() {
            let importers = (place + 1..units.len()).filter(|&other| imports[other].contains(&place));
            let above = importers.flat_map(|importer| &self.media[importer].sees).filter(|unit| !game.contains(unit));
            let sees = self.media[place].parts.iter().chain(above).chain(&game);
            self.media[place].sees = without_repeats(sees.copied(), units.len());
        }
    }

    fn note_hiding(&mut self) {
        let looks = [Usage::Portrait, Usage::Shot, Usage::Backdrop].map(|usage| self.built_in(usage)).concat();
        let looks = Vec::from_iter(looks.into_iter().map(String::from));
        let sounds = if self.program.media.sounds.is_empty() { Vec::new() } else { built_in_effects() };
        let sounds = Vec::from_iter(sounds.into_iter().chain(self.built_in(Usage::Tune).into_iter().map(String::from)));
        for (declared, built_in) in self.media.iter().flat_map(|unit| unit.declared.iter().zip([&looks, &sounds])) {
            let hiding = declared.iter().filter(|(name, _)| built_in.contains(name));
            self.program.index.used_unnamed.extend(hiding.map(|(_, &(_, symbol))| symbol));
        }
    }

    fn declare_looks(&mut self, unit: &Unit) -> BTreeMap<String, (usize, SymbolId)> {
        let mut names = BTreeMap::new();
        for (name, place, node) in self.named(unit.root.field("looks").filter(|node| is_given(node))) {
            if self.program.media.looks.len() == limits::LOOKS {
                self.fault(place, format!("there are more than {} looks, which is the limit", limits::LOOKS), "");
                break;
            }
            let (value, span) = self.own_look(node, &unit.key);
            let look = push(
                &mut self.program.media.looks,
                Declared { name: name.into(), span, usages: BTreeSet::new(), value },
            );
            names.insert(name.into(), (look, self.index().declare(index::LOOK, name, place)));
        }
        names
    }

    fn declare_sounds(&mut self, unit: &Unit) -> BTreeMap<String, (usize, SymbolId)> {
        let mut names = BTreeMap::new();
        for (name, place, node) in self.named(unit.root.field("sounds").filter(|node| is_given(node))) {
            if self.program.media.sounds.len() == limits::SOUNDS {
                self.fault(place, format!("there are more than {} sounds, which is the limit", limits::SOUNDS), "");
                break;
            }
            let (value, span) = self.own_sound(node, &unit.key);
            let sound = push(
                &mut self.program.media.sounds,
                Declared { name: name.into(), span, usages: BTreeSet::new(), value },
            );
            names.insert(name.into(), (sound, self.index().declare(index::SOUND, name, place)));
        }
        names
    }

    /// Notes what each level sees and uses, once all is compiled.
    pub(super) fn gather_media(&mut self, units: &[Unit], roots: &[usize]) {
        self.program.media.levels = roots.iter().map(|&root| self.wardrobe(root)).collect();
        if let Some(outermost) = units.iter().position(is_game).or(roots.first().copied()) {
            self.program.media.shared = self.wardrobe(outermost);
        }
    }

    fn wardrobe(&mut self, unit: usize) -> Wardrobe {
        let UnitMedia { sees, parts, .. } = &self.media[unit];
        let [looks, sounds] = [0, 1].map(|table| {
            let names = sees.iter().rev().flat_map(|&unit| &self.media[unit].declared[table]);
            names.map(|(name, &(place, _))| (name.clone(), place)).collect()
        });
        let uses = parts.iter().flat_map(|&part| self.media[part].uses.iter().cloned()).collect();
        let backdrop = self.own(unit, &self.program.looks.backdrops[0], Usage::Backdrop);
        let backdrop = backdrop.map(|(look, _)| self.note_use(unit, Usage::Backdrop, Asset::Own(look)));
        Wardrobe { looks, sounds, backdrop, uses }
    }

    /// The id of a bullet look, an actor look, a backdrop, a tune or a cue.
    pub(super) fn listed(&mut self, node: Option<&Node>, usage: Usage) -> Option<u8> {
        let asset = self.asset(node, usage)?;
        let id = self.id_of(asset, usage);
        if id.is_none() {
            let what = ["bullet looks", "actor looks", "backdrops", "tunes", "cues"][usage as usize];
            let message = format!("more than {} {what} are in use, which is the limit", limits::IN_USE);
            self.fault(node?.span, message, "the built-in ones count too");
        }
        id
    }

    /// Checks a name that a `Game` keeps as text, and makes sure that its wardrobe has it under that name.
    pub(super) fn name_for_menus(&mut self, node: Option<&Node>, usage: Usage) -> Option<String> {
        let (name, here) = (self.text(node)?, self.files.len() - 1);
        let own = self.own(here, name, usage);
        if own.is_some()
            || usage == Usage::Ship
            || usage.is_sound()
            || !self.program.looks.for_menus.iter().any(|known| known == name)
        {
            self.asset(node, usage)?;
        }
        self.media[here].declared[usize::from(usage.is_sound())].extend(own.map(|own| (name.into(), own)));
        Some(name.into())
    }

    /// The look of a bullet that names none, if the author has hidden the built-in one.
    pub(super) fn default_bullet_look(&mut self) -> Option<u8> {
        let here = self.files.len() - 1;
        let (look, _) = self.own(here, &self.program.looks.bullets[0].0, Usage::Bullet)?;
        let asset = self.note_use(here, Usage::Bullet, Asset::Own(look));
        self.id_of(asset, Usage::Bullet)
    }

    /// A named script may be run by a bullet or by an actor, so its looks come from both lists.
    pub(super) fn any_look(&mut self, node: &Node) -> Option<Look> {
        let name = self.text(Some(node))?;
        if self.own(self.files.len() - 1, name, Usage::Actor).is_some() {
            let asset = self.asset(Some(node), Usage::Actor)?;
            let bullet = self.note_use(self.files.len() - 1, Usage::Bullet, asset.clone());
            let ids = self.id_of(bullet, Usage::Bullet).zip(self.id_of(asset, Usage::Actor));
            let too_many = format!("more than {} looks are in use, which is the limit", limits::IN_USE);
            ids.map(|(bullet, actor)| Look::Either { bullet, actor }).or_else(|| {
                self.fault(node.span, too_many, "the built-in ones count too");
                None
            })
        } else if self.built_in(Usage::Actor).iter().any(|known| known == name) {
            self.listed(Some(node), Usage::Actor).map(Look::Actor)
        } else {
            self.listed(Some(node), Usage::Bullet).map(Look::Bullet)
        }
    }

    /// The look or sound that a name means, in the file that is being compiled.
    pub(super) fn asset(&mut self, node: Option<&Node>, usage: Usage) -> Option<Asset> {
        let (name, span, here) = (self.text(node)?, node?.span, self.files.len() - 1);
        let inside = span.unquoted(name);
        if let Some((place, symbol)) = self.own(here, name, usage) {
            let alias = name.len() - self.program.index.symbols[symbol].name.len();
            if let Some(&import) = self.files[here].aliases.get(&name[..alias.saturating_sub(1)]).filter(|_| alias > 0)
            {
                self.index().mention(import, Role::Uses, inside.part(0, alias - 1));
            }
            self.index().mention(symbol, Role::Uses, inside.part(alias, name.len()));
            return Some(self.note_use(here, usage, Asset::Own(place)));
        }
        if self.built_in(usage).iter().any(|known| known == name) {
            self.index().note(inside, Subject::BuiltIn(usage.what()));
            return Some(self.note_use(here, usage, Asset::BuiltIn(name.into())));
        }
        if !self.problems.is_full() {
            let own = self.media[here]
                .sees
                .iter()
                .flat_map(|&unit| self.media[unit].declared[usize::from(usage.is_sound())].keys());
            let known: Vec<String> = own
                .map(|name| shorten(name).into())
                .chain(self.built_in(usage).into_iter().map(String::from))
                .collect();
            self.unknown(span, usage.what(), name, known.iter().map(String::as_str));
        }
        None
    }

    /// Whether a unit, or anything that it imports, declares a look or a sound.
    pub(super) fn declares_media(&self, unit: usize) -> bool {
        self.media[unit].parts.iter().flat_map(|&part| &self.media[part].declared).any(|names| !names.is_empty())
    }

    /// The portrait that a speaker has by its name alone, if any.
    pub(super) fn namesake(&mut self, who: &str) -> Option<Asset> {
        let (here, usage, lower) = (self.files.len() - 1, Usage::Portrait, who.to_lowercase());
        let own = [who, &lower].into_iter().find_map(|name| self.own(here, name, usage));
        own.inspect(|&(_, symbol)| self.program.index.used_unnamed.extend([symbol]));
        let built_in = || {
            self.built_in(usage)
                .into_iter()
                .find(|name| name.to_lowercase() == lower)
                .map(|name| Asset::BuiltIn(name.into()))
        };
        let asset = own.map(|(place, _)| Asset::Own(place)).or_else(built_in)?;
        Some(self.note_use(here, usage, asset))
    }

    fn own(&self, unit: usize, name: &str, usage: Usage) -> Option<(usize, SymbolId)> {
        let among = |units: &[usize], name: &str| {
            units.iter().find_map(|&unit| self.media[unit].declared[usize::from(usage.is_sound())].get(name).copied())
        };
        let imported = || {
            let (alias, rest) = name.split_once('.')?;
            among(&self.media[(*self.files.get(unit)?.imports.get(alias)?)?].parts, rest)
        };
        // A bullet called `snow` is not meant to hide the backdrop.
        let is_meant = |&(place, _): &(usize, SymbolId)| {
            usage != Usage::Backdrop
                || self.program.media.looks[place].value.radius.is_none()
                || self.built_in(usage).iter().all(|known| known != name)
        };
        among(&self.media[unit].sees, name).or_else(imported).filter(is_meant)
    }

    fn built_in(&self, usage: Usage) -> Vec<Cow<'_, str>> {
        let listed = |usage: Usage| {
            let ids = self.program.media.ids[usage as usize].iter();
            ids.filter_map(|asset| if let Asset::BuiltIn(name) = asset { Some(Cow::from(name)) } else { None })
        };
        let ships = self.program.rules.ships.iter().map(|ship| Ship::look(ship).into());
        match usage {
            Usage::Ship => ships.chain(listed(Usage::Actor)).collect(),
            Usage::Shot => ShotLook::NAMES.map(Cow::from).into_iter().chain(listed(Usage::Bullet)).collect(),
            Usage::Portrait => {
                let faces = self.program.looks.portraits.iter().map(Cow::from);
                ships.chain(listed(Usage::Actor)).chain(listed(Usage::Bullet)).chain(faces).collect()
            }
            _ => listed(usage).collect(),
        }
    }

    fn note_use(&mut self, unit: usize, usage: Usage, asset: Asset) -> Asset {
        match (&asset, &mut self.program.media) {
            (&Asset::Own(sound), media) if usage.is_sound() => drop(media.sounds[sound].usages.insert(usage)),
            (&Asset::Own(look), media) => drop(media.looks[look].usages.insert(usage)),
            (Asset::BuiltIn(_), _) => {}
        }
        self.media[unit].uses.insert((usage, asset.clone()));
        asset
    }

    /// An author's look or sound gets an id when it is first used, unless they have run out.
    fn id_of(&mut self, asset: Asset, usage: Usage) -> Option<u8> {
        let (media, looks) = (&mut self.program.media, &mut self.program.looks);
        let ids = &mut media.ids[usage as usize];
        let (Asset::Own(place), false) = (&asset, ids.contains(&asset) || ids.len() == limits::IN_USE) else {
            return ids.iter().position(|known| *known == asset).map(|id| id as u8);
        };
        let sized = |list: &mut Vec<(String, f32)>, default: f32| {
            let Declared { name, value, .. } = &media.looks[*place];
            let hidden =
                list.iter().zip(ids.iter()).find(|(_, id)| matches!(id, Asset::BuiltIn(known) if known == name));
            list.push((name.clone(), value.radius.or(hidden.map(|((_, radius), _)| *radius)).unwrap_or(default)));
        };
        match usage {
            Usage::Bullet => sized(&mut looks.bullets, BULLET_RADIUS),
            Usage::Actor => sized(&mut looks.actors, ACTOR_RADIUS),
            Usage::Backdrop => looks.backdrops.push(media.looks[*place].name.clone()),
            Usage::Tune => looks.tunes.push(media.sounds[*place].name.clone()),
            _ => looks.cues.push(media.sounds[*place].name.clone()),
        }
        Some(push(ids, asset) as u8)
    }
}

fn built_in_effects() -> Vec<String> {
    let bytes = Tree::default().read("squall:/assets/sound/effects.ron").unwrap_or_default();
    let file = syntax::parse(&String::from_utf8_lossy(&bytes));
    let Some(Value::Map(effects)) = file.field("effects").map(|node| &node.value) else { return Vec::new() };
    effects.iter().filter_map(|entry| entry.name().map(String::from)).collect()
}

fn is_given(node: &Node) -> bool {
    node.word().is_none_or(|word| word.name != "None")
}
