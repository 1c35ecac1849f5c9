//! The options, a few to a page. Each change is saved at once.

mod dial;
mod language;
mod rebinding;

use macroquad::math::{Rect, vec2};

use crate::platform::host::{Event, IS_WEB};
use crate::storage::profile::Quality;
use crate::storage::{EXPORT_NAME, Export};
use crate::translation::{tr, translated};
use crate::ui::context::{Context, Request};
use crate::ui::draw::{Align, Canvas, Size, theme, widgets};
use crate::ui::geometry::{cut_bottom, inset};
use crate::ui::input::Device;
use crate::ui::menu::{Choice, Grid, Item, List, Menu};
use crate::ui::navigation::{Bound, Destination, Topic, Transition};
use crate::ui::page::Page;
use crate::ui::screen::Screen;
use dial::{Dial, Toggle};
pub use rebinding::Rebinding;

#[derive(Clone, Copy, PartialEq)]
enum Entry {
    Dial(Dial),
    Toggle(Toggle),
    Topic(Topic),
    Rebind(Bound),
    Quality,
    Language,
    Fullscreen,
    Export,
    Import,
}

impl Topic {
    fn heading(self) -> &'static str {
        match self {
            Self::Main => tr!("Options"),
            Self::Display => tr!("Display"),
            Self::Assists => tr!("Assists"),
            Self::Controls => tr!("Controls"),
            Self::Saves => tr!("Saves"),
        }
    }

    fn help(self) -> &'static str {
        match self {
            Self::Main => "",
            Self::Display => tr!("Dimming, the scenery's quality, shake, flashes, colours, the hitbox and the radar."),
            Self::Assists => tr!("Auto-fire, auto-bomb, game speed and skipping dialogue."),
            Self::Controls => tr!("Keys, pad buttons, the dead zone and touch."),
            Self::Saves => tr!("Carry your settings, scores and replays between the desktop and the browser."),
        }
    }

    fn entries(self) -> &'static [Entry] {
        match self {
            Self::Main => &[
                Entry::Dial(Dial::Music),
                Entry::Dial(Dial::Effects),
                Entry::Fullscreen,
                Entry::Language,
                Entry::Topic(Self::Display),
                Entry::Topic(Self::Assists),
                Entry::Topic(Self::Controls),
                Entry::Topic(Self::Saves),
            ],
            Self::Display => &[
                Entry::Dial(Dial::Dim),
                Entry::Quality,
                Entry::Toggle(Toggle::Shake),
                Entry::Toggle(Toggle::Flashes),
                Entry::Toggle(Toggle::ColorBlind),
                Entry::Toggle(Toggle::AlwaysHitbox),
                Entry::Toggle(Toggle::Radar),
                Entry::Toggle(Toggle::Stats),
            ],
            Self::Assists => &[
                Entry::Toggle(Toggle::AutoFire),
                Entry::Toggle(Toggle::AutoBomb),
                Entry::Dial(Dial::Speed),
                Entry::Toggle(Toggle::SkipDialogue),
            ],
            Self::Controls => &[
                Entry::Rebind(Bound::Keys),
                Entry::Rebind(Bound::Buttons),
                Entry::Dial(Dial::DeadZone),
                Entry::Dial(Dial::Drag),
            ],
            Self::Saves => &[Entry::Export, Entry::Import],
        }
    }
}

impl Entry {
    fn item(self, cx: &Context) -> Item {
        let has_keys = cx.controls.device != Device::Touch;
        match self {
            Self::Dial(dial) => dial.item(cx.settings()),
            Self::Toggle(Toggle::Stats) if has_keys => Toggle::Stats.item(cx.settings()).help(tr!("Tick time, frame time and bullet count. F3 switches it too.")),
Self::Toggle(toggle) => toggle.item(cx.settings()),
Self::Language => language::item(cx),
            Self::Topic(topic) => Item::new(topic.heading()).help(topic.help()),
            Self::Rebind(bound) => Item::new(bound.heading()).help(tr!("Choose what each one does.")),
            Self::Quality => Item::new(tr!("Scenery"))
                .choice(cx.settings().quality.map_or(tr!("Automatic"), quality_name))
                .help(tr!("Low is flat, and the others have depth. Automatic is the best that keeps the game smooth.")),
            Self::Fullscreen => Item::new(tr!("Fullscreen")).toggle(cx.fullscreen).help(if has_keys { tr!("F11 switches it too.") } else { "" }),
            Self::Export => Item::new(tr!("Export")).help(tr!("Writes settings, scores, progress and replays to one file.")),
            Self::Import => Item::new(tr!("Import")).help(match IS_WEB {
 true => tr!("Pick an exported file. Its scores, progress and replays join yours, and its settings replace them."),
 false => tr!("Drop an exported file on this window. Its scores, progress and replays join yours, and its settings replace them."),
}),
        }
    }
}

fn quality_name(quality: Quality) -> &'static str {
    [tr!("Low"), tr!("Medium"), tr!("High")][quality as usize]
}

