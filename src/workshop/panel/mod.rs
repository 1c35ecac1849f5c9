//! The preview with all that works on it: the buttons, the timeline, the handles on the field and the pilot.

mod playtesting;
mod pointer;
mod scrubber;
pub mod tools;
mod trails;
pub mod view;

use macroquad::math::{Rect, Vec2};

use super::preview::Preview;
use super::preview::dodge::{self, DodgeCheck};
use super::preview::playtest::PlaytestCheck;
use super::preview::shown_level::ShownLevel;
use super::preview::staging::{Flyer, Staging};
use super::widgets::layout::PanelLayout;
use super::widgets::toolbar::{GAP, Toolbar};
use crate::content::{Diagnostic, Difficulty};
use crate::platform::speaker::Speaker;
use crate::playtest::Skill;
use crate::replay::Labels;
use crate::sim::Input;
use crate::storage::projects::portable;
use crate::ui::context::{Context, FINGER, Request};
use crate::ui::geometry::{cut_bottom, cut_left};
use crate::ui::input::Command;
use scrubber::Scrubber;
use tools::{Departure, Overlay, Tool};
use trails::Trails;

const PACES: [f64; 6] = [1.0, 0.5, 0.25, 0.1, 4.0, 2.0];
const TICKS_PER_NOTCH: i32 = 10;
/// In units of the interface.
const FOOT_HEIGHT: f32 = 116.0;
const LEAST_NOTES: f32 = 84.0;
const TRANSPORT: Vec2 = Vec2::new(470.0, 32.0);
/// What the ruler and the gap take, above a graph as high as a button.
const PAGED_SCRUBBER_EXTRA: f32 = 24.0;
/// More of a line than a note has room for.
const LONGEST_EXCERPT: usize = 120;

pub struct PreviewPanel {
    pub preview: Preview,
    pub dodge_check: Option<DodgeCheck>,
    pub playtest: Option<PlaytestCheck>,
    pub skill: Skill,
    pub trails: Trails,
    /// The step that fired the bullet that was last clicked, and that bullet's serial.
    pub picked: Option<(Diagnostic, u64)>,
    pub layout: PanelLayout,
    pub toolbar: Toolbar<Tool>,
    pub scrubber: Scrubber,
    pub notes: Rect,
    pub caption: Rect,
    /// How often More has been pressed.
    page: usize,
    /// Whether the text has a fault, so that the field does not show what it says.
    is_faulty: bool,
    /// Whether something has been refused for that reason.
    has_refused: bool,
    overlays: Vec<Overlay>,
    /// Whether the preview is heard as well as seen.
    pub has_sound: bool,
    /// Where the drag in progress began, and whether it has hold of the emitter.
    grip: Option<(Vec2, bool)>,
    /// Where a drag wants things, which waits until the preview has caught up with the last place.
    wanted: Option<Staging>,
    /// Those of the flight on show.
    labels: Labels,
}

/// What a command asks of the rest of the workshop.
pub enum PanelEvent {
    Departure(Departure),
    Picked(Diagnostic),
}

impl PreviewPanel {
    pub fn new(shown: &ShownLevel) -> Self {
        Self {
            preview: Preview::new(shown, Staging::default()),
            dodge_check: None,
            playtest: None,
            skill: Skill::default(),
            trails: Trails::default(),
            picked: None,
            layout: PanelLayout::default(),
            toolbar: Toolbar::default(),
            scrubber: Scrubber::default(),
            notes: Rect::default(),
            caption: Rect::default(),
            page: 0,
            is_faulty: false,
            has_refused: false,
            overlays: Vec::new(),
            has_sound: false,
            grip: None,
            wanted: None,
            labels: Labels::default(),
        }
    }

    /// Starts on another file.
    pub fn open(&mut self, shown: &ShownLevel, staging: Staging) {
        *self = Self {
            overlays: std::mem::take(&mut self.overlays),
            has_sound: self.has_sound,
            skill: self.skill,
            page: self.page,
            ..Self::new(shown)
        };
        self.preview = Preview::new(shown, staging);
    }

    pub fn edit(&mut self, shown: &ShownLevel) {
        self.forget_findings();
        self.preview.edit(shown);
    }

    /// A verdict, or a picked line, is of the text as it was.
    pub fn forget_findings(&mut self) {
        (self.dodge_check, self.playtest, self.picked) = (None, None, None);
    }

