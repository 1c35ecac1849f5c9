//! The CPU time to prepare a frame of bullets, beside macroquad's `draw_texture_ex` in the same run.
//!
//! It opens a window: `xvfb-run -a cargo bench --features probes --bench draw` needs no screen.

use std::time::Duration;

use cpu_time::ThreadTime;
use macroquad::prelude::*;
use squall::probes::BulletDrawing;

/// Bullets, and how many of one look lie together in the pool.
const CASES: [(usize, usize); 3] = [(10_000, 100), (100_000, 100), (100_000, 5)];
const FRAMES: usize = 40;

fn main() {
    let conf = Conf { window_title: "Squall".into(), window_width: 96, window_height: 112, ..Conf::default() };
    macroquad::Window::from_config(conf, async {
        println!("bullets  volley  Squall (ms)  draw_texture_ex (ms)  ratio  draw calls  our upload (ms)");
        for (count, volley) in CASES {
            compare(count, volley).await;
        }
    });
}

/// Each frame follows a tick, as in the game. Squall reads its bullets from the pool, and the baseline is handed them in an
/// array. Both times end with the data ready to upload. macroquad uploads inside its own loop, so only ours is shown.
async fn compare(count: usize, volley: usize) {
    let mut drawing = BulletDrawing::new(count, volley);
    let texture = Texture2D::from_image(&Image::gen_image_color(64, 64, WHITE));
    let (mut ours, mut uploads, mut theirs, mut draw_calls) = (Vec::new(), Vec::new(), Vec::new(), 0);
    for _ in 0..FRAMES {
        drawing.step();
        ours.push(timed(|| draw_calls = drawing.prepare()));
        uploads.push(timed(|| drawing.upload()));
        let bullets = drawing.bullets();
        assert_eq!(bullets.len(), count);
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
    let [ours, upload, theirs] = [ours, uploads, theirs].map(median_ms);
    println!(
        "{count:>7} {volley:>7} {ours:>12.3} {theirs:>21.3} {:>6.1} {draw_calls:>11} {upload:>16.3}",
        theirs / ours
    );
}

fn timed(work: impl FnOnce()) -> Duration {
    let start = ThreadTime::now();
    work();
    start.elapsed()
}

fn median_ms(mut times: Vec<Duration>) -> f64 {
    times.sort();
    times[times.len() / 2].as_secs_f64() * 1000.0
}
