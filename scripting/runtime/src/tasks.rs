//! Tasks: `async` code of a script that goes on over frames. They resume once a frame, in the order in which they started.
//!
//! A task's own waits say when it is next due, so one that sleeps is not polled. One that waits for any
//! other future is polled in every frame: a waker would make the order depend on another thread.

mod handle;

pub use handle::Task;

use crate::depth::CALL;
use crate::lanes::Access;
use crate::tweens::ROUNDING;
use crate::{Game, Panic, guarded};
use handle::{Heard, Link};
use perro_ids::{NodeID, SignalID};
use perro_variant::Variant;
use rustc_hash::FxHashMap;
use std::pin::Pin;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::task::{Context, Wake, Waker};
use std::time::Duration;

/// Names a task that was started. The default names none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct TaskID(u64);

/// A task's code. It catches its own panics, since it may be of another library than its caller.
trait Work {
    /// Returns whether it has ended.
    fn poll(&mut self, waker: &Waker) -> Result<bool, Panic>;
}

struct Guarded<F>(Option<Pin<Box<F>>>);

impl<F: Future<Output = ()>> Work for Guarded<F> {
    fn poll(&mut self, waker: &Waker) -> Result<bool, Panic> {
        guarded(|| {
            self.0
                .as_mut()
                .is_none_or(|it| it.as_mut().poll(&mut Context::from_waker(waker)).is_ready())
        })
    }
}

impl<F> Drop for Guarded<F> {
    fn drop(&mut self) {
        // Nobody is left to hear of a panic in what an ended task held.
        let _ = guarded(|| self.0 = None);
    }
}

/// Notes that a future which is not ours has used the waker.
#[derive(Default)]
struct Woken(AtomicBool);

impl Wake for Woken {
    fn wake(self: Arc<Self>) {
        self.0.store(true, Relaxed);
    }
}

type Polled = (Box<dyn Work>, Rc<Link>, Arc<Woken>);

struct Slot {
    id: TaskID,
    node: NodeID,
    has_ended: bool,
    /// The frame that it started in, the seconds for which it has not been paused since, and when it is next polled.
    started: Duration,
    clock: f64,
    due: f64,
    /// `None` while it is being polled.
    work: Option<Polled>,
}

#[derive(Default)]
pub(crate) struct Tasks {
    /// By their IDs.
    slots: Vec<Slot>,
    count: u64,
    /// For each node that has lost its script since the last pass, the last task that was started before that.
    orphaned: FxHashMap<NodeID, u64>,
    signals: FxHashMap<SignalID, Rc<Heard>>,
    /// Set by the first start, so that a game with no task links none of their code.
    run: Option<fn(&mut Game<'_>)>,
}

impl Tasks {
    #[inline]
    pub(crate) fn hear(&mut self, signal: SignalID, args: &[Variant]) {
        if !self.signals.is_empty()
            && let Some(heard) = self.signals.remove(&signal)
        {
            heard.get_or_init(|| args.to_vec());
        }
    }

    #[inline]
    pub(crate) fn end_those_of(&mut self, node: NodeID) {
        if !self.slots.is_empty() {
            self.orphaned.insert(node, self.count);
        }
    }

    fn is_alive(&self, index: usize) -> bool {
        self.slots[index].is_alive(&self.orphaned)
    }
}

impl Slot {
    fn is_alive(&self, orphaned: &FxHashMap<NodeID, u64>) -> bool {
        !self.has_ended
            && orphaned
                .get(&self.node)
                .is_none_or(|&last| self.id.0 > last)
    }
}

impl Game<'_> {
    /// Resumes every task that is due, and started in an earlier frame.
    pub fn run_tasks(&mut self) {
        if let Some(run) = self.scripts.awaiting.run {
            run(self);
        }
    }

    /// Ends all but those whose script, by its batch, `stays`. Returns how many that were. No task may be running.
    pub(crate) fn end_tasks_unless(&mut self, stays: &[bool]) -> usize {
        let mut count = 0;
        for index in 0..self.scripts.awaiting.slots.len() {
            let instance = self
                .scripts
                .running(self.scripts.awaiting.slots[index].node);
            if !instance.is_some_and(|it| stays[it.batch as usize]) {
                count += usize::from(self.is_task_alive(index));
                self.scripts.awaiting.slots[index].has_ended = true;
            }
        }
        self.scripts.awaiting.slots.retain(|it| !it.has_ended);
        count
    }

