//! The homing lab: the four kinds of homing side by side, with a slider for each of their parameters.
//!
//! The tracks that a volley would fly are always on show, and follow each slider and each drag.

mod firing;
mod settings;
mod sliders;
mod view;

use macroquad::math::{Rect, Vec2};

use super::preview::staging::{Staging, place};
use super::widgets::layout::PanelLayout;
use super::widgets::toolbar::{GAP, ToolButton, Toolbar};
use crate::content::{Content, Tree};
use crate::math;
use crate::platform::clock::Clock;
use crate::sim::Sim;
use crate::storage::Store;
use crate::storage::projects::Project;
use crate::ui::context::{Context, FINGER, Request};
use crate::ui::draw::{to_field, to_screen};
use crate::ui::geometry::{columns, cut_bottom, cut_top, inset};
use crate::ui::input::Command;
use firing::{Course, TestFiring};
use settings::LabSettings;
use sliders::Sliders;

/// In units of the interface.
const FOOT_HEIGHT: f32 = 78.0;
const BUTTON_HEIGHT: f32 = 36.0;
const TALLEST_SLIDER: f32 = 50.0;
const NARROWEST_SLIDER: f32 = 200.0;
const LEGEND_ROW: f32 = 24.0;
/// Seconds. A drag changes a slider on every frame, and each save waits for the disk.
const SAVING_DELAY: f64 = 0.3;
const FILE_NAME: &str = "homing.ron";

#[derive(Clone, Copy, PartialEq)]
enum LabTool {
    Fire,
    Course(Course),
    Copy,
    Keep,
    /// The next sliders, where they take turns.
    More,
    Back,
}

pub enum LabExit {
    Back,
    /// To the panel, with the lab's pattern.
    Keep(Project),
}

pub struct Lab {
    sliders: Sliders,
    course: Course,
    staging: Staging,
    /// A volley that has not been fired, and the same one flown to its end.
    ready: TestFiring,
    forecast: TestFiring,
    flying: Option<TestFiring>,
    /// Where a pointer has the target of the volley that is flying.
    held: Option<math::Vec2>,
    /// Where the drag in progress began, and whether it has hold of the shooter.
    grip: Option<(Vec2, bool)>,
    /// The slider that Left and Right turn.
    selected: usize,
    /// Seconds until the latest changes are stored.
    unsaved: Option<f64>,
    clock: Clock,
    layout: PanelLayout,
    toolbar: Toolbar<LabTool>,
    /// Each slider on show, by its index.
    slider_rects: Vec<(usize, Rect)>,
    /// One for each kind.
    legend: [Rect; 4],
}

/// The one at this place, of a grid that fills the room from its top, row by row.
fn cell(room: Rect, across: usize, height: f32, place: usize) -> Rect {
    let width = room.w / across as f32;
    Rect::new(room.x + width * (place % across) as f32, room.y + height * (place / across) as f32, width, height)
}

fn forecast(sliders: &Sliders, course: Course, staging: Staging) -> (TestFiring, TestFiring) {
    let content = Content::parse(FILE_NAME, &sliders.ron()).expect("every slider keeps to its field's bounds");
    let ready = TestFiring::new(content, staging);
    let mut flown = ready.clone();
    while !flown.is_over() {
        flown.step(course, sliders.target_speed(), None);
    }
    (ready, flown)
}

impl Lab {
    /// As it was last left.
    pub fn new(store: &mut Store) -> Self {
        let LabSettings { sliders, course, staging } = store.load();
        let (sliders, staging) = (Sliders::set_to(&sliders), staging.held_to_field());
        let (ready, forecast) = forecast(&sliders, course, staging);
        Self {
            flying: Some(ready.clone()),
            sliders,
            course,
            staging,
            ready,
            forecast,
            held: None,
            grip: None,
            selected: 0,
            unsaved: None,
            clock: Clock::default(),
            layout: PanelLayout::default(),
            toolbar: Toolbar::default(),
            slider_rects: Vec::new(),
            legend: Default::default(),
        }
    }

    pub fn save(&mut self, store: &mut Store) {
        if self.unsaved.take().is_some() {
            let settings = LabSettings { sliders: self.sliders.values(), course: self.course, staging: self.staging };
            store.update(|stored| *stored = settings);
        }
    }

    fn project(&self) -> Project {
        let files = Tree::from_iter([(FILE_NAME, self.sliders.ron())]);
        Project { files, main: FILE_NAME.into(), staging: serde_json::json!(self.staging) }
    }

