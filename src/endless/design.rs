//! Draws a boss's body and its attacks from the library. Nothing here is tried yet.

use std::collections::BTreeMap;

use super::library::{Idea, Library};
use super::maker::Order;
use super::writing;
use crate::content::{Content, Diagnostic, Diagnostics, Difficulty};
use crate::math::Random;

/// The pace of all but the lead grows by this share of the budget's growth, so that the lead stays the picture.
const ACCENT_GROWTH: f32 = 0.4;
/// Having no ornament is as likely as having any one of so many.
const BARE: usize = 3;
/// For this many draws an attack keeps the lead and the placing that it was dealt, so that a run seldom repeats one.
const LOYALTY: usize = 3;

pub(super) struct Body {
    pub name: String,
    pub wings: String,
    pub hull: String,
    /// Their look, and how many circle it.
    pub escorts: Option<(String, usize)>,
    /// Its place among the palettes.
    pub palette: usize,
}

#[derive(Clone)]
pub(super) struct Attack {
    pub name: String,
    /// Its place among the leads.
    pub lead: usize,
    /// The lead, and then the accents and any ornament.
    pub layers: Vec<Layer>,
    /// What runs the lead, if the attack does not call it itself.
    pub placing: Option<Layer>,
    pub budget: f32,
}

/// An attack's number in its boss, and the place of each of its ideas. One that is past the end of its list is left out.
struct Choices {
    number: usize,
    lead: usize,
    placing: usize,
    accent: usize,
    ornament: usize,
}

/// An idea with its blanks filled in.
#[derive(Clone)]
pub(super) struct Layer {
    pub id: String,
    pub about: String,
    pub kind: String,
    pub steps: String,
    pub weight: f32,
}

/// Gives a place among so many things, from the deck of some name.
type Deal<'a> = &'a dyn Fn(usize, &str) -> usize;

fn below(count: usize, random: &mut Random) -> usize {
    (random.bits() % count as u64) as usize
}

fn pick<'a, T>(items: &'a [T], random: &mut Random) -> &'a T {
    &items[below(items.len(), random)]
}

/// The place among `count` things of the one that a run deals at this turn. None comes twice until all have.
fn dealt(count: usize, turn: usize, seed: u64, deck: &str) -> usize {
    let mut random = Random::named(seed, &format!("{deck} {}", turn / count));
    let mut places = Vec::from_iter(0..count);
    places.sort_by_cached_key(|_| random.bits());
    places[turn % count]
}

impl Body {
    pub fn draw(library: &Library, Order { seed, depth, .. }: Order) -> Self {
        let (tables, mut random) = (&library.bosses, Random::named(seed, &format!("body {depth}")));
        let deal = |count, deck| dealt(count, depth as usize - 1, seed, deck);
        let [(wings, beast), (hull, rank)] =
            [(&tables.wings, "wings"), (&tables.hulls, "hulls")].map(|(parts, deck)| {
                let (look, words) = parts.iter().nth(deal(parts.len(), deck)).expect("a place among them");
                (look.clone(), pick(words, &mut random))
            });
        let wind = &tables.winds[deal(tables.winds.len(), "winds")];
        let name = if below(2, &mut random) == 0 { format!("{wind} {beast}") } else { format!("{rank} {wind}") };
        let escorts = (pick(&tables.escorts, &mut random).clone(), below(5, &mut random));
        let escorts = Some(escorts).filter(|&(_, count)| count > 1);
        Self { name, wings, hull, escorts, palette: deal(tables.palettes.len(), "palettes") }
    }
}

impl Attack {
    /// The one that follows those `taken`. Each `draw` gives another.
    pub fn draw(library: &Library, order: Order, body: &Body, taken: &[Self], draw: usize) -> Self {
        let (ideas, leads, number) = (&library.ideas, &library.ideas.leads, taken.len() + 1);
        let mut random = Random::named(order.seed, &format!("attack {} {number} {draw}", order.depth));
        let turn = (1..order.depth).map(|depth| attack_count(library, depth)).sum::<usize>() + taken.len();
        let first = if draw < LOYALTY {
            dealt(leads.len(), turn, order.seed, "leads")
        } else {
            below(leads.len(), &mut random)
        };
        let mut onward = (0..leads.len()).map(|step| (first + step) % leads.len());
        let lead = onward.find(|&lead| taken.iter().all(|attack| attack.lead != lead)).unwrap_or(first);
        // Each time that a run comes round to a lead, all that can differ about it does. Later draws deal afresh.
        let deal = |count, deck: &str| {
            dealt(count, turn / leads.len(), order.seed, &format!("{} {deck} {draw}", leads[lead].id))
        };
        let placing =
            dealt(ideas.placings.len().max(1), turn / leads.len() + draw / LOYALTY, order.seed, &leads[lead].id);
        let (accent, ornament) =
            (deal(ideas.accents.len(), "accents"), deal(ideas.ornaments.len() + BARE, "ornaments"));
        Self::of(library, order, body, Choices { number, lead, placing, accent, ornament }, &deal)
    }

