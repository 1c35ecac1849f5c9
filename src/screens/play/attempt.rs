//! One run at a mission, from its first tick until it is filed: the game, what it has earned, and its journal.
//!
//! Every change to the run goes through here and into the journal, so playing the journal again gives the same state.

use super::ledger::{Ledger, is_cleared, title};
use super::results::Results;
use crate::endless::{Library, Storm, Supply};
use crate::math::Vec2;
use crate::platform::host;
use crate::replay::{CHECKSUM_PERIOD, PackedContent, Replay};
use crate::run::{Mission, MissionKind, Pacer, Rival, Run, SHORTEST_RUN};
use crate::sim::{Event, Input, Setup, Sim, Status};
use crate::storage::profile::Score;
use crate::storage::unfinished::{Entry, Parts, RunJournal, RunSummary};
use crate::translation::tr;
use crate::ui::context::Context;
use crate::ui::navigation::Outcome;
use crate::ui::shown_run::ShownRun;

/// The share of each frame that goes to making the next boss: during a fight, and while its results show.
const SHARE: f64 = 0.12;
const SHARE_AT_REST: f64 = 0.3;
/// A frame that took longer than this many seconds earns no more.
const LONGEST_FRAME: f64 = 0.1;

pub struct Attempt {
    pub mission: Mission,
    pub shown: ShownRun,
    /// Of the last stage that was cleared.
    pub results: Option<Results>,
    /// The tick and the place of a hit that a bomb may yet undo.
    pub last_hit: Option<(u32, Vec2)>,
    /// None once the run has been filed.
    ledger: Option<Ledger>,
    journal: RunJournal,
    /// What the journal's file will open with. That waits until the run is long enough to keep, and packs meanwhile.
    start: Option<(RunSummary, Replay)>,
    packed: PackedContent,
    parts: Parts,
    /// In a storm, the bosses to come.
    supply: Option<Supply>,
}

impl Attempt {
    pub fn new(mission: Mission, cx: &mut Context) -> Self {
        let mut run =
            Run::new(&mission.content, &Setup { auto_bomb: cx.settings().auto_bomb, ..mission.setup.clone() });
        run.labels_mut().practice = mission.is_practice();
        run.labels_mut().storm = mission.storm;
        let mut attempt = Self::begin(mission.kind, run, cx);
        if let Some(rival) = mission.rival {
            attempt.journal.note_bytes(Entry::Rival, &rival.to_bytes());
            attempt.race(rival);
        }
        attempt
    }

    pub fn taking_over(mut run: Run, cx: &mut Context) -> Self {
        run.take_over();
        Self::begin(MissionKind::TakenOver { at: run.sim().tick() }, run, cx)
    }

    fn begin(kind: MissionKind, run: Run, cx: &mut Context) -> Self {
        if kind == MissionKind::Campaign {
            cx.game.play_for(run.content());
        }
        let mut attempt = Self::of(kind, run, RunJournal::early());
        let (mission, run) = (&attempt.mission, attempt.shown.run());
        let summary = RunSummary {
            kind,
            game: cx.game.id(),
            title: title(mission, cx),
            ship: mission.ship().name.clone(),
            difficulty: mission.setup.difficulty.name().into(),
            date: host::today(),
            ticks: run.len(),
        };
        attempt.start = Some((summary, run.replay()));
        attempt
    }

    pub fn of(kind: MissionKind, run: Run, journal: RunJournal) -> Self {
        let mission =
            Mission { storm: run.labels().storm, ..Mission::new(kind, run.content().clone(), run.setup().clone()) };
        let supply = Storm::of(mission.storm, &mission.setup).map(|storm| Supply::new(storm, Library::built_in()));
        let (ledger, parts, packed) = (Some(Ledger::default()), Parts::default(), PackedContent::new(run.content()));
        let shown = run.into();
        Self { mission, shown, results: None, last_hit: None, ledger, journal, start: None, packed, parts, supply }
    }

    fn race(&mut self, rival: Rival) {
        self.shown.pacer = Some(Pacer::new(rival.clone()));
        self.mission.rival = Some(rival);
    }

    /// Whether a storm's next boss is yet to be added to the run.
    fn wants_a_boss(&self) -> bool {
        let count = self.sim().content().levels().len();
        self.sim().level() + 1 == count && self.supply.as_ref().is_some_and(|supply| supply.has_one_after(count))
    }

    /// Whether the next tick would need that boss.
    pub fn is_held_up(&self) -> bool {
        self.wants_a_boss() && self.sim().results_left().is_some_and(|ticks| ticks <= 1)
    }

    /// Works on that boss for a part of a frame. It is added between fights, since that compiles every boss again.
    pub fn prepare(&mut self, cx: &mut Context) {
        let (count, is_resting) = (self.sim().content().levels().len(), self.sim().results_left().is_some());
        let (deadline, is_wanted) = (
            host::now() + cx.seconds.min(LONGEST_FRAME) * if is_resting { SHARE_AT_REST } else { SHARE },
            self.wants_a_boss(),
        );
        let Some(supply) = self.supply.as_mut().filter(|_| is_wanted) else { return };
        while supply.think(count).is_none() && host::now() < deadline {}
        let Some(boss) = supply.think(count).filter(|_| is_resting).cloned() else { return };
        match boss.and_then(|boss| self.add_boss(&boss).map(|()| boss)) {
            Ok(boss) => self.journal.note_bytes(Entry::Boss, boss.as_bytes()),
            Err(why) => {
                cx.say(tr!("The storm ends here, since no boss could be made: {why}.", why));
                self.supply = None;
            }
        }
    }

