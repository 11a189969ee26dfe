//! The update passes: batch after batch, each in its lane.
//!
//! A parallel batch is cut into tasks by its length alone, and what the tasks produce is merged in
//! their order, so the result does not depend on the number of threads.

use crate::batch::Batch;
use crate::commands::Commands;
use crate::lanes::{Frozen, View};
use crate::{Game, Lane, Panic, Pass};
use perro_ids::NodeID;
use perro_jobs::spans::{self, Site};
use perro_world::{Edits, Marks};
use std::mem::take;
use std::ops::Range;

/// About how many tasks the rows of a parallel run are cut into.
const TASKS: usize = 128;
/// The category of work that scripts cause, and that is done outside their hooks.
const DEFERRED: &str = "engine.deferred";

/// What one task leaves for the main thread.
#[derive(Default)]
pub(crate) struct Output {
    pub(crate) marks: Marks,
    pub(crate) edits: Edits,
    pub(crate) commands: Commands,
    pub(crate) panics: Vec<(NodeID, Panic)>,
}

/// Some rows of one batch. Tasks are reused from run to run, for the buffers in their output.
#[derive(Default)]
#[repr(align(128))]
pub(crate) struct Task {
    batch: usize,
    rows: Range<usize>,
    output: Output,
}

/// The batches, for the threads of one run.
struct Lent<'a>(&'a [Batch]);

// SAFETY: the threads read each batch's tables, which are plain, and touch only the states of their
// own task's rows. A batch is in a parallel lane only if its state is `Send`.
unsafe impl Sync for Lent<'_> {}

impl Lent<'_> {
    fn batch(&self, task: &Task) -> &Batch {
        &self.0[task.batch]
    }
}

