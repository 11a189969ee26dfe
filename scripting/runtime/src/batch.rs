//! All instances of one script, in dense rows.
//!
//! Rows keep their numbers from one [`Batch::tidy`] to the next: a removal leaves a tombstone, and
//! an instance that is new or enabled waits. So a pass can loop by index whatever its hooks do.

use crate::code::{Chunk, Storage};
use crate::pause::Pause;
use crate::{Lane, Panic, Pass, ScriptType};
use perro_ids::NodeID;
use perro_input::Input;
use perro_jobs::Pacer;
use perro_jobs::spans::{self, Site, Span};
use std::ops::Range;

/// Where an instance is in its life.
#[derive(Clone, Copy, Default)]
pub(crate) struct Status {
    /// By [`Pass`].
    disabled: [bool; 2],
    /// Its `on_all_init` is due in the round that is running.
    pub(crate) fresh: bool,
    /// Its `on_removal` has begun.
    pub(crate) leaving: bool,
    /// It panicked, so none of its code runs again.
    stopped: bool,
}

pub(crate) struct Batch {
    pub(crate) script: ScriptType,
    /// Each row's node, or nil for a tombstone. Exactly the other rows have a state.
    ids: Vec<NodeID>,
    pub(crate) status: Vec<Status>,
    /// For each pass that the script has a hook for, `ids` with nil for the rows that sit it out.
    due: [Vec<NodeID>; 2],
    /// By [`Pass`], whether the slots of `due` are consecutive; `None` since that last changed.
    consecutive: [Option<bool>; 2],
    storage: Box<dyn Storage>,
    /// What `storage` last said.
    states: *mut u8,
    /// Rows that may become due or cease to be, and tombstones, since the last tidying.
    waking: Vec<u32>,
    dead: Vec<u32>,
    /// Whether an instance was ever attached.
    pub(crate) used: bool,
    pub(crate) panics: u32,
    /// By [`Pass`]: for the hook, and for committing its edits.
    pub(crate) pacers: [[Pacer; 2]; 2],
}

impl Batch {
    pub(crate) fn new(script: ScriptType) -> Self {
        let mut storage = script.code.storage();
        Self {
            script,
            ids: Vec::new(),
            status: Vec::new(),
            due: Default::default(),
            consecutive: [None; 2],
            states: storage.resize(0),
            storage,
            waking: Vec::new(),
            dead: Vec::new(),
            used: false,
            panics: 0,
            pacers: Default::default(),
        }
    }

    pub(crate) fn lane(&self, pass: Pass) -> Lane {
        self.script.lanes[pass as usize]
    }

    pub(crate) fn ids(&self) -> &[NodeID] {
        &self.ids
    }

    #[inline(always)]
    pub(crate) fn due(&self, pass: Pass) -> &[NodeID] {
        &self.due[pass as usize]
    }

    #[inline(always)]
    pub(crate) fn states(&self) -> *mut u8 {
        self.states
    }

    #[inline(always)]
    pub(crate) fn state(&self, row: u32) -> *mut u8 {
        self.states
            .wrapping_add(row as usize * self.script.state_size)
    }

    /// Finds out whether the rows that are due have consecutive slots, as those of a crowd that was
    /// made in one go do. It looks no further than the first gap.
    pub(crate) fn survey(&mut self, pass: Pass) {
        let follows = |pair: &[NodeID]| pair[1].index().checked_sub(1) == Some(pair[0].index());
        let due = &self.due[pass as usize];
        self.consecutive[pass as usize].get_or_insert_with(|| due.windows(2).all(follows));
    }