    pub fn set_faulty(&mut self, is_faulty: bool) {
        self.is_faulty = is_faulty;
        self.has_refused &= is_faulty;
    }

    /// Says that the fault must be mended first.
    pub fn refuse(&mut self) {
        self.forget_findings();
        self.has_refused = true;
    }

    /// The heading and the words of the latest thing that was asked for, if anything was.
    pub fn finding(&self) -> Option<(String, String)> {
        Some(match (self.picked_step(), &self.dodge_check) {
            (Some(step), _) => {
                let excerpt = step.excerpt.trim();
                (
                    format!("Fired by {}:{}", step.file, step.line),
                    excerpt[..excerpt.floor_char_boundary(LONGEST_EXCERPT)].into(),
                )
            }
            _ if self.has_refused => dodge::mend_first(),
            (None, Some(check)) => check.words(),
            (None, None) => self.playtest.as_ref()?.words(&self.preview),
        })
    }

    /// Shows a flight that has just ended, at its last tick.
    pub fn land(&mut self, flyer: Flyer, moves: &[Input], labels: Labels) {
        (self.dodge_check, self.labels, self.preview.playing) = (None, labels, false);
        self.preview.set_flyer(flyer, moves.to_vec());
        self.preview.seek(moves.len() as u32);
    }

    pub fn picked_step(&self) -> Option<&Diagnostic> {
        self.picked.as_ref().map(|(step, _)| step)
    }

    pub fn shows(&self, overlay: Overlay) -> bool {
        self.overlays.contains(&overlay)
    }

    pub fn has_emitter(&self) -> bool {
        !self.preview.shown().level().is_stage
    }

    /// A phone has room for one row of buttons that a finger can hit, so they take turns in it.
    fn arrange_paged(&mut self, cx: &Context) {
        let (unit, row) = (cx.unit(), FINGER.max(TRANSPORT.y * cx.unit()));
        self.layout = PanelLayout::paged(cx.screen, 2.0 * row + PAGED_SCRUBBER_EXTRA * unit, LEAST_NOTES * unit);
        let mut foot = self.layout.foot;
        let mut toolbar = std::mem::take(&mut self.toolbar);
        toolbar.clear();
        toolbar.row(tools::page(self, (foot.w / (1.4 * row)) as usize, cx.has_page), cut_bottom(&mut foot, row), unit);
        self.toolbar = toolbar;
        cut_bottom(&mut foot, GAP * unit);
        self.scrubber = Scrubber::new(foot, self.preview.length(), unit);
        self.notes = self.layout.tools;
        self.caption = cut_bottom(&mut self.notes, 20.0 * unit);
    }

    pub fn arrange(&mut self, cx: &Context) {
        if PanelLayout::is_paged(cx) {
            return self.arrange_paged(cx);
        }
        let unit = cx.tight_unit();
        self.layout = PanelLayout::new(cx.screen, FOOT_HEIGHT, !cx.has_page);
        let mut foot = self.layout.foot;
        let mut row = cut_bottom(&mut foot, TRANSPORT.y * unit);
        cut_bottom(&mut foot, GAP * unit);
        self.scrubber = Scrubber::new(foot, self.preview.length(), unit);
        let mut toolbar = std::mem::take(&mut self.toolbar);
        toolbar.clear();
        let width = (TRANSPORT.x * unit).min(row.w * 0.68);
        toolbar.row(tools::transport(self), cut_left(&mut row, width), unit);
        cut_left(&mut row, 2.0 * GAP * unit);
        self.caption = row;
        self.notes = tools::arrange(&mut toolbar, self, self.layout.tools, cx.has_page, unit);
        self.toolbar = toolbar;
    }

    pub fn update(&mut self, seconds: f64, speaker: &mut Speaker) {
        if let Some(staging) = self.wanted.take_if(|_| self.preview.winding().is_none()) {
            self.restage(staging);
        }
        if self.dodge_check.as_mut().is_some_and(|check| check.update(&mut self.preview)) {
            self.picked = None;
        }
        self.playtest.iter_mut().for_each(PlaytestCheck::update);
        self.preview.update(seconds, &mut |sim| {
            if self.has_sound {
                speaker.hear(sim);
            }
        });
        if self.shows(Overlay::Paths) {
            self.trails.update(&self.preview);
        }
    }

