//! All script instances of a game, and which node has which.

use crate::batch::Batch;
use crate::calls::capture::Recorder;
use crate::depth::Depth;
use crate::passes::Task;
use crate::pause::Pause;
use crate::preloads::Preloads;
use crate::reports::Reports;
use crate::scenes::Scenes;
use crate::signals::Signals;
use crate::timers::Timers;
use crate::{Lane, Library, Panic, Pass, SceneSource, ScriptType};
use perro_ids::{NodeID, ScriptMemberID};
use perro_variant::Variant;
use rustc_hash::FxHashMap;
use std::any::TypeId;
use std::cell::RefCell;
use std::rc::Rc;

/// How scripts are run.
pub struct Options {
    /// Whether hooks may run in the own lane. Results are the same either way.
    pub own_lane: bool,
    /// Whether to report, once each, names that miss and values of the wrong kind.
    pub report_misses: bool,
    /// Whether to keep what [`Game::reload_scene`](crate::Game::reload_scene) needs.
    pub tracks_scenes: bool,
    /// Shows one message to the user.
    pub report: Box<dyn FnMut(&str)>,
}

/// A row of a batch. It stays valid, perhaps as a tombstone, until the next update pass begins.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Instance {
    pub(crate) batch: u32,
    pub(crate) row: u32,
}

/// The script of one node slot.
#[derive(Clone, Copy)]
struct Seat {
    /// See [`key`].
    key: u64,
    instance: Instance,
}

const NO_BATCH: u32 = u32::MAX;

/// A node's ID and the batch that runs on it, in one word, so that a call checks both at once.
/// An instance that has stopped has [`NO_BATCH`] here.
#[inline(always)]
fn key(id: NodeID, batch: u32) -> u64 {
    id.0 ^ u64::from(batch)
}

impl Seat {
    fn vacant(slot: usize) -> Self {
        Self {
            key: key(NodeID::new(slot as u32), NO_BATCH),
            instance: Instance {
                batch: NO_BATCH,
                row: 0,
            },
        }
    }

    #[inline(always)]
    fn generation(&self) -> u32 {
        NodeID(self.key).generation()
    }
}

/// The script side of a game. Every call that can run a script is on [`Game`](crate::Game).
pub struct Scripts {
    pub(crate) batches: Box<[Batch]>,
    /// By node slot. The seats that are taken and the rows that have a state correspond one to one,
    /// so no two rows are for the same slot.
    seats: Vec<Seat>,
    pub(crate) by_path: FxHashMap<&'static str, u32>,
    /// The batches, in the order in which each first got an instance.
    pub(crate) used: Vec<u32>,
    /// By [`Pass`], those of `used` that have its hook.
    pub(crate) order: [Vec<u32>; 2],
    /// Whether a batch has rows that wait or tombstones.
    pub(crate) untidy: bool,
    /// The nodes that await `on_all_init`.
    pub(crate) fresh: Vec<NodeID>,
    pub(crate) signals: Signals,
    pub(crate) timers: Timers,
    pub(crate) tweens: crate::tweens::Tweens,
    pub(crate) awaiting: crate::tasks::Tasks,
    pub(crate) scenes: Scenes,
    pub(crate) depth: Depth,
    pub(crate) reports: Reports,
    pub(crate) tasks: Vec<Task>,
    /// Empty lists, kept for their capacity. Calls nest, so each takes its own.
    spare_lists: Vec<Vec<NodeID>>,
    /// Set once a script has asked the game to end.
    pub exit_code: Option<u8>,
    /// The game's command line.
    pub args: Vec<String>,
    /// What passes between scripts and the user interface.
    pub focus: crate::window::Focus,
    /// `None` in a headless game.
    pub window: Option<crate::WindowLink>,
    /// `None` in a headless game.
    pub recorder: Option<Rc<RefCell<dyn Recorder>>>,
    pub(crate) pause: Pause,
    pub(crate) preloads: Preloads,
    /// The entries of `create_nodes!` whose `on_init` is running: their parents do not list them yet.
    pub(crate) unlisted: Vec<NodeID>,
}

fn types_of(library: &Library, own_lane: bool) -> Vec<ScriptType> {
    let mut scripts: Vec<_> = library
        .all()
        .flat_map(|it| it.scripts)
        .map(|make| make())
        .collect();
    let lanes = scripts.iter_mut().flat_map(|script| &mut script.lanes);
    for lane in lanes.filter(|lane| **lane == Lane::Own && !own_lane) {
        *lane = Lane::World;
    }
    scripts
}

