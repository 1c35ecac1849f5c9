//! Setting up practice: the ship and its stock, then where to start. Every stage is open from the first day.

use crate::content::{Mark, MarkKind};
use crate::platform::host;
use crate::run::Mission;
use crate::sim::{MAX_POWER, POWER_PER_LEVEL, Setup, Stock};
use crate::translation::{tr, translated};
use crate::ui::context::Context;
use crate::ui::draw::Canvas;
use crate::ui::loadout::{Loadout, mode_item, step_mode};
use crate::ui::menu::{Choice, Grid, Item, List, Menu, cycled};
use crate::ui::navigation::{Destination, Transition};
use crate::ui::page::Page;
use crate::ui::screen::Screen;
use crate::ui::wording::grouped;

#[derive(Clone, Copy, PartialEq)]
enum Entry {
    Mode,
    Stage,
    Difficulty,
    Ship,
    Power,
    Lives,
    Bombs,
    Review,
    Start,
}

#[derive(Clone, Copy)]
struct Drill {
    loadout: Loadout,
    level: usize,
    stock: Stock,
    reviews_hits: bool,
}

pub struct Practice {
    drill: Drill,
    menu: Menu<Entry>,
}

fn usual_stock(cx: &Context) -> Stock {
    let survival = &cx.game.content().rules().survival;
    Stock { lives: survival.lives, bombs: survival.bombs, power: survival.power.max(MAX_POWER / 2) }
}

impl Practice {
    pub fn new(cx: &Context) -> Self {
        let drill = Drill { loadout: Loadout::last(cx), level: 0, stock: usual_stock(cx), reviews_hits: true };
        Self { drill, menu: Menu::default() }
    }

    fn step(&mut self, entry: Entry, by: i32, cx: &Context) {
        let Drill { loadout, level, stock, .. } = &mut self.drill;
        let stocks = usize::from(cx.game.content().rules().survival.most_in_stock) + 1;
        match entry {
            Entry::Stage => *level = cycled(*level, by, cx.game.content().levels().len()),
            Entry::Difficulty => loadout.step_difficulty(by),
            Entry::Ship => loadout.step_ship(by, cx),
            Entry::Power => {
                let levels = usize::from(MAX_POWER / POWER_PER_LEVEL) + 1;
                stock.power = cycled((stock.power / POWER_PER_LEVEL).into(), by, levels) as u16 * POWER_PER_LEVEL;
            }
            Entry::Lives => stock.lives = cycled(stock.lives.into(), by, stocks) as u8,
            Entry::Bombs => stock.bombs = cycled(stock.bombs.into(), by, stocks) as u8,
            Entry::Mode | Entry::Review | Entry::Start => {}
        }
    }
}

impl Screen for Practice {
    fn name(&self) -> &'static str {
        "practice"
    }

    fn heading(&self) -> Option<&str> {
        Some(tr!("Practice"))
    }

    fn menu(&self) -> Option<&List> {
        Some(self.menu.list())
    }

    fn arrange(&mut self, cx: &Context) {
        let Drill { loadout, level, stock, reviews_hits } = self.drill;
        let stage = format!("{}  {}", level + 1, translated(&cx.game.content().levels()[level].name));
        let review = tr!("Shows the bullet that did it and its path, and offers to rewind three seconds.");
        let mut items = vec![
            (
                Entry::Start,
                Item::new(tr!("Start from...")).help(tr!("The top of the stage, a checkpoint or a single attack.")),
            ),
            (
                Entry::Stage,
                Item::new(tr!("Stage")).choice(stage).help(translated(&cx.game.content().levels()[level].subtitle)),
            ),
            (Entry::Difficulty, loadout.difficulty_item()),
            (Entry::Ship, loadout.ship_item(cx)),
            (Entry::Power, Item::new(tr!("Power")).choice((stock.power / POWER_PER_LEVEL).to_string())),
            (Entry::Lives, Item::new(tr!("Spare lives")).choice(stock.lives.to_string())),
            (Entry::Bombs, Item::new(tr!("Bombs")).choice(stock.bombs.to_string())),
            (Entry::Review, Item::new(tr!("Stop after a hit")).toggle(reviews_hits).help(review)),
        ];
        items.splice(1..1, mode_item(cx).map(|item| (Entry::Mode, item)));
        self.menu.arrange(items, Grid::column(Page::new(cx).body, cx.row_pitch()));
    }

    fn update(&mut self, cx: &mut Context) -> Transition {
        match self.menu.update(cx) {
            Some(Choice::Back) => return Transition::Pop,
            Some(Choice::Pick(Entry::Start)) => {
                let Drill { loadout, level, stock, reviews_hits } = self.drill;
                let setup = Setup { level, one_level: true, stock: Some(stock), ..loadout.setup() };
                return Transition::push(Destination::PracticeStarts { setup, reviews_hits });
            }
            Some(Choice::Pick(Entry::Review)) => self.drill.reviews_hits = !self.drill.reviews_hits,
            Some(Choice::Step(Entry::Mode, by)) => {
                step_mode(by, cx);
                self.drill.level = 0;
                self.drill.stock = usual_stock(cx);
            }
            Some(Choice::Step(entry, by)) => self.step(entry, by, cx),
            _ => {}
        }
        Transition::Stay
    }

    fn draw(&self, canvas: &mut Canvas, _cx: &Context) {
        self.menu.list().draw(canvas);
    }
}

