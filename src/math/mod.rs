//! Geometry and chance, bit-identical on every platform: only `+ - * /` and `sqrt` touch a float here.

pub mod angle;
mod ease;
pub mod field;
mod figure;
pub mod homing;
mod random;
pub mod sensor;
mod vec2;

pub use ease::Ease;
pub use figure::{Figure, MAX_CORNERS, Polygon, closest_approach};
pub use random::{Random, mix};
pub use vec2::Vec2;
