//! The moment before a storm, in which its first boss is made and proved.

use super::{deadline, head_start, stored_replay};
use crate::endless::{Storm, Supply};
use crate::platform::host;
use crate::run::{Mission, MissionKind, Rival};
use crate::translation::tr;
use crate::ui::context::Context;
use crate::ui::draw::{Canvas, widgets};
use crate::ui::input::Command;
use crate::ui::navigation::{Destination, Transition};
use crate::ui::page::Page;
use crate::ui::screen::Screen;
use crate::ui::storm_books;
use crate::ui::wording::storm_name;

pub struct Gathering {
    storm: Storm,
    name: String,
    ship: usize,
    has_ghost: bool,
    supply: Supply,
}

impl Gathering {
    pub fn new(storm: Storm, ship: usize, has_ghost: bool, cx: &mut Context) -> Self {
        Self { storm, name: storm_name(storm), ship, has_ghost, supply: head_start::take(storm, cx) }
    }

    fn mission(&self, boss: &str, cx: &Context) -> Result<Mission, String> {
        let (content, library) = (Supply::add(None, boss)?, self.supply.library());
        let (setup, storm) = (self.storm.setup(self.ship, &content, library), Some(self.storm.label(library)));
        let rival = self.best_run(cx).filter(|rival| rival.replay.labels().storm == storm);
        Ok(Mission { kind: MissionKind::Storm, content, setup, storm, rival })
    }

    fn best_run(&self, cx: &Context) -> Option<Rival> {
        let (Storm::Daily(day), true) = (self.storm, self.has_ghost) else { return None };
        let best = storm_books::best_of(day, &cx.profile)?;
        Some(Rival {
            name: tr!("Your best").into(),
            points: best.points,
            replay: stored_replay(best.replay.as_ref()?, cx).ok()?,
        })
    }
}

impl Screen for Gathering {
    fn name(&self) -> &'static str {
        "gathering"
    }

    fn heading(&self) -> Option<&str> {
        Some(&self.name)
    }

    fn arrange(&mut self, _cx: &Context) {}

    fn update(&mut self, cx: &mut Context) -> Transition {
        let deadline = deadline(cx);
        while cx.command != Some(Command::Back) {
            match self.supply.think(0).cloned().map(|boss| self.mission(&boss?, cx)) {
                Some(Ok(mission)) => return Transition::replace(Destination::Play(mission)),
                Some(Err(why)) => {
                    cx.say(tr!("No boss could be made: {why}.", why));
                    break;
                }
                None if host::now() > deadline => return Transition::Stay,
                None => {}
            }
        }
        Transition::Pop
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        widgets::progress(canvas, Page::new(cx).body.center(), tr!("The storm gathers"), self.supply.share());
    }
}
