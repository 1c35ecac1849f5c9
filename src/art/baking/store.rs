//! The looks that are baked, or are being. It follows the content: a look is baked again only when its entry or its
//! files have changed, and what is neither shown nor soon to be gives up its memory.

use super::order::{Baked, Order, Subject};
use super::slices::{self, Job};
use super::studio::Studio;
use crate::art::Atlas;
use crate::content::Content;
use crate::content::media::{Asset, FilesRead, Usage};

/// What may be kept of the looks that are not in use, in case they come back.
const IDLE_PIXELS: usize = 2 << 20;
const IDLE_LOOKS: usize = 64;

#[derive(Default)]
pub struct Store {
    pub bakes_vistas: bool,
    entries: Vec<Entry>,
    /// Whether this frame has had to wait for a look.
    pub has_waited: bool,
    /// Counts calls of `tidy`.
    frame: u64,
}

struct Entry {
    order: Order,
    /// What it was last asked for as, which spares comparing its files each frame.
    asked_as: Option<(Content, usize)>,
    state: State,
    last_shown: u64,
    /// Whether it is soon to be shown.
    is_expected: bool,
}

enum State {
    Baking(Job<(Option<Baked>, Studio)>),
    Ready {
        /// `None` if not even its stand-in could be baked.
        baked: Option<Baked>,
        files: FilesRead,
        pages: Vec<usize>,
        pixels: usize,
        since: u64,
    },
    /// Its files have changed. It goes at the end of the frame, which may have drawn it.
    Stale(Vec<usize>),
}

async fn bake(order: Order, mut studio: Studio) -> (Option<Baked>, Studio) {
    let mut baked = order.bake(&mut studio).await;
    if baked.is_err() {
        (studio.pages, studio.work) = (Vec::new(), 0);
        baked = order.stand_in().bake(&mut studio).await;
    }
    (baked.ok(), studio)
}

impl Store {
    /// The place of a look's entry, which it makes if there is none.
    fn find(&mut self, content: &Content, usage: Usage, asset: &Asset, density: f32) -> usize {
        let is_it = |entry: &Entry| {
            (entry.order.usage, entry.order.density) == (usage, density)
                && match (asset, &entry.order.subject, &entry.asked_as) {
                    (Asset::BuiltIn(name), Subject::BuiltIn(known), _) => name == known,
                    (Asset::Own(look), _, Some((last, known))) => look == known && last.is(content),
                    _ => false,
                }
        };
        if let Some(place) = self.entries.iter().position(is_it) {
            return place;
        }
        let order = Order::new(content, usage, asset, density);
        let asked_as = if let Asset::Own(look) = *asset { Some((content.clone(), look)) } else { None };
        let frame = self.frame;
        for (place, entry) in self.entries.iter_mut().enumerate().filter(|(_, entry)| entry.order == order) {
            match &mut entry.state {
                State::Ready { files, .. } if files.hold_in(content.tree()) => {
                    entry.asked_as = asked_as;
                    return place;
                }
                // Two contents that are shown side by side may each have a file of this name.
                State::Ready { pages, .. } if entry.last_shown < frame => {
                    (entry.state, entry.asked_as) = (State::Stale(std::mem::take(pages)), None);
                }
                _ => {}
            }
        }
        let mut studio = Studio::new(content.tree());
        studio.bakes_vistas = self.bakes_vistas;
        let state = State::Baking(Box::pin(bake(order.clone(), studio)));
        self.entries.push(Entry { order, asked_as, state, last_shown: 0, is_expected: false });
        self.entries.len() - 1
    }

    /// A look to show now, and the frames since it was baked. Unless it `waits` for one that is not ready, it gives none.
    pub fn show(
        &mut self,
        atlas: &mut Atlas,
        content: &Content,
        look: (Usage, &Asset, f32),
        waits: bool,
    ) -> Option<(Baked, u64)> {
        let place = self.find(content, look.0, look.1, look.2);
        let entry = &mut self.entries[place];
        entry.last_shown = self.frame;
        self.has_waited |= waits && matches!(entry.state, State::Baking(_));
        while waits && entry.advance(atlas, 0) {}
        match &entry.state {
            State::Ready { baked, since, .. } => {
                Some((baked.clone()?, if *since == 0 { u64::MAX } else { self.frame - since }))
            }
            _ => None,
        }
    }

    /// Names all the looks that are soon to be shown, each with its density, the most urgent first.
    pub fn expect(&mut self, content: &Content, looks: impl Iterator<Item = (Usage, Asset, f32)>) {
        self.entries.iter_mut().for_each(|entry| entry.is_expected = false);
        for (usage, asset, density) in looks {
            let place = self.find(content, usage, &asset, density);
            self.entries[place].is_expected = true;
        }
    }

    /// Whether this frame went without something that is still being baked.
    pub fn is_behind(&self) -> bool {
        self.entries.iter().any(|entry| entry.last_shown == self.frame && matches!(entry.state, State::Baking(_)))
    }

    /// Bakes a slice of what is most urgent, and says whether there was any to do.
    pub fn work(&mut self, atlas: &mut Atlas) -> bool {
        let baking = self.entries.iter_mut().filter(|entry| matches!(entry.state, State::Baking(_)));
        let Some(entry) = baking.min_by_key(|entry| entry.last_shown != self.frame) else { return false };
        entry.advance(atlas, if entry.last_shown == self.frame { self.frame } else { 0 });
        true
    }

    /// Ends a frame, and frees what is not wanted.
    pub fn tidy(&mut self, atlas: &mut Atlas) {
        let frame = self.frame;
        let is_idle = |entry: &Entry| !entry.is_expected && entry.last_shown < frame;
        let pixels = |entry: &Entry| if let State::Ready { pixels, .. } = entry.state { pixels } else { 0 };
        let mut idle: Vec<_> =
            self.entries.iter().filter(|entry| is_idle(entry)).map(|entry| (entry.last_shown, pixels(entry))).collect();
        idle.sort_unstable_by(|a, b| b.cmp(a));
        let mut total = 0;
        let too_old = idle.iter().enumerate().find_map(|(count, &(shown, pixels))| {
            total += pixels;
            (total > IDLE_PIXELS || count == IDLE_LOOKS).then_some(shown)
        });
        self.entries.retain(|entry| {
            let (is_kept, pages) = match &entry.state {
                State::Baking(_) => (!is_idle(entry), &[][..]),
                State::Ready { pages, .. } => {
                    (!is_idle(entry) || too_old.is_none_or(|shown| entry.last_shown > shown), &pages[..])
                }
                State::Stale(pages) => (false, &pages[..]),
            };
            pages.iter().filter(|_| !is_kept).for_each(|&page| atlas.release(page));
            is_kept
        });
        (self.frame, self.has_waited) = (self.frame + 1, false);
    }
}

impl Entry {
    /// Does a slice of its baking, and says whether there is more. `since` is 0 unless a frame went without it.
    fn advance(&mut self, atlas: &mut Atlas, since: u64) -> bool {
        let State::Baking(job) = &mut self.state else { return false };
        let Some((mut baked, studio)) = slices::advance(job.as_mut()) else { return true };
        let pixels = studio.pages.iter().map(|page| page.pixels.len()).sum();
        let pages: Vec<_> = studio.pages.into_iter().map(|page| atlas.adopt(page)).collect();
        baked.iter_mut().flat_map(Baked::cells_mut).for_each(|cell| cell.page = pages[cell.page]);
        self.state = State::Ready { baked, files: studio.files, pages, pixels, since };
        false
    }
}