impl Scripts {
    /// Prepares an empty batch for each script of `library`.
    pub fn new(library: &Library, scenes: Box<dyn SceneSource>, options: Options) -> Self {
        let scripts = types_of(library, options.own_lane);
        Self {
            by_path: scripts.iter().map(|script| script.path).zip(0..).collect(),
            batches: scripts.into_iter().map(Batch::new).collect(),
            seats: Vec::new(),
            used: Vec::new(),
            order: Default::default(),
            untidy: false,
            fresh: Vec::new(),
            signals: Signals::default(),
            timers: Timers::default(),
            tweens: Default::default(),
            awaiting: Default::default(),
            scenes: Scenes::new(scenes, options.tracks_scenes),
            depth: Depth::default(),
            reports: Reports::new(library.names(), options),
            tasks: Vec::new(),
            spare_lists: Vec::new(),
            exit_code: None,
            args: Vec::new(),
            focus: Default::default(),
            window: None,
            recorder: None,
            pause: Pause::default(),
            preloads: Preloads::default(),
            unlisted: Vec::new(),
        }
    }

    /// The batch of the script with this path.
    pub(crate) fn batch_at(&self, path: &str) -> Option<u32> {
        let dlcs = self
            .by_path
            .keys()
            .filter_map(|it| perro_source::dlc_of(it));
        self.by_path
            .get(&*perro_source::respell(path, dlcs))
            .copied()
    }

    pub(crate) fn types_of(&self, library: &Library) -> Vec<ScriptType> {
        types_of(library, self.reports.options.own_lane)
    }

    /// Goes on with `batches`, of `library`. `places` tells where each old batch is among them.
    pub(crate) fn replace_batches(
        &mut self,
        batches: Vec<Batch>,
        places: &[Option<usize>],
        library: &Library,
    ) {
        self.by_path = batches.iter().map(|it| it.script.path).zip(0..).collect();
        self.used = Vec::from_iter(
            self.used
                .iter()
                .filter_map(|&old| Some(places[old as usize]? as u32)),
        );
        self.order = Pass::ALL.map(|pass| {
            let has_hook = |it: &u32| batches[*it as usize].lane(pass) != Lane::Absent;
            self.used.iter().copied().filter(has_hook).collect()
        });
        self.seats = (0..self.seats.len()).map(Seat::vacant).collect();
        for (batch, rows) in (0..).zip(&batches) {
            for (row, &id) in (0..).zip(rows.ids()).filter(|it| !it.1.is_nil()) {
                let (key, instance) = (key(id, batch), Instance { batch, row });
                self.seats[id.index() as usize] = Seat { key, instance };
            }
        }
        (self.batches, self.untidy) = (batches.into(), true);
        self.reports.start_over(library.names());
    }

    /// Whether a script has asked the game to quit.
    pub fn is_closing(&self) -> bool {
        self.exit_code.is_some()
    }

    /// Whether an error was reported, such as a script's panic. The game's exit code should say so.
    pub fn has_failed(&self) -> bool {
        self.reports.failed
    }

    /// The path of each script, and what works out its digest.
    pub fn digests(&self) -> impl Iterator<Item = (&'static str, crate::StateDigest<'_>)> {
        self.batches.iter().map(|batch| {
            let is_plain = |pass| matches!(batch.lane(pass), Lane::Own | Lane::Shared { .. });
            let digest = match [Pass::Update, Pass::FixedUpdate].into_iter().any(is_plain) {
                true => Err(batch),
                false => Ok(batch.digest()),
            };
            (batch.script.path, crate::StateDigest(digest))
        })
    }

    /// The lane in which the script at `path` runs its hook for `pass`.
    #[cfg(test)]
    pub(crate) fn lane(&self, path: &str, pass: Pass) -> Option<Lane> {
        Some(self.batches[self.batch_at(path)? as usize].lane(pass))
    }

