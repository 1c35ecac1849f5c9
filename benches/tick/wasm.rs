//! The straight-bullet load as a wasm module, which tools/bench-wasm.js times.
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
