//! Squall: a bullet-hell shooter, and a place to write bullet patterns.
