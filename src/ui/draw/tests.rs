//! What the foreground promises, measured on frames that the software rasteriser makes of the game's own sprites.

use macroquad::prelude::Rect;

use super::{Canvas, Effects, Hud, Layout, Visuals, draw_field, draw_game};
use crate::art::{Image, Tint, rasterise};
use crate::content::Content;
use crate::sim::{Input, Setup, Sim, Stock};
use crate::storage::profile::Quality;

/// A third of the field's size.
const SMALL: Rect = Rect { x: 0.0, y: 0.0, w: 128.0, h: 149.0 };

struct Show {
    sim: Sim,
    effects: Effects,
    canvas: Canvas,
    visuals: Visuals,
}

impl Show {
    fn new(text: &str, ship: usize, screen: Rect) -> Self {
        let setup = Setup { ship, stock: Some(Stock { lives: 8, bombs: 8, power: 400 }), ..Setup::default() };
        let sim = Sim::new(&Content::parse("test.ron", text).unwrap(), &setup);
        let visuals = Visuals { quality: Some(Quality::High), ..Visuals::default() };
        Self { sim, effects: Effects::new(), canvas: Canvas::new(screen, 1.0), visuals }
    }

    fn run(&mut self, ticks: u32, buttons: u8) {
        for _ in 0..ticks {
            self.sim.step(Input { dx: 0, dy: 0, buttons });
            self.effects.observe(&self.sim);
        }
    }

    /// The whole screen if it `has_hud`, and else the field alone.
    fn frame(&mut self, has_hud: bool) -> Image {
        let canvas = &mut self.canvas;
        let screen = canvas.screen();
        canvas.begin(&self.visuals, 0.0, screen, 1.0);
        canvas.art.bakes_ahead = false;
        canvas.written.clear();
        if has_hud {
            draw_game(
                canvas,
                &Layout::new(screen),
                &self.sim,
                &self.effects,
                1.0,
                &Hud { best: 0, mode: "", note: "", pacer: None, lends_spare: true },
            );
        } else {
            draw_field(canvas, screen, &self.sim, &self.effects, 1.0);
        }
        let mut image = Image::new(screen.w as usize, screen.h as usize);
        rasterise(&canvas.frame, &canvas.art.atlas, &mut image);
        image
    }
}

/// A stage with one boss, whose one attack runs some steps.
fn fight(boss: &str, steps: &str) -> String {
    format!(
        r#"Stage(actors: {{"heron": (look: "heron")}}, scripts: {{"a": (script: [{steps}])}},
        script: [Boss(actor: "heron", name: "Empress of the Air", {boss}
            phases: [(attack: "a", name: "Chambered Shell", health: 600, bonus: 900000)]), Wait(999)])"#
    )
}

fn within(image: &Image, rect: Rect) -> impl Iterator<Item = [u8; 4]> {
    let columns = rect.x.ceil() as usize..rect.right() as usize;
    (rect.y.ceil() as usize..rect.bottom() as usize)
        .flat_map(move |y| image.pixels[y * image.width..][columns.clone()].to_vec())
}

#[test]
fn no_crowd_of_bullets_touches_a_boss_s_name_timer_or_bonus() {
    let crowd = r#"Fire(at: ("rand(-192, 192)", "rand(0, 300)"), speed: 0, shape: [Each(n: 2000)])"#;
    for (w, h) in [(1280.0, 720.0), (800.0, 600.0), (390.0, 844.0), (480.0, 720.0)] {
        let screen = Rect::new(0.0, 0.0, w, h);
        let [calm, crowded] = [("Wait(1)", 0), (crowd, 2000)].map(|(steps, bullets)| {
            let mut show = Show::new(&fight("", steps), 0, screen);
            show.run(300, 0);
            assert_eq!(show.sim.summary().live, bullets);
            let (image, bonus) = (show.frame(true), show.sim.boss().unwrap().bonus.unwrap());
            let bonus = format!("Bonus {}", crate::ui::wording::grouped(bonus));
            for words in ["Empress of the Air", "Chambered Shell", "58", &bonus] {
                assert!(show.canvas.written.iter().any(|text| text == words), "no `{words}` at {w} by {h}");
            }
            Vec::from_iter(within(&image, Layout::new(screen).boss))
        });
        assert!(calm == crowded && calm.iter().any(|pixel| pixel[0] > 220), "at {w} by {h}");
    }
}