    pub fn sim(&self) -> &Sim {
        &self.flying.as_ref().unwrap_or(&self.ready).sim
    }

    /// The middles of its buttons and sliders, for the status probe.
    pub fn places(&self) -> Vec<(&str, Vec2)> {
        let sliders = self.slider_rects.iter().map(|&(index, rect)| (self.sliders.0[index].group, rect));
        self.toolbar.places().chain(sliders).map(|(name, rect)| (name, rect.center())).collect()
    }

    fn buttons(&self) -> Vec<ToolButton<LabTool>> {
        let course = |course, label| ToolButton::new(LabTool::Course(course), label, "").lit(self.course == course);
        vec![
            ToolButton::new(LabTool::Fire, "Fire", "").key(' ').weight(1.4),
            course(Course::Line, "Line").key('l'),
            course(Course::Circle, "Circle").key('c'),
            course(Course::Wander, "Wander").key('w'),
            ToolButton::new(LabTool::Copy, "Copy RON", "").key('r').weight(1.3),
            ToolButton::new(LabTool::Keep, "Edit this", "").key('e').weight(1.3),
            ToolButton::new(LabTool::Back, "Back", ""),
        ]
    }

    pub fn arrange(&mut self, cx: &Context) {
        self.toolbar.clear();
        if PanelLayout::is_paged(cx) {
            return self.arrange_paged(cx);
        }
        let unit = cx.tight_unit();
        self.layout = PanelLayout::new(cx.screen, FOOT_HEIGHT, true);
        let mut foot = self.layout.foot;
        self.toolbar.row(self.buttons(), cut_bottom(&mut foot, BUTTON_HEIGHT * unit), unit);
        cut_bottom(&mut foot, GAP * unit);
        self.legend = columns(foot, GAP * unit);
        let across = if self.layout.stacked { 3 } else { 1 };
        self.arrange_sliders(across, self.sliders.0.len().div_ceil(across), unit);
    }

    /// Only a few sliders that a finger can hit fit on a phone, so they take turns. Upright, the foot's rows fold in two.
    fn arrange_paged(&mut self, cx: &Context) {
        let (unit, row) = (cx.unit(), FINGER.max(BUTTON_HEIGHT * cx.unit()));
        let (gap, folds) = (GAP * unit, if cx.screen.w < cx.screen.h { 2 } else { 1 });
        self.layout = PanelLayout::paged(cx.screen, folds as f32 * (row + gap + LEGEND_ROW * unit), 2.0 * row);
        let (mut foot, room) = (self.layout.foot, self.layout.tools);
        let across = ((room.w / (NARROWEST_SLIDER * unit)) as usize).clamp(1, 3);
        self.arrange_sliders(across, ((room.h / row + 0.01) as usize).max(1), unit);

        let legend = cut_top(&mut foot, folds as f32 * LEGEND_ROW * unit);
        let cell = |kind| cell(Rect { w: legend.w + gap, ..legend }, 4 / folds, LEGEND_ROW * unit, kind);
        self.legend = std::array::from_fn(cell).map(|cell| Rect { w: cell.w - gap, h: cell.h - unit, ..cell });
        let mut buttons = self.buttons();
        if self.slider_rects.len() < self.sliders.0.len() {
            buttons.insert(buttons.len() - 1, ToolButton::new(LabTool::More, "More", ""));
        }
        for left in (1..=folds).rev() {
            let rest = buttons.split_off(buttons.len().div_ceil(left));
            cut_top(&mut foot, gap);
            self.toolbar.row(std::mem::replace(&mut buttons, rest), cut_top(&mut foot, row), unit);
        }
    }

    /// Lays out the page of sliders that has the selected one.
    fn arrange_sliders(&mut self, across: usize, down: usize, unit: f32) {
        let (room, each) = (self.layout.tools, across * down);
        let height = (room.h / down as f32).min((TALLEST_SLIDER * unit).max(FINGER));
        let shown = (self.selected / each * each..self.sliders.0.len()).take(each);
        self.slider_rects =
            shown.map(|index| (index, inset(cell(room, across, height, index % each), 6.0 * unit, 0.0))).collect();
    }

    pub fn update(&mut self, command: Option<Command>, cx: &mut Context) -> Option<LabExit> {
        let exit = command.and_then(|command| self.obey(command, cx));
        self.unsaved = self.unsaved.map(|left| left - cx.seconds);
        if self.unsaved.is_some_and(|left| left <= 0.0) {
            self.save(&mut cx.profile.store);
        }
        for _ in 0..self.clock.ticks(cx.seconds, 1.0) {
            self.flying.take_if(|volley| volley.is_over());
            if let Some(volley) = &mut self.flying {
                volley.step(self.course, self.sliders.target_speed(), self.held);
            }
        }
        exit
    }

