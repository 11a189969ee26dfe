//! What a task's code holds: its way to the game, and the things that it can wait for.

use crate::tweens::ROUNDING;
use crate::{Game, LooseContext, TweenID};
use perro_ids::{NodeID, SignalID};
use perro_variant::Variant;
use std::cell::{Cell, OnceCell};
use std::future::poll_fn;
use std::ptr::NonNull;
use std::rc::Rc;
use std::task::Poll;

/// The arguments of a signal, once it has come.
pub(super) type Heard = OnceCell<Vec<Variant>>;

/// What a task shares with whoever polls it.
pub(super) struct Link {
    node: NodeID,
    /// Set only while the task is polled and is not using the game already.
    game: Cell<Option<NonNull<Game<'static>>>>,
    clock: Cell<f64>,
    polls: Cell<u64>,
    /// The earliest time that a wait has asked for in this poll.
    due: Cell<f64>,
}

impl Link {
    pub(super) fn new(node: NodeID) -> Self {
        Self {
            node,
            game: Cell::new(None),
            clock: Cell::new(0.0),
            polls: Cell::new(0),
            due: Cell::new(0.0),
        }
    }

    /// Lets the task use `game` during `poll`, which must not unwind. Also gives when it is next due.
    pub(super) fn lend<T>(
        &self,
        game: &mut Game<'_>,
        clock: f64,
        poll: impl FnOnce() -> T,
    ) -> (T, f64) {
        self.clock.set(clock);
        self.polls.update(|it| it + 1);
        self.due.set(f64::INFINITY);
        self.game.set(Some(NonNull::from(game).cast()));
        let outcome = poll();
        self.game.set(None);
        (outcome, self.due.get())
    }

    #[track_caller]
    fn with_game<T>(&self, work: impl FnOnce(Game<'_>) -> T) -> T {
        let mut game = (self.game.take())
            .expect("a `Task` works only in its own `async` code, outside of `with`");
        // SAFETY: `lend` holds the game uniquely for as long as the pointer is set, and taking the pointer makes this
        // its only user. The reborrow has a lifetime of this call alone, so the false `'static` reaches nobody.
        let outcome = work(unsafe { game.as_mut() }.reborrow());
        self.game.set(Some(game));
        outcome
    }

    fn pending<T>(&self, until: f64) -> Poll<T> {
        self.due.update(|due| due.min(until));
        Poll::Pending
    }
}

/// What `task_start!` hands to its `async` closure.
#[derive(Clone)]
pub struct Task(pub(super) Rc<Link>);

impl Task {
    /// The node that the task belongs to.
    pub fn id(&self) -> NodeID {
        self.0.node
    }

    /// Runs `work` with a context like that of a hook.
    ///
    /// # Panics
    /// Inside another `with`, or anywhere but in the task's own `async` code.
    #[track_caller]
    pub fn with<T>(&self, work: impl FnOnce(&mut LooseContext<'_, '_>) -> T) -> T {
        self.0.with_game(|mut game| game.lend(self.id(), work))
    }

    /// Waits for the next frame.
    pub fn next_frame(&self) -> impl Future<Output = ()> + use<> {
        self.wait(0.0)
    }

    /// Waits for the first later frame by which this many seconds have passed, not counting pauses.
    pub fn wait(&self, seconds: f32) -> impl Future<Output = ()> + use<> {
        let link = Rc::clone(&self.0);
        let (first, until) = (
            link.polls.get(),
            link.clock.get() + f64::from(seconds.max(0.0).min(f32::MAX)),
        );
        poll_fn(
            move |_| match link.polls.get() != first && link.clock.get() * ROUNDING >= until {
                true => Poll::Ready(()),
                false => link.pending(until),
            },
        )
    }

    /// Waits for the first emit of a signal after this call, and gives its arguments.
    #[track_caller]
    pub fn signal(&self, signal: SignalID) -> impl Future<Output = Vec<Variant>> + use<> {
        let link = Rc::clone(&self.0);
        let heard = link
            .with_game(|game| Rc::clone(game.scripts.awaiting.signals.entry(signal).or_default()));
        poll_fn(move |_| {
            heard
                .get()
                .cloned()
                .map_or_else(|| link.pending(0.0), Poll::Ready)
        })
    }

    /// Waits until a tween has ended, or was stopped.
    pub fn tween(&self, tween: TweenID) -> impl Future<Output = ()> + use<> {
        let link = Rc::clone(&self.0);
        poll_fn(
            move |_| match link.with_game(|mut game| game.is_tweening(tween)) {
                true => link.pending(0.0),
                false => Poll::Ready(()),
            },
        )
    }
}