    fn of(
        library: &Library,
        order: Order,
        body: &Body,
        Choices { number, lead, placing, accent, ornament }: Choices,
        deal: Deal<'_>,
    ) -> Self {
        let (tables, ideas) = (&library.bosses, &library.ideas);
        let growth = tables.growth_at(order.depth, order.difficulty);
        let (theme, colors) =
            (&tables.themes[deal(tables.themes.len(), "themes")], &tables.palettes[body.palette].colors);
        let mut blanks = BTreeMap::from([
            ("long", theme.long.as_str()),
            ("small", &theme.small),
            ("big", &theme.big),
            ("dart", &theme.dart),
            ("spin", ["1", "-1"][deal(2, "spin")]),
        ]);
        // The boss's three colours change places from one attack to the next.
        blanks.extend(["a", "b", "c"].into_iter().zip(colors.iter().cycle().skip(number - 1).map(String::as_str)));

        let accents = (1 + usize::from(growth.level >= tables.two_accents_from)).min(ideas.accents.len());
        let accents = (0..accents).map(|step| &ideas.accents[(accent + step) % ideas.accents.len()]);
        let idea = &ideas.leads[lead];
        let layers: Vec<_> = [idea]
            .into_iter()
            .chain(accents)
            .chain(ideas.ornaments.get(ornament))
            .map(|idea| Layer::of(idea, number, &blanks, deal))
            .collect();
        let muzzle = writing::muzzle(&layers[0]);
        blanks.extend([("lead", layers[0].id.as_str()), ("muzzle", &muzzle)]);
        let placing = ideas.placings.get(placing).map(|idea| Layer::of(idea, number, &blanks, deal));
        let noun = if idea.nouns.is_empty() { &idea.id } else { &idea.nouns[deal(idea.nouns.len(), "nouns")] };
        Self {
            name: format!("{} {noun}", theme.words[deal(theme.words.len(), "words")]),
            lead,
            layers,
            placing,
            budget: growth.budget,
        }
    }

    /// Each layer, and its pace.
    pub fn paces(&self) -> impl Iterator<Item = (&Layer, f32)> {
        let others = (self.layers.len() - 1) as f32;
        let accent = self.budget.min(1.0 + (self.budget - 1.0) * ACCENT_GROWTH) / others.sqrt().sqrt();
        let shares = [self.budget * self.placing.as_ref().map_or(1.0, |placing| placing.weight)]
            .into_iter()
            .chain(std::iter::repeat(accent));
        self.layers.iter().zip(shares).map(|(layer, share)| (layer, layer.weight * share))
    }
}

impl Layer {
    fn of(idea: &Idea, number: usize, shared: &BTreeMap<&str, &str>, deal: Deal<'_>) -> Self {
        let (id, mut blanks) = (format!("{}_{number}", idea.id), shared.clone());
        blanks.insert("kind", &id);
        blanks.extend(idea.picks.iter().map(|(name, choices)| {
            (name.as_str(), choices[deal(choices.len(), &format!("{} {name}", idea.id))].as_str())
        }));
        let [kind, steps] = [&idea.kind, &idea.steps].map(|text| writing::fill(text, &blanks));
        Self { id, about: idea.about.clone(), kind, steps, weight: idea.weight }
    }
}

pub(super) fn attack_count(library: &Library, depth: u32) -> usize {
    3 + library.bosses.more_attacks_from.iter().filter(|&&from| depth >= from).count()
}

/// Compiles an attack of each idea. `name` is that of their file.
pub(super) fn try_each(name: &str, library: &Library) -> Result<(), Diagnostics> {
    let (order, ideas) = (Order { seed: 0, depth: 1, difficulty: Difficulty::Easy }, &library.ideas);
    let body = Body::draw(library, order);
    let most = [&ideas.leads, &ideas.accents, &ideas.ornaments, &ideas.placings].map(Vec::len).into_iter().max();
    for turn in 0..most.unwrap_or(0) {
        let (lead, accent) = (turn % ideas.leads.len(), turn % ideas.accents.len());
        let choices = Choices { number: 1, lead, placing: turn, accent, ornament: turn };
        let attack = Attack::of(library, order, &body, choices, &|_, _| 0);
        compile(library, order, &body, &attack).map_err(|why| Diagnostic::about_file(name, why))?;
    }
    Ok(())
}

/// A stage in which the boss has only this attack.
pub(super) fn compile(library: &Library, order: Order, body: &Body, attack: &Attack) -> Result<Content, String> {
    let text = writing::stage(library, order, body, std::slice::from_ref(attack));
    Content::parse("what it makes", &text).map_err(|faults| {
        let ids = Vec::from_iter(
            attack.layers.iter().chain(&attack.placing).filter_map(|layer| Some(layer.id.rsplit_once('_')?.0)),
        );
        format!("an attack of `{}` does not compile:\n{faults}", ids.join("` and `"))
    })
}