    fn obey(&mut self, command: Command, cx: &mut Context) -> Option<LabExit> {
        let count = self.sliders.0.len();
        match command {
            Command::Back => return Some(LabExit::Back),
            Command::Confirm => return self.act(LabTool::Fire, cx),
            Command::Up => self.selected = (self.selected + count - 1) % count,
            Command::Down => self.selected = (self.selected + 1) % count,
            Command::Left | Command::Right => {
                self.sliders.0[self.selected].step(if command == Command::Left { -1.0 } else { 1.0 });
                self.refresh();
            }
            Command::Drag { from, to } => self.drag(from, to),
            Command::Tap(at) if self.layout.tools.contains(at) => self.drag(at, at),
            _ => return self.toolbar.update(command).and_then(|action| self.act(action, cx)),
        }
        None
    }

    fn act(&mut self, action: LabTool, cx: &mut Context) -> Option<LabExit> {
        match action {
            LabTool::Fire => (self.flying, self.held) = (Some(self.ready.clone()), None),
            LabTool::Course(course) => {
                self.course = course;
                self.refresh();
            }
            LabTool::Copy => cx.requests.push(Request::Copy(self.sliders.ron(), "Copied the pattern.".into())),
            LabTool::Keep => return Some(LabExit::Keep(self.project())),
            LabTool::More => {
                self.selected = self.slider_rects.last().map_or(0, |(last, _)| (last + 1) % self.sliders.0.len())
            }
            LabTool::Back => return Some(LabExit::Back),
        }
        None
    }

    fn drag(&mut self, from: Vec2, to: Vec2) {
        let field = self.layout.field;
        if let Some(&(index, rect)) = self.slider_rects.iter().find(|(_, rect)| rect.contains(from)) {
            self.selected = index;
            self.sliders.0[index].set_share((to.x - rect.x) / rect.w);
        } else if field.contains(from) {
            let away = |at| to_screen(field, at).distance(from);
            let shooter_is_nearer = away(math::Vec2::from(self.staging.emitter)) < away(self.sim().player().position);
            self.grip.take_if(|(began, _)| *began != from);
            let to = place(to_field(field, to));
            if self.grip.get_or_insert((from, shooter_is_nearer)).1 {
                self.staging.emitter = to;
            } else if self.flying.is_some() {
                // The volley in the air reacts to the drag.
                self.held = Some(math::Vec2::from(to));
                return;
            } else {
                self.staging.player = to;
            }
        } else {
            return;
        }
        self.refresh();
    }

    fn refresh(&mut self) {
        (self.ready, self.forecast) = forecast(&self.sliders, self.course, self.staging);
        self.flying = None;
        self.unsaved.get_or_insert(SAVING_DELAY);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_dial_at_either_end_gives_a_pattern_that_compiles_and_flies_differently() {
        let tracks = |sliders: &Sliders| {
            let (_, flown) = forecast(sliders, Course::Circle, Staging { player: [90.0, 384.0], ..Staging::default() });
            assert_eq!(flown.sim.fault_count(), 0);
            flown.tracks.map(|track| track.places)
        };
        for index in 0..Sliders::default().0.len() {
            let [low, middle, high] = [0.0, 0.5, 1.0].map(|share| {
                let mut sliders = Sliders::default();
                sliders.0[index].set_share(share);
                tracks(&sliders)
            });
            assert!(low != middle && middle != high, "slider {index}");
        }
    }

    #[test]
    fn the_frozen_settings_open() {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("lab.json"), include_bytes!("../../../tests/frozen/lab.json")).unwrap();
        let lab = Lab::new(&mut Store::in_folder(folder.path()));
        assert!(lab.sliders.ron().contains("Chase(n: 35)") && lab.sliders.ron().contains("Seek(rate: 4.5,"));
        assert_eq!((lab.course, lab.staging.emitter), (Course::Circle, [20.0, 64.0]));
    }

    #[test]
    fn against_a_target_on_a_line_intercept_arrives_before_seek() {
        let hits = Lab::new(&mut Store::in_memory()).forecast.tracks.map(|track| track.hit.unwrap_or(u32::MAX));
        assert!(hits[2] < hits[1], "{hits:?}");
    }
}
