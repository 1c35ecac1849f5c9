//! The state of running scripts, as plain data: a tree of threads for each owner, and frames of named values.

use crate::content::limits;
use crate::math::Random;
use crate::sim::senses::Mirror;
use crate::sim::things::Handle;

pub type ThreadId = u32;
/// The end of a list of threads.
pub const NONE: ThreadId = u32::MAX;
/// The wake time of a thread that only a signal can wake.
pub const LISTENING: u32 = u32::MAX - 1;

pub const RESERVED: usize = crate::sim::bullets::RESERVED_EXTRAS;
/// Frames come in sizes that are powers of two, up to the limit on names.
const SIZES: usize = limits::NAMES.ilog2() as usize + 1;

/// One owner's script.
#[derive(Clone, Copy, Debug, Default)]
pub struct Script {
    pub root: ThreadId,
    /// The earliest wake time of its threads.
    pub wake: u32,
    pub random: Random,
    pub shooter: Option<Handle>,
}

/// A run of cells. The default is the empty frame.
#[derive(Clone, Copy, Debug, Default)]
pub struct Frame {
    start: u32,
    size: u16,
}

#[derive(Clone, Copy, Debug)]
pub struct Thread {
    pub op: u32,
    pub wake: u32,
    /// Millionths of a tick, left over from waits.
    pub carry: u32,
    pub frame: Frame,
    /// The threads of a `Parallel` borrow their parent's frame.
    pub owns_frame: bool,
    pub mirror: Mirror,
    /// The first of those that it is waiting for.
    pub child: ThreadId,
    pub sibling: ThreadId,
}

impl Thread {
    pub fn new(op: u32, frame: Frame, mirror: Mirror) -> Self {
        Self { op, wake: 0, carry: 0, frame, owns_frame: true, mirror, child: NONE, sibling: NONE }
    }
}

pub struct Threads {
    most: usize,
    threads: Vec<Thread>,
    /// Free threads are linked by `sibling`, and free frames by their first cell.
    free_thread: ThreadId,
    free_frames: [u32; SIZES],
    cells: Vec<f64>,
}

impl Threads {
    pub fn new(pool_capacity: usize) -> Self {
        let most = limits::THREADS + limits::THREADS_PER_SLOT * pool_capacity;
        Self { most, threads: Vec::new(), free_thread: NONE, free_frames: [NONE; SIZES], cells: Vec::new() }
    }

    pub fn reserve(&mut self) {
        self.threads.reserve(2 * RESERVED);
        self.cells.reserve(8 * RESERVED);
    }

    pub fn copy_from(&mut self, source: &Self) {
        (self.most, self.free_thread, self.free_frames) = (source.most, source.free_thread, source.free_frames);
        self.threads.clone_from(&source.threads);
        self.cells.clone_from(&source.cells);
    }

    pub fn footprint(&self) -> usize {
        size_of_val(&*self.threads) + size_of_val(&*self.cells)
    }

    /// `None` at the limit.
    pub fn start(&mut self, thread: Thread) -> Option<ThreadId> {
        let id = self.free_thread;
        if id != NONE {
            self.free_thread = std::mem::replace(&mut self[id], thread).sibling;
            return Some(id);
        }
        (self.threads.len() < self.most).then(|| {
            self.threads.push(thread);
            self.threads.len() as ThreadId - 1
        })
    }

    /// Ends a thread and all that it is waiting for.
    pub fn end(&mut self, id: ThreadId) {
        self.end_children(id);
        if self[id].owns_frame {
            self.free_frame(self[id].frame);
        }
        self[id].sibling = std::mem::replace(&mut self.free_thread, id);
    }

    pub fn end_children(&mut self, id: ThreadId) {
        let mut child = std::mem::replace(&mut self[id].child, NONE);
        while child != NONE {
            let next = self[child].sibling;
            self.end(child);
            child = next;
        }
    }

    /// A wake time, put off. One that waits for a signal still does.
    pub fn delayed(wake: u32, ticks: u32) -> u32 {
        if wake == LISTENING { wake } else { wake.saturating_add(ticks).min(LISTENING - 1) }
    }

    /// Puts off a thread, and all that it is waiting for.
    pub fn delay(&mut self, id: ThreadId, ticks: u32) {
        self[id].wake = Self::delayed(self[id].wake, ticks);
        let mut child = self[id].child;
        while child != NONE {
            self.delay(child, ticks);
            child = self[child].sibling;
        }
    }

    /// Has each thread under `id` that listens at an op which `hears` go on at the tick `wake`. Says whether any did.
    pub fn wake_listeners(&mut self, id: ThreadId, wake: u32, hears: &impl Fn(u32) -> bool) -> bool {
        let Thread { op, mut child, .. } = self[id];
        let mut has_heard = child == NONE && self[id].wake == LISTENING && hears(op);
        self[id].op += u32::from(has_heard);
        while child != NONE {
            has_heard |= self.wake_listeners(child, wake, hears);
            child = self[child].sibling;
        }
        self[id].wake = self[id].wake.min(if has_heard { wake } else { u32::MAX });
        has_heard
    }

    /// `None` at the limit. Its cells hold leftovers: the compiler sees that each is set before it is read.
    pub fn new_frame(&mut self, size: u16) -> Option<Frame> {
        if size == 0 {
            return Some(Frame::default());
        }
        let size = size.next_power_of_two();
        let free = &mut self.free_frames[size.ilog2() as usize];
        if *free != NONE {
            let next = self.cells[*free as usize] as u32;
            return Some(Frame { start: std::mem::replace(free, next), size });
        }
        let start = self.cells.len();
        (start < self.most * limits::VALUES_PER_THREAD).then(|| {
            self.cells.resize(start + usize::from(size), 0.0);
            Frame { start: start as u32, size }
        })
    }

    pub fn free_frame(&mut self, frame: Frame) {
        if let Some(size) = frame.size.checked_ilog2() {
            self.cells[frame.start as usize] =
                std::mem::replace(&mut self.free_frames[size as usize], frame.start).into();
        }
    }

    #[inline]
    pub fn values(&self, frame: Frame) -> &[f64] {
        &self.cells[frame.start as usize..][..frame.size.into()]
    }

    #[inline]
    pub fn value(&mut self, frame: Frame, slot: u16) -> &mut f64 {
        &mut self.cells[frame.start as usize + usize::from(slot)]
    }
}

impl std::ops::Index<ThreadId> for Threads {
    type Output = Thread;
    fn index(&self, id: ThreadId) -> &Thread {
        &self.threads[id as usize]
    }
}

impl std::ops::IndexMut<ThreadId> for Threads {
    fn index_mut(&mut self, id: ThreadId) -> &mut Thread {
        &mut self.threads[id as usize]
    }
}
