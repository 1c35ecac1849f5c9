//! The worst frames of a whole campaign: each a tick, its effects, the sprites of the whole screen, and a share of baking ahead. It needs no window, and
//! leaves out the driver.

use cpu_time::ThreadTime;
use squall::probes::CampaignDrawing;

const WORST: usize = 12;
/// As the window allows, when no backdrop is being waited for.
const BAKING_MS: f64 = 2.0;

fn main() {
    let since = |start: ThreadTime| start.elapsed().as_secs_f64() * 1000.0;
    let start = ThreadTime::now();
    let mut drawing = CampaignDrawing::new([1280.0, 720.0]);
    println!("before the first frame: {:.1} ms", since(start));
    let (mut frames, mut most_pixels) = (Vec::new(), 0);
    while !drawing.is_over() {
        let start = ThreadTime::now();
        drawing.frame();
        let drawn = ThreadTime::now();
        while since(drawn) < BAKING_MS && drawing.bake() {}
        frames.push((since(start), since(drawn), frames.len(), drawing.level() + 1));
        most_pixels = most_pixels.max(drawing.pixels());
    }
    frames.sort_by(|a, b| b.0.total_cmp(&a.0));
    let slow = frames.iter().filter(|(ms, ..)| *ms > 8.0).count();
    println!("{} frames: median {:.2} ms, {slow} over 8 ms", frames.len(), frames[frames.len() / 2].0);
    println!("textures peak at {} MB", (most_pixels * 4) >> 20);
    println!("  frame  stage     ms  of that, baking ahead");
    frames
        .iter()
        .take(WORST)
        .for_each(|(ms, baking, frame, stage)| println!("{frame:>7} {stage:>6} {ms:>6.1} {baking:>6.1}"));
}