/// One stage's starting places, each attack with its record.
pub struct Starts {
    setup: Setup,
    reviews_hits: bool,
    heading: String,
    menu: Menu<Option<usize>>,
}

impl Starts {
    pub fn new(setup: Setup, reviews_hits: bool, cx: &Context) -> Self {
        let heading = cx.game.content().levels()[setup.level].name.clone();
        Self { setup, reviews_hits, heading, menu: Menu::default() }
    }

    fn item(&self, mark: &Mark, cx: &Context) -> Item {
        let item = Item::new(translated(&mark.name));
        if mark.kind == MarkKind::Checkpoint {
            return item.text(tr!("Checkpoint")).help(tr!("From here to the end of the stage."));
        }
        let record = cx.progress().attack(&mark.id, self.setup.difficulty.name());
        let help = match (record.attempts, record.captures) {
            (0, _) => tr!("Not yet met. Capture it by ending it with no hit and no bomb.").into(),
            (_, 0) => tr!("Not yet captured: end it with no hit and no bomb.").into(),
            (attempts, captures) => {
                tr!(
                    "Captured {captures} in {attempts}. Best bonus {points}.",
                    captures,
                    attempts,
                    points = grouped(record.best_bonus)
                )
            }
        };
        item.text(format!("{} / {}", record.captures, record.attempts)).help(help)
    }
}

impl Screen for Starts {
    fn name(&self) -> &'static str {
        "practice_start"
    }

    fn heading(&self) -> Option<&str> {
        Some(translated(&self.heading))
    }

    fn menu(&self) -> Option<&List> {
        Some(self.menu.list())
    }

    fn arrange(&mut self, cx: &Context) {
        let marks = cx.game.content().levels()[self.setup.level].marks.iter().enumerate();
        let marks = marks.filter(|(_, mark)| mark.is_named);
        let marks: Vec<_> = marks.map(|(index, mark)| (Some(index), self.item(mark, cx))).collect();
        let items = [(None, Item::new(tr!("The whole stage")))].into_iter().chain(marks);
        self.menu.arrange(items, Grid::column(Page::new(cx).body, cx.row_pitch()));
    }

    fn update(&mut self, cx: &mut Context) -> Transition {
        match self.menu.update(cx) {
            Some(Choice::Pick(mark)) => {
                let setup = Setup { mark, seed: host::random_seed(), ..self.setup.clone() };
                Transition::push(Destination::Play(Mission::practice(
                    cx.game.content().clone(),
                    setup,
                    self.reviews_hits,
                )))
            }
            Some(Choice::Back) => Transition::Pop,
            _ => Transition::Stay,
        }
    }

    fn draw(&self, canvas: &mut Canvas, _cx: &Context) {
        self.menu.list().draw(canvas);
    }
}
