//! The window: screens, drawing, sound and input.

mod host;
mod speaker;
