//! Writes a boss as the RON that an author would.

use std::collections::BTreeMap;

use super::design::{Attack, Body, Layer};
use super::library::Library;
use super::maker::Order;

const INDENT: &str = "    ";

/// Replaces each `$name` that is among `blanks`. Any other is left for the compiler to point at.
pub(super) fn fill(text: &str, blanks: &BTreeMap<&str, &str>) -> String {
    let mut pieces = text.split('$');
    let start = pieces.next().unwrap_or_default().to_owned();
    let filled = pieces.fold(start, |done, piece| {
        let rest = piece.trim_start_matches(|letter: char| letter.is_ascii_alphanumeric() || letter == '_');
        match blanks.get(&piece[..piece.len() - rest.len()]) {
            Some(value) => done + value + rest,
            None => done + "$" + piece,
        }
    });
    // Nobody would write these.
    [(" * 1\"", "\""), (" * 1,", ","), (" * 1 ", " ")]
        .iter()
        .fold(filled, |text, (long, short)| text.replace(long, short))
}

/// The lines of a text, moved together so that the least indented is so many levels in.
fn indented(text: &str, levels: usize) -> String {
    let lines = || text.lines().filter(|line| !line.trim().is_empty());
    let least = lines().map(|line| line.len() - line.trim_ascii_start().len()).min().unwrap_or(0);
    lines().map(|line| format!("{}{}\n", INDENT.repeat(levels), &line[least..])).collect()
}

/// The name of the actor that runs a lead away from the boss.
pub(super) fn muzzle(lead: &Layer) -> String {
    format!("{}_muzzle", lead.id)
}

pub(super) fn stage(library: &Library, order: Order, body: &Body, attacks: &[Attack]) -> String {
    let (tables, Order { seed, depth, difficulty }, Body { name, wings, hull, .. }) = (&library.bosses, order, body);
    let (palette, difficulty) = (&tables.palettes[body.palette], difficulty.name());
    let (heart, backdrop, music) = (&palette.heart, &palette.backdrop, &palette.music);
    let (health, time) = (tables.health, tables.time);
    let bonus = tables.bonus + tables.bonus_per_depth * depth;

    let [mut kinds, mut muzzles, mut scripts, mut phases] = [const { String::new() }; 4];
    for (attack, number) in attacks.iter().zip(1..) {
        let (lead, placing) = (&attack.layers[0], attack.placing.as_ref());
        let called = [placing.unwrap_or(lead)].into_iter().chain(&attack.layers[1..]);
        let calls = Vec::from_iter(called.map(|layer| format!("[Call(\"{}\")]", layer.id))).join(", ");
        if placing.is_some_and(|placing| placing.steps.contains(&muzzle(lead))) {
            muzzles += &format!(
                "        \"{}\": (look: \"pod\", radius: 8, script: [Call(\"{}\")]),\n",
                muzzle(lead),
                lead.id
            );
        }
        scripts += &format!("        \"attack_{number}\": (script: [Parallel([{calls}])]),\n");
        for (layer, pace) in placing.map(|placing| (placing, 1.0)).into_iter().chain(attack.paces()) {
            let (id, about, steps) = (&layer.id, layer.about.replace('\n', " "), indented(&layer.steps, 3));
            let params =
                if steps.contains("pace") { format!("params: {{\"pace\": {pace:.2}}}, ") } else { String::new() };
            scripts += &format!("        // {about}\n        \"{id}\": ({params}script: [\n{steps}        ]),\n");
            if !layer.kind.is_empty() {
                kinds += &format!("        \"{id}\": {},\n", indented(&layer.kind, 2).trim());
            }
        }
        let drops = if number == attacks.len() { "big_power: 1, point: 16, bomb: 1" } else { "power: 5, point: 8" };
        phases += &format!(
            "            (attack: \"attack_{number}\", name: {:?}, health: {health}, time: {time}, bonus: {bonus}, drops: ({drops})),\n",
            attack.name
        );
    }
    let bullets = if kinds.is_empty() { kinds } else { format!("    bullets: {{\n{kinds}    }},\n") };
    let [escort, escorts] = body.escorts.as_ref().map_or(Default::default(), |(look, count)| {
        [
            format!("        \"escort\": (look: \"{look}\", radius: 7),\n"),
            format!("            Spawn(actor: \"escort\", distance: 50, shape: [Ring(n: {count})], motion: Orbit(rate: 1.1)),\n"),
        ]
    });
    format!(
        r#"// Made by `squall generate --seed {seed} --depth {depth} --difficulty {difficulty}`. Raise a `pace` for more bullets.
Stage(
    name: "{name}",
    subtitle: "Depth {depth}",
{bullets}    actors: {{
        "boss": (look: "{wings}", script: [
            Spawn("hull"),
            Spawn("heart"),
{escorts}        ]),
        "hull": (look: "{hull}", anchored: true),
        "heart": (look: "{heart}", anchored: true),
{escort}{muzzles}    }},
    scripts: {{
{scripts}    }},
    script: [
        Scene(backdrop: "{backdrop}", music: "{music}"),
        Wait(60),
        Boss(actor: "boss", name: "{name}", portrait: "{hull}", phases: [
{phases}        ]),
        Wait(60),
    ],
)
"#
    )
}
