//! What the game tells a test that drives the real window or page. Places are shares of the window.

use macroquad::math::Rect;
use serde_json::{Map, Value, json};

use super::stack::App;
use crate::sim::Sim;
use crate::storage::profile::Quality;
use crate::ui::input::{Device, Listening, touch_buttons};
use crate::ui::page::Page;

pub fn status(app: &App, frame: u64, quality: Quality) -> Value {
    let (cx, screen) = (&app.cx, app.front());
    let place = |rect: Rect| json!([rect.center().x / cx.screen.w, rect.center().y / cx.screen.h]);
    let cells = screen.menu().into_iter().flat_map(|menu| menu.cells());
    let items: Vec<_> = cells.map(|(_, item, rect)| json!({ "label": item.label, "at": place(rect) })).collect();

    let mut buttons = Map::new();
    if cx.controls.device == Device::Touch && screen.listening() == Listening::Flight {
        buttons.extend(touch_buttons(&cx.layout()).map(|(action, rect)| (action.label().to_lowercase(), place(rect))));
    }
    if screen.heading().is_some() {
        buttons.insert("back".into(), place(Page::new(cx).back));
    }

    let mut status = screen.sim().map_or(json!({}), run_status);
    for (key, value) in screen.status(cx).as_object().into_iter().flatten() {
        status[key] = value.clone();
    }
    status["screen"] = screen.name().into();
    status["game"] = cx.game.info().name.as_str().into();
    status["frame"] = frame.into();
    status["quality"] = quality.name().into();
    status["fullscreen"] = cx.fullscreen.into();
    status["device"] = format!("{:?}", cx.controls.device).to_lowercase().into();
    status["menu"] = screen.menu().and_then(|menu| menu.selected()).map(|item| item.label.as_str()).into();
    status["items"] = items.into();
    status["buttons"] = buttons.into();
    status["notices"] = cx.toasts.shown().collect();
    status
}

fn run_status(sim: &Sim) -> Value {
    let (player, tally) = (sim.player(), sim.tally());
    json!({
        "tick": sim.tick(),
        "status": format!("{:?}", sim.status()),
        "stage": sim.level() + 1,
        "player": [player.position.x, player.position.y],
        "shots": sim.shots().count(),
        "bullets": sim.summary().live,
        "score": tally.score,
        "lives": player.lives,
        "bombs": player.bombs,
        "hits": tally.hits,
        "checksum": format!("{:016x}", sim.checksum()),
    })
}
