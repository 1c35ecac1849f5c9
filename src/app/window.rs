//! The window and its loop: gather a frame, update the game, do what it asked for, draw it.

use macroquad::input::{is_quit_requested, prevent_quit, show_mouse};
use macroquad::math::Rect;
use macroquad::miniquad::date;
use macroquad::window::{Conf, next_frame, screen_dpi_scale, screen_height, screen_width};

use super::stack::{App, FrameInput};
use super::{Launch, probe, typing};
use crate::content::{Content, printable};
use crate::platform::host::{self, Event, Host};
use crate::platform::locale;
use crate::platform::speaker::Speaker;
use crate::storage::Store;
use crate::storage::profile::Quality;
use crate::ui::context::Request;
use crate::ui::draw::Canvas;
use crate::ui::input::{Device, EventSource, Listening};
use crate::ui::languages::Languages;

pub fn open(launch: Launch, bundled: Option<Result<Content, String>>) {
    let name = bundled.as_ref().and_then(|bundled| Some(bundled.as_ref().ok()?.game()?.name.clone()));
    name.iter().for_each(|name| host::name_page(name));
    let mut conf = Conf {
        window_title: name.map_or("Squall".into(), |name| format!("{} - Squall", printable(&name))),
        window_width: 1280,
        window_height: 720,
        high_dpi: true,
        ..Conf::default()
    };
    host::brand_window(&mut conf);
    // A browser is starting its graphics meanwhile.
    let campaign = Content::campaign();
    macroquad::Window::from_config(conf, run(launch, campaign, bundled));
}

async fn run(launch: Launch, campaign: Content, bundled: Option<Result<Content, String>>) {
    prevent_quit();
    let mut host = Host::new();
    let mut source = EventSource::new();
    let mut canvas = Canvas::new(screen(), screen_dpi_scale());
    let languages = Languages::new(locale::languages());
    let mut app = App::new(launch, campaign, bundled, Store::open(), Speaker::open(), languages, screen());
    if let Some(quality) = host::assumed_quality().as_deref().and_then(Quality::named) {
        canvas.assume_quality(quality);
    }
    if host.is_touch_device() {
        (app.cx.controls.device, app.cx.has_touch) = (Device::Touch, true);
    }

    // A browser grants fullscreen only in answer to a press.
    if app.cx.settings().fullscreen && !host::IS_WEB {
        host.set_fullscreen(true);
    }

    let mut last = host::now();
    let (mut pointer_shown, mut language) = (true, String::new());
    for number in 1.. {
        // Baking is timed by the wall clock, since a benchmark may step the host's.
        let (now, began) = (host::now(), date::now());
        let seconds = now - std::mem::replace(&mut last, now);
        let events = host.poll();
        let mut input = source.poll(host.pads());
        typing::attend(app.front().listening(), &mut input, &mut host);
        let fragment = (number == 1 || events.contains(&Event::FragmentChanged)).then(|| host.fragment()).flatten();
        app.update(FrameInput {
            seconds,
            milliseconds: host::milliseconds(),
            screen: screen(),
            fullscreen: host.is_fullscreen(),
            input,
            events,
            fragment,
        });
        if is_quit_requested() || app.cx.requests.contains(&Request::Quit) {
            return app.close();
        }
        serve(&mut app, &mut host);
        if language != app.cx.languages.shown() {
            language = app.cx.languages.shown().into();
            host.set_language(&language);
        }

        let pointer_wanted = app.front().listening() != Listening::Flight;
        if std::mem::replace(&mut pointer_shown, pointer_wanted) != pointer_wanted {
            show_mouse(pointer_wanted);
        }
        canvas.begin(&app.cx.visuals(), now, screen(), screen_dpi_scale());
        app.draw(&mut canvas);
        canvas.bake_ahead(began, date::now);
        canvas.finish();
        canvas.take_trouble().into_iter().for_each(|trouble| app.cx.say(trouble));
        host.report(|| probe::status(&app, number, canvas.quality()));
        next_frame().await;
    }
}

fn serve(app: &mut App, host: &mut Host) {
    for request in std::mem::take(&mut app.cx.requests) {
        match request {
            Request::Download { name, bytes } => app.cx.say(host.download(&name, &bytes).unwrap_or_else(|why| why)),
            Request::PickFile => host.pick_file(),
            Request::AskForName(question) => host.ask_for_name(question),
            Request::PickFolder => host.pick_folder(),
            Request::SayOnceStored(message, if_refused) => host.say_once_stored(message, if_refused),
            Request::Copy(text, if_copied) => host.copy(&text, if_copied),
            Request::CopyLink(fragment, if_copied) => host.copy(&format!("{}#{fragment}", host.address()), if_copied),
            Request::Post(message) => host.post(&message),
            Request::Fullscreen(on) => host.set_fullscreen(on),
            Request::Quit => {}
        }
    }
}

fn screen() -> Rect {
    // A minimised window may report no size at all.
    Rect::new(0.0, 0.0, screen_width().max(1.0), screen_height().max(1.0))
}