#[test]
fn a_boss_cuts_in_with_its_portrait_or_its_namesake_s_or_its_own_look() {
    let portrait = |text: &str| {
        let mut show = Show::new(text, 0, SMALL);
        show.run(190, 0);
        let image = show.frame(false);
        assert_eq!(show.canvas.written.iter().filter(|text| *text == "Chambered Shell").count(), 2);
        (format!("{:?}", crate::art::FieldView::of(&show.sim).boss_portrait().unwrap()), image.pixels)
    };
    let (plain, named) = (fight("", "Wait(1)"), fight(r#"portrait: "face-roc","#, "Wait(1)"));
    let [plain, named, own] = [&plain, &named, &plain.replace("heron", "owl")].map(|text| portrait(text));
    assert!(plain.0.contains("face-heron") && named.0.contains("face-roc") && own.0.contains("\"owl"));
    assert!(plain.1 != named.1);
}

#[test]
fn a_bomb_cuts_in_with_its_own_portrait_beside_the_field_or_else_on_it() {
    for (screen, is_beside) in [(Rect::new(0.0, 0.0, 640.0, 360.0), true), (Rect::new(0.0, 0.0, 240.0, 420.0), false)] {
        let mut show = Show::new("Pattern(script: [Wait(99)])", 0, screen);
        show.run(30, Input::BOMB);
        show.frame(true);
        assert_eq!(show.canvas.written.iter().filter(|text| *text == "Downburst").count(), 1);
        assert_eq!(show.canvas.is_spare_taken, is_beside);
        assert!(format!("{:?}", crate::art::FieldView::of(&show.sim).bomb_portrait()).contains("face-kestrel-glad"));
        show.run(40, 0);
        show.frame(true);
        assert!(!show.canvas.is_spare_taken);
    }
}

/// The most flashes that any quarter of the field has in any second. As WCAG counts them, a flash is a rise and a fall
/// of a tenth of white's luminance.
fn most_flashes(show: &mut Show, ticks: u32, buttons: impl Fn(u32) -> u8) -> usize {
    let quarters = [0.0, 32.0, 64.0].into_iter().flat_map(|x| [0.0, 37.0, 74.0].map(|y| Rect::new(x, y, 64.0, 74.0)));
    // For each: the luminance at its last turn, whether it was then rising, and the ticks of its turns.
    let mut watches: Vec<_> = quarters.map(|quarter| (quarter, None::<f32>, false, Vec::new())).collect();
    for tick in 0..ticks {
        show.run(1, buttons(tick));
        let image = show.frame(false);
        for (quarter, extreme, is_rising, turns) in &mut watches {
            let greys = within(&image, *quarter).map(|pixel| f32::from(Tint(pixel).grey().0[0]) / 255.0);
            let now = greys.map(|grey| grey * grey).sum::<f32>() / (quarter.w * quarter.h);
            let extreme = extreme.get_or_insert(now);
            let onward = if *is_rising { now - *extreme } else { *extreme - now };
            if onward < -0.1 {
                *is_rising = !*is_rising;
                turns.push(tick);
            }
            if !(-0.1..=0.0).contains(&onward) {
                *extreme = now;
            }
        }
    }
    let in_a_second = |turns: &[u32], from: u32| turns.iter().filter(|turn| (from..from + 60).contains(turn)).count();
    let counts = watches.iter().flat_map(|(.., turns)| turns.iter().map(move |&from| in_a_second(turns, from)));
    counts.max().unwrap_or(0).div_ceil(2)
}

#[test]
fn a_fight_with_each_bomb_and_the_boss_s_death_has_at_most_three_flashes_a_second() {
    let rings = r#"Repeat(body: [Fire(color: "yellow", speed: 3, shape: [Ring(n: 40)]), Wait(9)])"#;
    for ship in 0..3 {
        let mut show = Show::new(&fight("", rings), ship, SMALL);
        show.run(150, 0);
        let flashes = most_flashes(&mut show, 330, |tick| Input::SHOOT | if tick == 50 { Input::BOMB } else { 0 });
        assert!(show.sim.boss().is_none() && (1..=3).contains(&flashes), "{flashes} with ship {ship}");
    }
}

#[test]
fn a_cancelled_bullet_keeps_its_colour_and_coasts_and_has_no_dark_edge() {
    let field = Rect::new(0.0, 0.0, 384.0, 448.0);
    let frames = |color: &str, ticks: u32| {
        let fire = format!(r#"Fire(look: "ball", color: "{color}", at: (-100, 200), angle: 0, speed: 2),"#);
        [fire.as_str(), ""].map(|fire| {
            let mut show = Show::new(&format!("Pattern(script: [{fire} Wait(20), Clear(), Wait(99)])"), 0, field);
            show.run(ticks, 0);
            show.frame(false)
        })
    };
    // What it adds to each channel, and the middle of that.
    let added = |[with, without]: [Image; 2]| {
        let (mut sums, mut moment) = ([0; 3], 0);
        for (index, (with, without)) in with.pixels.iter().zip(&without.pixels).enumerate() {
            for channel in 0..3 {
                let more = usize::from(with[channel].checked_sub(without[channel]).expect("it only adds light"));
                sums[channel] += more;
                moment += more * (index % 384);
            }
        }
        (sums, moment / sums.iter().sum::<usize>().max(1))
    };
    let [(red, early), (green, late), (gone, _)] =
        [("red", 23), ("green", 34), ("red", 60)].map(|(color, ticks)| added(frames(color, ticks)));
    assert!(red[0] > 2 * red[1] && green[1] > 2 * green[0] && gone == [0; 3], "{red:?} {green:?} {gone:?}");
    assert!(late > early + 8);
}

#[test]
fn the_option_for_flashes_puts_out_flares_and_glares() {
    let light = |flashes: bool| {
        let mut show = Show::new(
            "Pattern(script: [Fire(speed: 9, shape: [Ring(n: 30), Stack(n: 3, step: 9)]), Wait(99)])",
            0,
            SMALL,
        );
        show.visuals.flashes = flashes;
        [0, Input::BOMB].map(|buttons| {
            show.run(4, buttons);
            show.frame(false).mean().grey().0[0]
        })
    };
    let (on, off) = (light(true), light(false));
    assert!(on[0] > off[0] && on[1] > off[1] + 10, "{on:?} {off:?}");
}
