//! The straight-bullet load, and the frames of the campaign, as a wasm module, which tools/bench-wasm.js times.
#![allow(unsafe_code, reason = "exporting a function by name")]

#[expect(dead_code, reason = "only one of the loads is measured here")]
mod scenes;

use squall::{Input, Sim};

#[unsafe(no_mangle)]
pub extern "C" fn start(count: usize) -> Box<Sim> {
    Box::new(scenes::scattered(count, "Straight", scenes::pool(count)))
}

#[unsafe(no_mangle)]
pub extern "C" fn step(sim: &mut Sim) {
    sim.step(Input::default());
}

#[cfg(feature = "probes")]
mod frames {
    use squall::probes::CampaignDrawing;

    #[unsafe(no_mangle)]
    pub extern "C" fn start_campaign() -> Box<CampaignDrawing> {
        Box::new(CampaignDrawing::new([1280.0, 720.0]))
    }

    /// Says whether there was one to draw.
    #[unsafe(no_mangle)]
    pub extern "C" fn draw_frame(drawing: &mut CampaignDrawing) -> bool {
        drawing.frame();
        !drawing.is_over()
    }

    #[unsafe(no_mangle)]
    pub extern "C" fn bake(drawing: &mut CampaignDrawing) -> bool {
        drawing.bake()
    }
}