    /// Where a task is, unless it has ended.
    fn find_task(&self, id: TaskID) -> Option<usize> {
        let tasks = &self.scripts.awaiting;
        let index = tasks.slots.binary_search_by_key(&id.0, |it| it.id.0).ok()?;
        Some(index).filter(|_| self.is_task_alive(index))
    }

    fn is_task_alive(&self, index: usize) -> bool {
        let tasks = &self.scripts.awaiting;
        tasks.is_alive(index) && self.scripts.running(tasks.slots[index].node).is_some()
    }

    fn poll_task(&mut self, index: usize) {
        let slot = &mut self.scripts.awaiting.slots[index];
        let (node, clock) = (slot.node, slot.clock);
        let (Some((mut work, link, woken)), Some(instance)) =
            (slot.work.take(), self.scripts.running(node))
        else {
            return;
        };
        let Some(entry) = self.scripts.depth.enter(CALL) else {
            return self.scripts.awaiting.slots[index].has_ended = true;
        };
        let (outcome, due) = link.lend(self, clock, || work.poll(&Waker::from(Arc::clone(&woken))));
        if let Err(panic) = &outcome {
            self.stop(instance, node, "a task", panic);
        }
        self.leave(entry, |scripts| {
            format!("a task of {}", scripts.batch(instance).script.path)
        });
        let is_foreign =
            due == f64::INFINITY || Arc::strong_count(&woken) > 1 || woken.0.swap(false, Relaxed);
        let slot = &mut self.scripts.awaiting.slots[index];
        slot.has_ended |= outcome.unwrap_or(true);
        (slot.due, slot.work) = (
            if is_foreign { 0.0 } else { due },
            Some((work, link, woken)),
        );
    }
}

fn run(game: &mut Game<'_>) {
    for index in 0..game.scripts.awaiting.slots.len() {
        let is_alive = game.is_task_alive(index);
        let is_held = game
            .scripts
            .is_node_paused(game.scripts.awaiting.slots[index].node);
        let slot = &mut game.scripts.awaiting.slots[index];
        slot.has_ended = !is_alive;
        if is_alive && !is_held && slot.started != game.time.elapsed {
            slot.clock += f64::from(game.time.delta);
            if slot.clock * ROUNDING >= slot.due {
                game.poll_task(index);
            }
        }
    }
    let Tasks {
        slots,
        orphaned,
        signals,
        ..
    } = &mut game.scripts.awaiting;
    slots.retain(|slot| slot.is_alive(orphaned));
    orphaned.clear();
    signals.retain(|_, heard| Rc::strong_count(heard) > 1);
}

crate::calls::modules! {
    /// `async` code that goes on over frames.
    Tasks -> TasksModule;
}

impl<RT: Access> TasksModule<'_, RT> {
    /// Runs `body` up to its first wait, and the rest in later frames. The task pauses with `node`, and ends when
    /// that loses its script, or that is reloaded. On a node with no running script, nothing starts.
    pub fn start(&mut self, node: NodeID, body: impl AsyncFnOnce(Task) + 'static) -> TaskID {
        let link = Rc::new(Link::new(node));
        let task = Task(Rc::clone(&link));
        let work = Box::new(Guarded(Some(Box::pin(async move { body(task).await }))));
        start(self.0.game("task_start!"), node, work, link)
    }

    /// Ends a task at the wait that it is in, or next comes to. False if it had ended.
    pub fn stop(&mut self, id: TaskID) -> bool {
        let game = self.0.game("task_stop!");
        game.find_task(id)
            .map(|index| game.scripts.awaiting.slots[index].has_ended = true)
            .is_some()
    }

    /// Whether a task has yet to end.
    pub fn is_active(&mut self, id: TaskID) -> bool {
        self.0.game("task_is_active!").find_task(id).is_some()
    }
}

fn start(mut game: Game<'_>, node: NodeID, work: Box<dyn Work>, link: Rc<Link>) -> TaskID {
    if game.scripts.running(node).is_none() {
        let message =
            |_: &_| "task_start! starts nothing on a node with no running script".to_owned();
        game.scripts.reports.miss("task_start!", message);
        return TaskID::default();
    }
    let tasks = &mut game.scripts.awaiting;
    tasks.count += 1;
    tasks.run = Some(run);
    let (id, index, work) = (
        TaskID(tasks.count),
        tasks.slots.len(),
        Some((work, link, Arc::default())),
    );
    tasks.slots.push(Slot {
        id,
        node,
        has_ended: false,
        started: game.time.elapsed,
        clock: 0.0,
        due: 0.0,
        work,
    });
    game.poll_task(index);
    id
}