    pub(crate) fn chunk<'a>(
        &'a self,
        pass: Pass,
        rows: Range<usize>,
        input: &'a Input,
    ) -> Chunk<'a> {
        Chunk {
            pass,
            input,
            consecutive: self.consecutive[pass as usize] == Some(true),
            of: self.due(pass).len(),
            states: self.state(rows.start as u32),
            due: &self.due(pass)[rows],
        }
    }

    /// Times the hook of all of `rows` as one.
    pub(crate) fn span(&self, pass: Pass, rows: Range<usize>) -> Span {
        spans::enter_batch(|| {
            let site = Site {
                name: pass.hook_name(),
                category: "script.lifecycle",
                source: self.script.path,
                line: self.script.lines[pass as usize],
                lane: match self.lane(pass) {
                    Lane::Own => "own",
                    Lane::Shared { .. } => "shared",
                    Lane::World | Lane::Absent => "world",
                },
            };
            let due = &self.due(pass)[rows];
            // Of consecutive slots, only the first can be nil.
            let unsure = match self.consecutive[pass as usize] {
                Some(true) => &due[..due.len().min(1)],
                _ => due,
            };
            let count = due.len() - unsure.iter().filter(|id| id.is_nil()).count();
            (site, count)
        })
    }

    /// Adds an instance with default state, and returns its row.
    pub(crate) fn add(&mut self, id: NodeID) -> Result<u32, Panic> {
        let row = self.ids.len() as u32;
        self.states = self.storage.resize(row as usize + 1);
        // SAFETY: the storage now has room at `row`, and no state there yet.
        unsafe { self.script.code.init(self.state(row)) }?;
        self.ids.push(id);
        self.status.push(Status::default());
        for pass in Pass::ALL {
            if self.lane(pass) != Lane::Absent {
                self.due[pass as usize].push(NodeID::nil());
            }
        }
        self.consecutive = [None; 2];
        self.waking.push(row);
        Ok(row)
    }

    /// The address of room for so many states, in a batch that has no instance.
    pub(crate) fn room_for(&mut self, rows: usize) -> *mut u8 {
        assert!(self.ids.is_empty());
        self.states = self.storage.resize(rows);
        self.states
    }

    /// Gives this empty batch the rows of `old`, which is left empty. An instance that had stopped runs
    /// again. `carry` gets each state with the room for its successor, and may refuse it.
    ///
    /// # Safety
    /// When `carry` returns true, it must have put a state of this script there.
    pub(crate) unsafe fn take_over(
        &mut self,
        old: &mut Self,
        mut carry: impl FnMut(*mut u8, *mut u8) -> bool,
    ) {
        self.room_for(old.ids.len());
        let mut ids = std::mem::take(&mut old.ids);
        for (row, id) in (0..).zip(&mut ids) {
            if id.is_nil() || !carry(old.state(row), self.state(row)) {
                *id = NodeID::nil();
                self.dead.push(row);
            }
        }
        self.status = Vec::from_iter(old.status.iter().map(|&it| Status {
            stopped: false,
            ..it
        }));
        self.due = Pass::ALL.map(|pass| {
            vec![
                NodeID::nil();
                if self.lane(pass) == Lane::Absent {
                    0
                } else {
                    ids.len()
                }
            ]
        });
        (self.ids, self.used) = (ids, old.used);
        self.review_all();
    }

    /// Drops a row's state, and leaves a tombstone.
    pub(crate) fn remove(&mut self, row: u32) -> Result<(), Panic> {
        if std::mem::take(&mut self.ids[row as usize]).is_nil() {
            return Ok(());
        }
        self.stop(row);
        self.dead.push(row);
        // SAFETY: the row had a state, and as a tombstone is never taken to have one again.
        unsafe { self.script.code.drop_state(self.state(row)) }
    }

    pub(crate) fn stop(&mut self, row: u32) {
        self.status[row as usize].stopped = true;
        self.consecutive = [None; 2];
        for due in &mut self.due {
            if let Some(id) = due.get_mut(row as usize) {
                *id = NodeID::nil();
            }
        }
    }

    /// Returns whether the setting changed; never, for a script without that hook.
    pub(crate) fn set_enabled(&mut self, row: u32, pass: Pass, enabled: bool) -> bool {
        let Some(due) = self.due[pass as usize].get_mut(row as usize) else {
            return false;
        };
        let disabled = &mut self.status[row as usize].disabled[pass as usize];
        if *disabled != enabled {
            return false;
        }
        *disabled = !enabled;
        self.consecutive = [None; 2];
        if enabled {
            self.waking.push(row);
        } else {
            *due = NodeID::nil();
        }
        true
    }

    /// Has the next tidying decide anew whether a row is due.
    pub(crate) fn review(&mut self, row: u32) {
        self.waking.push(row);
    }

    pub(crate) fn review_all(&mut self) {
        self.waking.clear();
        self.waking.extend(0..self.ids.len() as u32);
    }

    /// Decides which of the waiting rows are due, and fills each tombstone with the last row. `moved`
    /// hears of each instance that changes its row.
    pub(crate) fn tidy(&mut self, pause: &Pause, mut moved: impl FnMut(NodeID, u32)) {
        if self.waking.is_empty() && self.dead.is_empty() {
            return;
        }
        self.consecutive = [None; 2];
        for row in self.waking.drain(..).map(|row| row as usize) {
            let (id, status) = (self.ids[row], self.status[row]);
            let runs = !(status.stopped || pause.holds(id));
            for (due, disabled) in self.due.iter_mut().zip(status.disabled) {
                if let Some(due) = due.get_mut(row) {
                    *due = if runs && !disabled { id } else { NodeID::nil() };
                }
            }
        }
        // From the back, so that the last row is never another tombstone.
        self.dead.sort_unstable();
        while let Some(row) = self.dead.pop() {
            self.ids.swap_remove(row as usize);
            self.status.swap_remove(row as usize);
            for due in self.due.iter_mut().filter(|due| !due.is_empty()) {
                due.swap_remove(row as usize);
            }
            if let Some(&id) = self.ids.get(row as usize) {
                let (from, to) = (self.state(self.ids.len() as u32), self.state(row));
                // SAFETY: two different rows of the storage. The state moves into a tombstone, and
                // its old row no longer counts.
                unsafe { from.copy_to_nonoverlapping(to, self.script.state_size) };
                moved(id, row);
            }
        }
        self.states = self.storage.resize(self.ids.len());
    }
}

impl Drop for Batch {
    fn drop(&mut self) {
        for row in 0..self.ids.len() {
            // Nobody is left to hear of a panic in a state's `Drop`.
            let _ = self.remove(row as u32);
        }
    }
}

/// A hash of a script's nodes and their `pub` fields, or the plain states that it is yet to be taken from.
pub struct StateDigest<'a>(pub(crate) Result<u64, &'a Batch>);

// SAFETY: a batch is kept only if it has a parallel lane, whose states any thread may read, and it is only read.
unsafe impl Sync for StateDigest<'_> {}

impl StateDigest<'_> {
    /// The hash; 0 if the script has no instance.
    pub fn get(&self) -> u64 {
        self.0.unwrap_or_else(Batch::digest)
    }
}

impl Batch {
    pub(crate) fn digest(&self) -> u64 {
        // SAFETY: exactly those rows have a state, and no script runs beside `&self`.
        let digest = unsafe { self.script.code.digest(self.ids(), self.states()) };
        // A conversion to `Variant` that is written by hand may panic.
        digest.unwrap_or(u64::MAX)
    }
}
