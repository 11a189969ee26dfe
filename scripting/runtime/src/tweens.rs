//! Tweens: fields of nodes that change over time. They advance once a frame, in the order in which they started.

mod ease;
mod value;

pub use ease::Ease;
pub use value::Tweenable;

use crate::lanes::Access;
use crate::{Game, Panic, guarded};
use perro_ids::{NodeID, SignalID};
use perro_nodes::NodeData;
use perro_world::{Fit, Nodes};
use rustc_hash::FxHashMap;
use std::any::TypeId;
use std::time::Duration;

/// Seconds are summed from rounded ones, so an end that is due is this share of its time early.
pub(crate) const ROUNDING: f64 = 1.0 + 1e-6;

/// Names a tween that was started. The default names none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct TweenID(u64);

/// Changes of fields, one after another or side by side. `tween_start!` plays it.
#[derive(Default)]
#[must_use = "a tween does nothing until `tween_start!` is given it"]
pub struct Tween {
    steps: Vec<Step>,
    /// When the latest `to` starts, and when all so far has ended.
    cursor: f64,
    length: f64,
    /// How often it plays after the first time.
    repeats: u64,
    is_boomerang: bool,
    signal: Option<SignalID>,
    id: TweenID,
}

struct Step {
    node: NodeID,
    start: f64,
    end: f64,
    ease: Ease,
    field: Box<dyn Field>,
    /// Whether its target holds a NaN.
    has_nan: bool,
}

trait Field {
    /// Sets it to a share of its way. False if the node is not of its type.
    fn set(
        &mut self,
        nodes: &mut Nodes,
        node: NodeID,
        share: f32,
        owner: (&mut Claims, TweenID),
    ) -> Result<bool, Panic>;
}

/// For each field, by its node, the type that it is picked from and its offset there: the tween that last began to change it.
type Claims = FxHashMap<(NodeID, TypeId, usize), TweenID>;

struct Way<T, V> {
    field: fn(&mut T) -> &mut V,
    /// Read when the step first begins.
    from: Option<V>,
    to: V,
}

impl<T: NodeData, V: Tweenable> Field for Way<T, V> {
    fn set(
        &mut self,
        nodes: &mut Nodes,
        node: NodeID,
        share: f32,
        (claims, tween): (&mut Claims, TweenID),
    ) -> Result<bool, Panic> {
        let set = |data: &mut T| {
            let start = std::ptr::from_mut(data).addr();
            let field = (self.field)(data);
            let key = (
                node,
                TypeId::of::<T>(),
                std::ptr::from_mut(field).addr().wrapping_sub(start),
            );
            if self.from.is_none() {
                claims.insert(key, tween);
            } else if claims.get(&key) != Some(&tween) {
                return;
            }
            let from = *self.from.get_or_insert(*field);
            *field = if share == 1.0 {
                self.to
            } else {
                from.between(self.to, share)
            };
        };
        guarded(|| nodes.edit(node, Fit::Base, set).is_some())
    }
}

/// A time that is not above 0 counts as none, and an endless one as very long.
fn span(seconds: f32) -> f64 {
    seconds.max(0.0).min(f32::MAX).into()
}

impl Tween {
    /// One that does nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// After all so far, takes a field of `node` from what it then is to `value`.
    /// The closure picks the field: `|it: &mut Node2D| &mut it.position.x`.
    pub fn to<T: NodeData, V: Tweenable>(
        mut self,
        node: NodeID,
        field: fn(&mut T) -> &mut V,
        value: V,
        seconds: f32,
    ) -> Self {
        self.cursor = self.length;
        self.with(node, field, value, seconds)
    }

    /// The same, but starting together with the step before.
    pub fn with<T: NodeData, V: Tweenable>(
        mut self,
        node: NodeID,
        field: fn(&mut T) -> &mut V,
        value: V,
        seconds: f32,
    ) -> Self {
        let (start, end) = (self.cursor, self.cursor + span(seconds));
        let field = Box::new(Way {
            field,
            from: None,
            to: value,
        });
        self.steps.push(Step {
            node,
            start,
            end,
            ease: Ease::Linear,
            field,
            has_nan: value::has_nan(&value),
        });
        self.length = self.length.max(end);
        self
    }