pub struct Options {
    topic: Topic,
    menu: Menu<Entry>,
    /// Under the menu, for what a topic has to show.
    aside: Rect,
}

impl Options {
    pub fn new(topic: Topic) -> Self {
        Self { topic, menu: Menu::default(), aside: Rect::default() }
    }

    /// Shows what the stick asks for, so that the dead zone can be set just wide enough to stop a drift.
    fn draw_stick(&self, canvas: &mut Canvas, cx: &Context) {
        let (unit, radius) = (cx.unit(), self.aside.h / 2.0);
        let centre = vec2(self.aside.x + radius + 16.0 * unit, self.aside.center().y);
        canvas.ring(centre, radius, 2.0 * unit, theme::MUTED);
        canvas.disc(centre, 2.0 * unit, theme::MUTED);
        canvas.disc(centre + cx.controls.stick() * radius, 7.0 * unit, theme::ACCENT);
        let caption = centre + vec2(radius + 20.0 * unit, 0.0);
        canvas.text(tr!("Let go of the stick: the dot should rest."), caption, Size::Small, Align::Left, theme::MUTED);
    }
}

impl Screen for Options {
    fn name(&self) -> &'static str {
        "options"
    }

    fn heading(&self) -> Option<&str> {
        Some(self.topic.heading())
    }

    fn menu(&self) -> Option<&List> {
        Some(self.menu.list())
    }

    fn arrange(&mut self, cx: &Context) {
        let mut body = Page::new(cx).body;
        self.aside = cut_bottom(&mut body, if cx.is_low() { 66.0 } else { 90.0 } * cx.unit());
        let items = self.topic.entries().iter().map(|&entry| (entry, entry.item(cx)));
        self.menu.arrange(items, Grid::column(body, cx.row_pitch()));
    }

    fn update(&mut self, cx: &mut Context) -> Transition {
        match self.menu.update(cx) {
            Some(Choice::Back) => return Transition::Pop,
            Some(Choice::Pick(Entry::Topic(topic))) => return Transition::push(Destination::Options(topic)),
            Some(Choice::Pick(Entry::Rebind(bound))) => return Transition::push(Destination::Rebinding(bound)),
            Some(Choice::Pick(Entry::Toggle(toggle))) => toggle.flip(&mut cx.profile),
            Some(Choice::Step(Entry::Dial(dial), by)) => dial.step(by, &mut cx.profile),
            Some(Choice::Step(Entry::Quality, by)) => cx.profile.change_settings(|settings| {
                // Automatic comes after the highest, and then they go round.
                let place = settings.quality.map_or(Quality::ALL.len(), |quality| quality as usize) as i32 + by;
                settings.quality = Quality::ALL.get(place.rem_euclid(Quality::ALL.len() as i32 + 1) as usize).copied();
            }),
            Some(Choice::Slide(Entry::Dial(dial), share)) => dial.slide(share, &mut cx.profile),
            Some(Choice::Step(Entry::Language, by)) => language::step(by, cx),
            Some(Choice::Pick(Entry::Fullscreen)) => cx.toggle_fullscreen(),
            Some(Choice::Pick(Entry::Import)) => cx.requests.push(Request::PickFile),
            Some(Choice::Pick(Entry::Export)) => {
                cx.requests.push(Request::Download { name: EXPORT_NAME.into(), bytes: cx.profile.store.export() });
            }
            _ => {}
        }
        Transition::Stay
    }

    fn intercept(&mut self, event: Event, cx: &mut Context) -> Option<Event> {
        match event {
            Event::File(file) if self.topic == Topic::Saves && !Export::recognises(&file.bytes) => {
                _ = cx.refuse(tr!(
                    "{file} is not a Squall save. Export writes one, as {usual}.",
                    file = file.name,
                    usual = EXPORT_NAME
                ));
                None
            }
            event => Some(event),
        }
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        self.menu.list().draw(canvas);
        let note = match self.topic {
            Topic::Main => {
                cx.speaker.trouble().map(|trouble| tr!("There is no sound: {trouble}", trouble = translated(&trouble)))
            }
            Topic::Display if self.menu.selected() == Some(Entry::Quality) => {
                Some(tr!("The scenery's quality is now: {quality}.", quality = quality_name(canvas.quality())))
            }
            Topic::Saves => Some(tr!("Saves are kept in {place}", place = cx.profile.store.location())),
            _ => None,
        };
        if let Some(note) = note {
            let padding = 12.0 * cx.unit();
            let room = inset(self.aside, padding, padding);
            let height = canvas.paragraph_height(&note, room.w, Size::Small) + 2.0 * padding;
            widgets::veil(canvas, Rect { h: height.min(self.aside.h), ..self.aside });
            canvas.paragraph_fitted(&note, room, Size::Small, Align::Left, theme::GOLD);
        }
        if self.menu.selected() == Some(Entry::Dial(Dial::DeadZone)) {
            self.draw_stick(canvas, cx);
        }
    }
}
