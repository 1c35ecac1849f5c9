//! What each motion, hull, edge rule and field costs, as a multiple of a straight bullet in the same run.

use squall::Input;

use crate::race;
use crate::scenes::of_kind;

const COUNT: usize = 50_000;
const LONG: &str = "1000000";

/// A row's name, the most that it is meant to cost, and the fields of its kind, the fields of its `Fire`, and later steps.
type Row = (&'static str, Option<f64>, [&'static str; 3]);

#[rustfmt::skip] // A table, which reads best with a row to a line.
const ROWS: &[Row] = &[
    ("lifetime", Some(4.0), ["lifetime: LONG", "", ""]),
    ("warn", Some(4.0), ["warn: LONG", "", ""]),
    ("gravity", Some(4.0), ["", "gravity: 1e-12", ""]),
    ("health", Some(4.0), ["health: 9", "", ""]),
    ("anchored", Some(4.0), ["anchored: true", "", ""]),
    ("drift", None, ["", "drift_x: 1e-6", ""]),
    ("bombproof, tag", None, [r#"bombproof: true, tag: "t""#, "", ""]),
    ("Ignore", Some(4.0), ["edge: Ignore", "", ""]),
    ("Bounce", Some(4.0), ["edge: Bounce()", "", ""]),
    ("Wrap", Some(4.0), ["edge: Wrap()", "", ""]),
    ("Capsule", Some(10.0), ["hull: Capsule(length: 20)", "", ""]),
    ("Rect", Some(10.0), ["hull: Rect(width: 20, height: 8)", "", ""]),
    ("Polygon", Some(10.0), ["hull: Polygon([(-8, -8), (14, 0), (-8, 8)])", "", ""]),
    ("Segment", Some(10.0), ["hull: Segment(length: 60)", "", ""]),
    ("Beam", None, ["hull: Beam()", "", ""]),
    ("Trail", Some(20.0), ["hull: Trail(ticks: 40)", "", ""]),
    ("Curve", None, ["", "motion: Curve(turn: 1)", ""]),
    ("Seek", None, ["", "motion: Seek(rate: 1)", ""]),
    ("Intercept", None, ["", "motion: Intercept(rate: 1)", ""]),
    ("Chase", Some(20.0), ["", "motion: Chase(n: LONG)", ""]),
    ("Heat", Some(20.0), ["", "motion: Heat(x: 4)", ""]),
    ("Orbit", Some(20.0), ["", "motion: Orbit(rate: 1e-4)", ""]),
    ("Seek with weave", Some(20.0), ["", "motion: Seek(rate: 1, weave: 1)", ""]),
    ("Path with a sin", Some(50.0), ["", r#"motion: Path(ahead: "t / LONG", aside: "9 * sin(t * 3)")"#, ""]),
    ("Path, each its own sin", Some(50.0), ["", r#"motion: Path(ahead: "t / LONG", aside: "9 * sin(t * 3 + k)")"#, ""]),
    ("Wander", None, ["", "motion: Wander(x: 9, y: 9)", ""]),
    ("Avoid", None, ["", "motion: Avoid()", ""]),
    ("Spline", None, ["", "motion: Spline(points: [(0, 99), (9, 9)], over: LONG)", ""]),
    ("Change of speed", None, ["script: [Change(speed: 0, over: LONG)]", "", ""]),
    ("Change of x", None, ["script: [Change(x: 0, over: LONG)]", "", ""]),
    ("Change of radius", None, ["script: [Change(radius: 9, over: LONG)]", "", ""]),
    ("Change of length", None, ["hull: Capsule(length: 9), script: [Change(length: 20, over: LONG)]", "", ""]),
    ("a script that waits", None, ["script: [Wait(LONG)]", "", ""]),
    ("Until", Some(50.0), [r#"script: [Until("y > 400")]"#, "", ""]),
    ("a script each tick", Some(50.0), ["script: [Repeat(body: [Wait(1)])]", "", ""]),
    ("a test each tick", None, [r#"script: [Repeat(body: [If(test: "y > 400", then: [Vanish]), Wait(1)])]"#, "", ""]),
    ("a Change each tick", None, ["script: [Repeat(body: [Change(turn: 1), Wait(1)])]", "", ""]),
    ("Until, a var, a list", None, [r#"script: [Until("xs[v] > 5")]"#, "", ""]),
    ("hue, depth", None, ["", r#"color: "hue(9)", depth: 1"#, ""]),
    ("on_death", None, ["health: 9, on_death: [Fire()]", "", ""]),
    ("count and x_of", None, [r#"tag: "t""#, "", r#"Until("count(t) + x_of(t) < 0")"#]),
    ("Freeze", None, ["", "", "Freeze(LONG)"]),
    ("Force, Darkness", None, ["", "", "Force(x: 1e-6), Darkness(99)"]),
];

/// With a `filter`, only the rows whose names have it.
pub fn print(filter: &str) {
    println!("{COUNT} bullets\n\n{:<24}{:>9}{:>18}{:>9}", "", "ns each", "times a straight", "aim");
    let mut straight = of_kind(COUNT, "", "", "");
    for (name, aim, fields) in ROWS.iter().filter(|row| row.0.contains(filter)) {
        let [kind, fire, then] = fields.map(|fields| fields.replace("LONG", LONG));
        let mut sim = of_kind(COUNT, &kind, &fire, &then);
        let [ours, plain] = race([&mut || sim.step(Input::default()), &mut || straight.step(Input::default())], 4, 300);
        assert_eq!(sim.summary().live, COUNT, "{name} changed while it was measured");
        let verdict = aim.map(|aim| format!("{aim:>9}{}", if ours / plain > aim { "  missed" } else { "" }));
        println!("{name:<24}{:>9.2}{:>18.1}{}", ours / COUNT as f64, ours / plain, verdict.unwrap_or_default());
    }
    println!();
}