    /// Sets the pace of the step before.
    pub fn ease(mut self, ease: Ease) -> Self {
        self.steps
            .last_mut()
            .into_iter()
            .for_each(|step| step.ease = ease);
        self
    }

    /// After all so far, lets time pass.
    pub fn wait(mut self, seconds: f32) -> Self {
        self.length += span(seconds);
        self.cursor = self.length;
        self
    }

    /// Plays it this many times in all, and at least once.
    pub fn loops(mut self, count: u32) -> Self {
        self.repeats = count.saturating_sub(1).into();
        self
    }

    /// Plays it until it is stopped.
    pub fn forever(mut self) -> Self {
        self.repeats = u64::MAX;
        self
    }

    /// Plays every second loop backwards.
    pub fn boomerang(mut self) -> Self {
        self.is_boomerang = true;
        self
    }

    /// Emits `signal` at the end, with the first step's node.
    pub fn signal(mut self, signal: SignalID) -> Self {
        self.signal = Some(signal);
        self
    }

    /// The node that it pauses and ends with.
    fn owner(&self) -> NodeID {
        self.steps.first().map_or(NodeID::nil(), |step| step.node)
    }

    /// Plays the part of loop number `lap` between two of its times.
    fn play(&mut self, game: &mut Game<'_>, lap: u64, [from, to]: [f64; 2]) -> Result<(), Panic> {
        let is_backward = self.is_boomerang && lap % 2 == 1;
        let [now, before] = [to, from].map(|time| {
            if is_backward {
                self.length - time
            } else {
                time
            }
        });
        let count = self.steps.len();
        for index in 0..count {
            let step = &mut self.steps[if is_backward {
                count - 1 - index
            } else {
                index
            }];
            if step.start > now.max(before) || step.end < now.min(before) {
                continue;
            }
            let share = match now >= step.end {
                true if now > step.start || !is_backward => 1.0,
                _ if now <= step.start => 0.0,
                _ => step
                    .ease
                    .at(((now - step.start) / (step.end - step.start)) as f32),
            };
            if !step.field.set(
                game.nodes,
                step.node,
                share,
                (&mut game.scripts.tweens.claims, self.id),
            )? && let Some((kind, name)) =
                game.nodes.kind(step.node).zip(game.nodes.name(step.node))
            {
                let message = |_: &_| {
                    format!(
                        "a tween leaves `{name}` alone: its closure does not take a `{}`",
                        kind.name()
                    )
                };
                game.scripts.reports.miss(("tween", name), message);
            }
        }
        Ok(())
    }

    /// Plays from one time since its start to another, and returns whether it has ended.
    fn advance(&mut self, game: &mut Game<'_>, times: [f64; 2]) -> Result<bool, Panic> {
        let length = self.length;
        let is_over = times[1] * ROUNDING >= length * (self.repeats as f64 + 1.0);
        let place = |time: f64| {
            let lap = ((time / length) as u64).min(self.repeats);
            (lap, (time - lap as f64 * length).max(0.0).min(length))
        };
        let ((old_lap, mut from), (lap, to)) = (
            place(times[0]),
            if is_over {
                (self.repeats, length)
            } else {
                place(times[1])
            },
        );
        if lap != old_lap {
            self.play(game, old_lap, [from, length])?;
            from = 0.0;
        }
        self.play(game, lap, [from, to]).map(|()| is_over)
    }
}

struct Playing {
    id: TweenID,
    /// `None` once it has ended.
    tween: Option<Tween>,
    /// The frame that it started in, and the seconds that it has played.
    started: Duration,
    time: f64,
}