    fn add_boss(&mut self, boss: &str) -> Result<(), String> {
        let longer = Supply::add(Some(self.sim().content()), boss)?;
        self.shown.edit(|run| run.lengthen(&longer));
        Ok(())
    }

    pub fn outcome(&self) -> Outcome {
        let (sim, mission) = (self.sim(), self.mission.clone());
        let (level, bosses, replay) = (sim.level(), sim.levels_cleared(), self.shown.run().replay());
        Outcome { mission, replay, tally: *sim.tally(), level, bosses, is_cleared: is_cleared(sim) }
    }

    pub fn sim(&self) -> &Sim {
        self.shown.sim()
    }

    pub fn was_rewound(&self) -> bool {
        self.ledger.as_ref().is_some_and(Ledger::was_rewound)
    }

    /// The ticks that this frame is worth.
    pub fn ticks(&mut self, cx: &Context) -> u32 {
        let before = self.shown.run().labels().slowest_speed;
        let (ticks, now) = (self.shown.live_ticks(cx), self.shown.run().labels().slowest_speed);
        if now != before {
            self.journal.note(Entry::Speed(now));
        }
        ticks
    }

    pub fn step(&mut self, input: Input, cx: &mut Context) {
        if !self.shown.step(input, cx) {
            return;
        }
        self.observe();
        let sim = self.shown.sim();
        self.journal.note(Entry::Tick(input));
        if sim.tick().is_multiple_of(CHECKSUM_PERIOD) {
            self.journal.note(Entry::checksum(sim.checksum()));
        }
        let is_clear = sim.events().contains(&Event::StageClear);
        if let Some(ledger) = self.ledger.as_mut().filter(|_| is_clear) {
            ledger.save_progress(&self.mission, &self.shown, cx);
            self.journal.note(Entry::Counted);
        }
        // Closing the window must be no way to undo a hit.
        if is_clear || self.last_hit.is_some_and(|(tick, _)| tick == sim.tick()) {
            self.flush(cx);
        }
    }

    pub fn rewind_to(&mut self, tick: u32) {
        self.journal.note(Entry::Rewind(tick));
        self.redo(Entry::Rewind(tick));
    }

    /// Does again, unseen, what the journal says was done. False if the game then differs from the journal.
    pub fn redo(&mut self, entry: Entry) -> bool {
        match entry {
            Entry::Tick(input) => {
                self.shown.edit(|run| run.step(input));
                self.observe();
            }
            Entry::Rewind(tick) => {
                self.shown.edit(|run| {
                    run.seek(tick);
                    run.cut();
                    run.labels_mut().practice = true;
                });
                self.ledger.iter_mut().for_each(|ledger| ledger.rewind(self.shown.sim()));
                self.last_hit = None;
            }
            Entry::Speed(percent) => self.shown.edit(|run| run.labels_mut().slowest_speed = percent),
            Entry::Counted => self.ledger.iter_mut().for_each(Ledger::forget_attempts),
            Entry::Part(part) => self.parts.add(part),
            Entry::Boss(length) => {
                let boss = self.parts.take(length).and_then(|bytes| String::from_utf8(bytes).ok());
                return boss.is_some_and(|boss| self.add_boss(&boss).is_ok());
            }
            Entry::Rival(length) => {
                self.parts
                    .take(length)
                    .and_then(|bytes| Rival::from_bytes(&bytes))
                    .into_iter()
                    .for_each(|rival| self.race(rival));
            }
            Entry::Checksum(_) => return entry == Entry::checksum(self.sim().checksum()),
        }
        true
    }

    fn observe(&mut self) {
        self.shown.keep_pace();
        let sim = self.shown.sim();
        self.ledger.iter_mut().for_each(|ledger| ledger.observe(sim));
        for event in sim.events() {
            match *event {
                Event::Hit { at } => self.last_hit = Some((sim.tick(), at)),
                Event::StageClear => self.results = Some(Results::new(self.shown.run())),
                _ => {}
            }
        }
    }

    /// Call at the end of each frame.
    pub fn write(&mut self, cx: &mut Context) {
        self.packed.pack_up_to(self.sim().tick() as f32 / SHORTEST_RUN as f32);
        if self.sim().tick() >= SHORTEST_RUN {
            self.open_journal(cx);
        }
        self.journal.write(&mut cx.profile.store);
    }

    fn open_journal(&mut self, cx: &mut Context) {
        let Some((summary, start)) = self.start.take() else { return };
        let opened = cx.profile.store.begin_run(&summary, &start.to_bytes_with(&mut self.packed), host::random_seed());
        let early = std::mem::replace(&mut self.journal, opened);
        self.journal.take_up(early);
    }

    /// Says whether the whole run is stored.
    pub fn flush(&mut self, cx: &mut Context) -> bool {
        self.open_journal(cx);
        self.journal.flush(&mut cx.profile.store)
    }

    /// Ends the run and stores what it earned, once. Gives the score of a campaign, placed or not.
    pub fn file(&mut self, cx: &mut Context) -> Option<Score> {
        let score = self.ledger.take()?.close(&self.mission, &self.shown, &mut self.packed, cx);
        self.start = None;
        self.journal.delete(&mut cx.profile.store);
        score
    }

    /// Leaves the run to be carried on, or files it if there is nothing to carry on or nowhere to keep it.
    pub fn set_aside(&mut self, cx: &mut Context) {
        let is_a_trial = self.mission.kind == MissionKind::Custom && !self.sim().present_level().is_stage;
        let is_over = matches!(self.sim().status(), Status::Finished | Status::Faulted);
        if is_a_trial || is_over || self.sim().tick() < SHORTEST_RUN || !self.flush(cx) {
            self.file(cx);
        }
    }
}
