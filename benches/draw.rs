//! The CPU time to prepare a frame of bullets, beside macroquad's `draw_texture_ex` in the same run.
//!
//! It opens a window: `xvfb-run -a cargo bench --features probes --bench draw` needs no screen.

use std::time::{Duration, Instant};

use macroquad::prelude::*;
use squall::probes::BulletDrawing;

const COUNTS: [usize; 3] = [1_000, 10_000, 100_000];
const FRAMES: usize = 21;

fn main() {
    let conf = Conf { window_title: "Squall".into(), window_width: 96, window_height: 112, ..Conf::default() };
    macroquad::Window::from_config(conf, async {
        println!(
            "{:>8} {:>12} {:>20} {:>7} {:>11}",
            "bullets", "Squall (ms)", "draw_texture_ex (ms)", "ratio", "draw calls"
        );
        for count in COUNTS {
            compare(count).await;
        }
    });
}

/// Squall's time has reading the pool, building the sprites and uploading them. The baseline is handed its bullets
/// in an array, and its upload is not counted.
async fn compare(count: usize) {
    let mut drawing = BulletDrawing::new(count);
    let bullets = drawing.bullets();
    assert_eq!(bullets.len(), count);
    let texture = Texture2D::from_image(&Image::gen_image_color(64, 64, WHITE));
    let (mut ours, mut theirs, mut draw_calls) = (Vec::new(), Vec::new(), 0);
    for _ in 0..FRAMES {
        ours.push(timed(|| draw_calls = drawing.prepare()));
        theirs.push(timed(|| {
            for &[x, y, heading] in &bullets {
                let source = Some(Rect::new(0.0, 0.0, 2.0, 2.0));
                let params =
                    DrawTextureParams { source, rotation: heading.to_radians(), ..DrawTextureParams::default() };
                draw_texture_ex(&texture, x, y, WHITE, params);
            }
        }));
        next_frame().await;
    }
    let (ours, theirs) = (median_ms(ours), median_ms(theirs));
    println!("{count:>8} {ours:>12.3} {theirs:>20.3} {:>7.1} {draw_calls:>11}", theirs / ours);
}

fn timed(work: impl FnOnce()) -> Duration {
    let start = Instant::now();
    work();
    start.elapsed()
}

fn median_ms(mut times: Vec<Duration>) -> f64 {
    times.sort();
    times[times.len() / 2].as_secs_f64() * 1000.0
}
