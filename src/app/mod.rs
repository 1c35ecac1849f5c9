//! The window: screens, drawing, sound and input.

pub(crate) mod draw;
mod host;
mod speaker;