impl Game<'_> {
    /// Runs one update hook of every enabled script.
    pub fn run_pass(&mut self, pass: Pass) {
        self.review_sub_views();
        self.scripts.tidy();
        // Batches that get their first instance during the pass have nothing due in it.
        let count = self.scripts.order[pass as usize].len();
        let mut at = 0;
        while at < count {
            let (order, batches) = (&self.scripts.order[pass as usize], &self.scripts.batches);
            let lane_of = |batch: &u32| batches[*batch as usize].lane(pass);
            let (batch, mut end) = (order[at], at + 1);
            match lane_of(&batch) {
                Lane::Own => {
                    end += order[end..count]
                        .iter()
                        .take_while(|b| lane_of(b) == Lane::Own)
                        .count();
                    self.run_own(pass, at..end);
                }
                Lane::Shared {
                    reads_world_transforms,
                } => self.run_shared(pass, at, reads_world_transforms),
                Lane::World | Lane::Absent => {
                    let rows = &batches[batch as usize];
                    let (code, due) = (rows.script.code, rows.due(pass).len());
                    let _span = (due > 0).then(|| rows.span(pass, 0..due));
                    // SAFETY: the code is that batch's own.
                    unsafe { code.run_world(self, batch, pass) };
                }
            }
            at = end;
        }
    }

    /// Runs neighbouring own-lane batches side by side.
    fn run_own(&mut self, pass: Pass, run: Range<usize>) {
        assert!(
            self.scripts.slot_count() <= self.nodes.slot_count(),
            "scripts stay with their nodes"
        );
        for &batch in &self.scripts.order[pass as usize][run.clone()] {
            self.scripts.batches[batch as usize].survey(pass);
        }
        let first = self.scripts.order[pass as usize][run.start] as usize;
        let mut all_tasks = take(&mut self.scripts.tasks);
        let (tasks, rows) = self.cut(pass, run, &mut all_tasks);
        // One span around all tasks is much cheaper than one for each.
        let ends = tasks
            .first()
            .zip(tasks.last())
            .map(|it| (it.0.batch, it.1.batch));
        let alone = ends
            .filter(|it| it.0 == it.1)
            .map(|it| self.scripts.batches[it.0].span(pass, 0..rows));
        let is_mixed = alone.is_none();
        let mut pacer = take(&mut self.scripts.batches[first].pacers[pass as usize][0]);

        let input = self.input;
        let (batches, nodes, time) = (Lent(&self.scripts.batches), self.nodes.rows(), self.time);
        pacer.for_each_mut(rows, tasks, |_, task| {
            let batch = batches.batch(task);
            let chunk = batch.chunk(pass, task.rows.clone(), input);
            let _span = is_mixed.then(|| batch.span(pass, task.rows.clone()));
            // SAFETY: tasks share no row, no two rows are for the same node slot, and by the assertion
            // each slot exists.
            unsafe {
                batch
                    .script
                    .code
                    .run_own(&chunk, nodes, time, &mut task.output)
            };
        });
        drop(alone);

        self.scripts.batches[first].pacers[pass as usize][0] = pacer;
        self.merge(pass, tasks);
        self.scripts.tasks = all_tasks;
    }

    fn run_shared(&mut self, pass: Pass, at: usize, reads_world_transforms: bool) {
        let batch = self.scripts.order[pass as usize][at];
        let mut all_tasks = take(&mut self.scripts.tasks);
        let (tasks, rows) = self.cut(pass, at..at + 1, &mut all_tasks);
        let mut pacers = take(&mut self.scripts.batches[batch as usize].pacers[pass as usize]);
        if rows > 0 {
            let _span = spans::enter(&Site::engine(DEFERRED, "settle the world"));
            self.physics.settle(self.nodes);
            if reads_world_transforms {
                self.nodes.settle();
            }
        }

        let (batches, input) = (Lent(&self.scripts.batches), self.input);
        let world = Frozen {
            view: View {
                nodes: self.nodes,
                physics: self.physics,
                timers: &self.scripts.timers,
                assets: self.assets,
            },
            time: self.time,
            scripts: self.scripts,
            batch,
        };
        let span = (rows > 0).then(|| self.scripts.batches[batch as usize].span(pass, 0..rows));
        pacers[0].for_each_mut(rows, tasks, |_, task| {
            let batch = batches.batch(task);
            let chunk = batch.chunk(pass, task.rows.clone(), input);
            // SAFETY: tasks share no row, and `Frozen` keeps readers from this batch's states.
            unsafe {
                batch
                    .script
                    .code
                    .run_shared(&chunk, &world, &mut task.output)
            };
        });
        drop(span);
        let _span = spans::enter(&Site::engine(DEFERRED, "commit edits and commands"));
        let nodes = self.nodes.rows();
        pacers[1].for_each_mut(rows, tasks, |_, Task { output, .. }| {
            // SAFETY: a task drafted the nodes of its rows, and no two rows are for the same slot.
            unsafe { output.edits.commit(nodes, &mut output.marks) };
        });

        self.scripts.batches[batch as usize].pacers[pass as usize] = pacers;
        self.merge(pass, tasks);
        for task in tasks {
            task.output.commands.apply(self);
        }
        self.scripts.tasks = all_tasks;
    }

    /// Cuts the batches at `run` in the pass's order into tasks. Returns those, and their row count.
    fn cut<'t>(
        &self,
        pass: Pass,
        run: Range<usize>,
        tasks: &'t mut Vec<Task>,
    ) -> (&'t mut [Task], usize) {
        let lengths = self.scripts.order[pass as usize][run].iter().map(|&batch| {
            let batch = batch as usize;
            (batch, self.scripts.batches[batch].due(pass).len())
        });
        let rows: usize = lengths.clone().map(|(_, length)| length).sum();
        let size = rows.div_ceil(TASKS).max(1);
        let mut count = 0;
        for (batch, length) in lengths {
            for start in (0..length).step_by(size) {
                if count == tasks.len() {
                    tasks.push(Task::default());
                }
                tasks[count].batch = batch;
                tasks[count].rows = start..length.min(start + size);
                count += 1;
            }
        }
        (&mut tasks[..count], rows)
    }

    fn merge(&mut self, pass: Pass, tasks: &mut [Task]) {
        for Task {
            batch,
            rows,
            output,
        } in tasks
        {
            let ids = &self.scripts.batches[*batch].due(pass)[rows.clone()];
            self.nodes.merge(&mut output.marks, ids);
            for (id, panic) in output.panics.drain(..) {
                if let Some(instance) = self.scripts.instance(id) {
                    self.stop(instance, id, pass.hook_name(), &panic);
                }
            }
        }
    }
}