    /// The state of the script on `id`, if it is a `T`.
    #[inline]
    pub(crate) fn state<T: 'static>(&self, id: NodeID) -> Option<&T> {
        // SAFETY: a live `T`. Writing to it needs `&mut self`, or happens in a parallel pass whose
        // lanes do not come here for the running batch.
        self.state_address(id).map(|state| unsafe { &*state })
    }

    #[inline]
    pub(crate) fn state_mut<T: 'static>(&mut self, id: NodeID) -> Option<&mut T> {
        // SAFETY: a live `T`, unique by `&mut self`.
        self.state_address(id).map(|state| unsafe { &mut *state })
    }

    #[inline(always)]
    fn state_address<T: 'static>(&self, id: NodeID) -> Option<*mut T> {
        let instance = self.instance_of::<T>(id)?;
        let states = self.batch(instance).states().cast::<T>();
        Some(states.wrapping_add(instance.row as usize))
    }

    #[inline(always)]
    pub(crate) fn instance(&self, id: NodeID) -> Option<Instance> {
        let seat = self.seats.get(id.index() as usize)?;
        let taken = (seat.instance.batch as usize) < self.batches.len();
        (taken && seat.generation() == id.generation()).then_some(seat.instance)
    }

    /// The instance on `id`, if its state is a `T`.
    #[inline(always)]
    pub(crate) fn instance_of<T: 'static>(&self, id: NodeID) -> Option<Instance> {
        self.instance(id)
            .filter(|&instance| self.batch(instance).script.state_type == TypeId::of::<T>())
    }

    /// The instance on `id`, unless it has stopped.
    #[inline(always)]
    pub(crate) fn running(&self, id: NodeID) -> Option<Instance> {
        let instance = self.instance(id)?;
        self.running_row(id, instance.batch).map(|_| instance)
    }

    /// The row of the instance on `id`, if that is of `batch` and has not stopped.
    #[inline(always)]
    pub(crate) fn running_row(&self, id: NodeID, batch: u32) -> Option<u32> {
        let seat = self.seats.get(id.index() as usize)?;
        (seat.key == key(id, batch)).then_some(seat.instance.row)
    }

    /// Keeps all code of an instance from running again. It may be a tombstone.
    pub(crate) fn stop(&mut self, instance: Instance) {
        let batch = &mut self.batches[instance.batch as usize];
        batch.stop(instance.row);
        let id = batch.ids()[instance.row as usize];
        if !id.is_nil() {
            self.seats[id.index() as usize].key = key(id, NO_BATCH);
        }
    }

    #[inline(always)]
    pub(crate) fn batch(&self, instance: Instance) -> &Batch {
        &self.batches[instance.batch as usize]
    }

    pub(crate) fn batch_mut(&mut self, instance: Instance) -> &mut Batch {
        &mut self.batches[instance.batch as usize]
    }

    /// A variable of an instance that [`instance`](Self::instance) has just given.
    pub(crate) fn var(
        &self,
        instance: Instance,
        member: ScriptMemberID,
    ) -> Result<Option<Variant>, Panic> {
        let batch = self.batch(instance);
        // SAFETY: a seated instance has a state; see `state` for who else may use it.
        unsafe { batch.script.code.get_var(batch.state(instance.row), member) }
    }

    /// Gives `id` a new instance with default state, in place of whatever its slot had.
    pub(crate) fn seat(&mut self, id: NodeID, batch: u32) -> Result<Instance, Panic> {
        let slot = id.index() as usize;
        self.seats
            .extend((self.seats.len()..=slot).map(Seat::vacant));
        self.unseat(NodeID::from_parts(
            id.index(),
            self.seats[slot].generation(),
        ))?;
        let rows = &mut self.batches[batch as usize];
        let row = rows.add(id)?;
        if !std::mem::replace(&mut rows.used, true) {
            self.used.push(batch);
            for pass in Pass::ALL {
                if rows.lane(pass) != Lane::Absent {
                    self.order[pass as usize].push(batch);
                }
            }
        }
        let (key, instance) = (key(id, batch), Instance { batch, row });
        self.seats[slot] = Seat { key, instance };
        self.untidy = true;
        Ok(instance)
    }

    /// Drops the instance on `id`, if there is one.
    pub(crate) fn unseat(&mut self, id: NodeID) -> Result<(), Panic> {
        let Some(instance) = self.instance(id) else {
            return Ok(());
        };
        let slot = id.index() as usize;
        self.seats[slot] = Seat::vacant(slot);
        self.awaiting.end_those_of(id);
        self.untidy = true;
        self.batch_mut(instance).remove(instance.row)
    }

    /// A number above the slot of every instance.
    pub(crate) fn slot_count(&self) -> usize {
        self.seats.len()
    }

    /// Readies every batch for a pass. No script may be running.
    pub(crate) fn tidy(&mut self) {
        if std::mem::take(&mut self.untidy) {
            for &batch in &self.used {
                let moved = |id: NodeID, row| self.seats[id.index() as usize].instance.row = row;
                self.batches[batch as usize].tidy(&self.pause, moved);
            }
        }
    }

    pub(crate) fn set_enabled(&mut self, id: NodeID, pass: Pass, enabled: bool) -> bool {
        self.untidy = true;
        let instance = self.instance(id);
        instance.is_some_and(|at| self.batch_mut(at).set_enabled(at.row, pass, enabled))
    }

    pub(crate) fn take_list(&mut self) -> Vec<NodeID> {
        self.spare_lists.pop().unwrap_or_default()
    }

    pub(crate) fn give_back(&mut self, mut list: Vec<NodeID>) {
        list.clear();
        self.spare_lists.push(list);
    }
}