#[derive(Default)]
pub(crate) struct Tweens {
    /// By their IDs.
    playing: Vec<Playing>,
    claims: Claims,
    count: u64,
    /// Set by the first start, so that a game with no tween links none of their code.
    run: Option<fn(&mut Game<'_>)>,
}

impl Tweens {
    fn find(&mut self, id: TweenID) -> Option<&mut Option<Tween>> {
        let place = self
            .playing
            .binary_search_by_key(&id.0, |it| it.id.0)
            .ok()?;
        Some(&mut self.playing[place].tween)
    }
}

impl Game<'_> {
    /// Advances every tween that started in an earlier frame.
    pub fn run_tweens(&mut self) {
        if let Some(run) = self.scripts.tweens.run {
            run(self);
        }
    }

    pub(crate) fn is_tweening(&mut self, id: TweenID) -> bool {
        let tween = self.scripts.tweens.find(id).and_then(|it| it.as_ref());
        tween.is_some_and(|it| it.steps.is_empty() || self.nodes.contains(it.owner()))
    }
}

fn run(game: &mut Game<'_>) {
    for index in 0..game.scripts.tweens.playing.len() {
        let playing = &mut game.scripts.tweens.playing[index];
        let (is_new, before) = (playing.started == game.time.elapsed, playing.time);
        let Some(mut tween) = playing.tween.take_if(|_| !is_new) else {
            continue;
        };
        let owner = tween.owner();
        if !tween.steps.is_empty() && !game.nodes.contains(owner) {
            continue;
        }
        let is_held = game.scripts.is_node_paused(owner);
        let now = before + if is_held { 0.0 } else { game.time.delta.into() };
        match if is_held {
            Ok(false)
        } else {
            tween.advance(game, [before, now])
        } {
            Ok(true) => tween
                .signal
                .into_iter()
                .for_each(|it| _ = game.emit(it, &[owner.into()])),
            Ok(false) => {
                let playing = &mut game.scripts.tweens.playing[index];
                (playing.tween, playing.time) = (Some(tween), now);
            }
            Err(panic) => game
                .scripts
                .reports
                .error_once(&format!("a tween panicked, and is stopped: {panic}")),
        }
    }
    let Tweens {
        playing, claims, ..
    } = &mut game.scripts.tweens;
    playing.retain(|it| it.tween.is_some());
    if claims.len() > 2 * playing.len() {
        claims.retain(|_, id| playing.binary_search_by_key(&id.0, |it| it.id.0).is_ok());
    }
}

crate::calls::modules! {
    /// Fields of nodes that change over time.
    Tweens -> TweensModule;
}

impl<RT: Access> TweensModule<'_, RT> {
    /// Starts a tween, which first moves in the next frame. It pauses and ends with its first step's node.
    pub fn start(&mut self, tween: Tween) -> TweenID {
        let game = self.0.game("tween_start!");
        let faulty = tween.steps.iter().filter(|step| step.has_nan);
        for name in faulty.filter_map(|step| game.nodes.name(step.node)) {
            let message = |_: &_| format!("a tween takes a field of `{name}` to NaN");
            game.scripts.reports.miss(("tween to NaN", name), message);
        }
        let tweens = &mut game.scripts.tweens;
        tweens.count += 1;
        tweens.run = Some(run);
        let id = TweenID(tweens.count);
        tweens.playing.push(Playing {
            id,
            tween: Some(Tween { id, ..tween }),
            started: game.time.elapsed,
            time: 0.0,
        });
        id
    }

    /// Leaves a tween's fields where they are, with no signal. False if it had ended.
    pub fn stop(&mut self, id: TweenID) -> bool {
        let was_active = self.is_active(id);
        self.0
            .game("tween_stop!")
            .scripts
            .tweens
            .find(id)
            .map(Option::take);
        was_active
    }

    /// Whether a tween has yet to end.
    pub fn is_active(&mut self, id: TweenID) -> bool {
        self.0.game("tween_is_active!").is_tweening(id)
    }
}