    pub fn obey(&mut self, command: Command, cx: &mut Context) -> Option<PanelEvent> {
        let action = match command {
            Command::Typed(typed) => tools::with_key(typed, self, cx.has_page),
            _ => self.toolbar.update(command),
        };
        if let Some(action) = action {
            return self.act(action, cx);
        }
        match command {
            Command::Back => return Some(PanelEvent::Departure(Departure::Leave)),
            Command::Confirm | Command::Pause => self.preview.playing ^= true,
            Command::Left => self.step(-1),
            Command::Right => self.step(1),
            Command::Scroll(notches) => self.step(notches * TICKS_PER_NOTCH),
            Command::Tap(at) if self.layout.field.contains(at) => return self.pick(at).map(PanelEvent::Picked),
            Command::Tap(at) if self.scrubber.strip.contains(at) => self.preview.looped = None,
            Command::Tap(at) if self.scrubber.graph.contains(at) => self.preview.seek(self.scrubber.tick_at(at)),
            Command::Drag { from, to } => self.drag(from, to, cx.unit()),
            Command::Point(_) => self.grip = None,
            _ => {}
        }
        None
    }

    fn act(&mut self, action: Tool, cx: &mut Context) -> Option<PanelEvent> {
        let preview = &mut self.preview;
        let (tick, staging) = (preview.tick(), preview.staging());
        let looped = preview.looped.clone().unwrap_or(0..preview.length());
        match action {
            Tool::Departure(departure) => return Some(PanelEvent::Departure(departure)),
            Tool::PlayPause => preview.playing ^= true,
            Tool::Rewind => preview.seek(looped.start),
            Tool::Step(ticks) => self.step(ticks),
            Tool::Pace => preview.pace = after(&PACES, preview.pace),
            Tool::LoopFrom => {
                self.loop_between(tick, if looped.end > tick { looped.end } else { self.preview.length() })
            }
            Tool::LoopTo => self.loop_between(if looped.start < tick { looped.start } else { 0 }, tick),
            Tool::Difficulty => {
                self.restage(Staging { difficulty: after(&Difficulty::ALL, staging.difficulty), ..staging })
            }
            Tool::Seed(by) => self.restage(Staging { seed: staging.seed.saturating_add_signed(by), ..staging }),
            Tool::Toggle(overlay) if self.overlays.contains(&overlay) => {
                self.overlays.retain(|&shown| shown != overlay)
            }
            Tool::Toggle(overlay) => self.overlays.push(overlay),
            Tool::More => self.page += 1,
            Tool::Sound => self.has_sound ^= true,
            Tool::Reset => {
                preview.set_flyer(Flyer::Ghost, Vec::new());
                self.restage(Staging { difficulty: staging.difficulty, seed: staging.seed, ..Staging::default() });
            }
            Tool::Dodge if self.is_faulty && self.dodge_check.as_ref().is_none_or(|check| check.report().is_some()) => {
                self.refuse()
            }
            Tool::Dodge => {
                (self.picked, self.playtest) = (None, None);
                let was_searching = self.dodge_check.take().is_some_and(|dodge_check| dodge_check.report().is_none());
                self.dodge_check = (!was_searching).then(|| DodgeCheck::new(preview));
            }
            Tool::Playtest | Tool::Skill | Tool::NextHit => {
                return self.act_on_playtest(action).map(PanelEvent::Picked);
            }
            Tool::SaveReplay => {
                let labels = if preview.flyer().is_machine() {
                    Labels { pilot: true, ..Labels::default() }
                } else {
                    self.labels
                };
                let name = format!("{}.replay", portable(&preview.shown().level().file));
                cx.requests.push(Request::Download { name, bytes: preview.replay(labels).to_bytes() });
            }
        }
        None
    }

    fn step(&mut self, ticks: i32) {
        self.preview.playing = false;
        self.preview.seek(self.preview.tick().saturating_add_signed(ticks));
    }

    fn loop_between(&mut self, one: u32, other: u32) {
        self.preview.looped = Some(one.min(other)..one.max(other)).filter(|range| !range.is_empty());
    }

    fn restage(&mut self, staging: Staging) {
        self.forget_findings();
        self.preview.restage(staging);
    }
}

/// The next in a ring of values.
fn after<T: Copy + PartialEq>(all: &[T], now: T) -> T {
    all[all.iter().position(|&value| value == now).map_or(0, |index| (index + 1) % all.len())]
}
