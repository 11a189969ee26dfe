//! World-lane scripts that log each hook as `node.hook`, and then do what the test has planned.

use super::Rig;
use crate::{Behaviour, CallError, ScriptAPI, ScriptContext};
use perro_ids::{NodeID, ScriptMemberID, SignalID, TextureID, TimerID};
use perro_nodes::Node3D;
use perro_variant::Variant;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::time::Duration;

thread_local! {
    static LOG: RefCell<Vec<String>> = RefCell::default();
    static PLANS: RefCell<BTreeMap<String, Vec<Act>>> = RefCell::default();
}

#[derive(Clone, Copy)]
pub enum Act {
    Remove(NodeID),
    /// Makes the node parentless.
    Release(NodeID),
    Detach(NodeID),
    /// Logs `refused` if it fails.
    Attach(NodeID, &'static str),
    /// Adds a child with that name and a [`Puppet`].
    Spawn(&'static str),
    Enable(NodeID, bool),
    /// Calls `hear`.
    Call(NodeID),
    Connect(NodeID, &'static str, &'static str),
    Disconnect(NodeID, &'static str, &'static str),
    Emit(&'static str),
    /// Starts a timer for that many seconds, which emits `started` and then its own name.
    Start(&'static str, u64),
    Cancel(&'static str),
    /// Logs the seconds that a timer has left.
    Remaining(&'static str),
    /// Logs `refused` if it fails.
    Load(&'static str),
    /// Logs the `lives` of the script on the node of that name.
    Peek(&'static str),
    /// Takes one of the script's own `lives`, and logs `missed` if it cannot.
    Hurt,
    Panic,
}

/// Has every hook that logs `event` do `acts`.
pub fn plan(event: &str, acts: &[Act]) {
    PLANS.with_borrow_mut(|plans| plans.insert(event.into(), acts.to_vec()));
}

pub fn log(entry: impl ToString) {
    LOG.with_borrow_mut(|log| log.push(entry.to_string()));
}

/// Takes the log so far.
pub fn logged() -> String {
    LOG.take().join(" ")
}

/// State that owns heap memory and is not plain.
#[derive(Default)]
pub struct Strings {
    pub lives: i32,
    pub friend: NodeID,
    pub skin: TextureID,
    pub words: Vec<String>,
    pub events: Rc<RefCell<Vec<String>>>,
}

vars!(Strings: lives friend skin words);

fn perform<API: ScriptAPI + ?Sized>(ctx: &mut ScriptContext<'_, API>, hook: &str) {
    let id = ctx.id;
    let event = format!("{}.{hook}", ctx.Nodes().name(id).unwrap());
    let note = |state: &Strings| state.events.borrow_mut().push(event.clone());
    ctx.Scripts()
        .with_state(id, note)
        .expect("a hook can read its state");
    log(&event);
    for act in PLANS
        .with_borrow(|plans| plans.get(&event).cloned())
        .unwrap_or_default()
    {
        act.perform(ctx);
    }
}

impl Act {
    fn perform<API: ScriptAPI + ?Sized>(self, ctx: &mut ScriptContext<'_, API>) {
        let (signal, method, timer) = (
            SignalID::from_string,
            ScriptMemberID::from_string,
            TimerID::from_string,
        );
        let me = ctx.id;
        let insist = |done: bool, otherwise| {
            if !done {
                log(otherwise);
            }
        };
        match self {
            Act::Release(node) => _ = ctx.Nodes().reparent(NodeID::nil(), node),
            Self::Remove(id) => _ = ctx.Nodes().remove_node(id),
            Self::Detach(id) => _ = ctx.Scripts().script_detach(id),
            Self::Attach(id, path) => insist(ctx.Scripts().script_attach(id, path), "refused"),
            Self::Spawn(name) => {
                let id = ctx.Nodes().create::<Node3D>();
                ctx.Nodes().set_node_name(id, name);
                ctx.Nodes().reparent(me, id);
                ctx.Scripts().script_attach(id, Puppet::PATH);
            }
            Self::Enable(id, enabled) => _ = ctx.Scripts().set_update_enabled(id, enabled),
            Self::Call(id) => _ = ctx.Scripts().call_method(id, "hear", &[]),
            Self::Connect(id, name, handler) => insist(
                ctx.Signals()
                    .connect(id, signal(name), method(handler), &[]),
                "refused",
            ),
            Self::Disconnect(id, name, handler) => insist(
                ctx.Signals().disconnect(id, signal(name), method(handler)),
                "refused",
            ),
            Self::Emit(name) => _ = ctx.Signals().emit(signal(name), &[]),
            Self::Start(name, seconds) => ctx.Timers().start(
                Duration::from_secs(seconds),
                timer(name),
                signal("started"),
                signal(name),
            ),
            Self::Cancel(name) => insist(ctx.Timers().cancel(timer(name)), "refused"),
            Self::Remaining(name) => log(format!("{:?}", ctx.Timers().remaining(timer(name)))),
            Self::Load(path) => insist(ctx.Scene().load(path).is_ok(), "refused"),
            Self::Peek(name) => {
                let id = ctx.Nodes().find_node_by_name(NodeID::nil(), name);
                match id.map(|id| ctx.Scripts().with_state(id, |state: &Strings| state.lives)) {
                    Some(Some(lives)) => log(lives),
                    Some(None) => log("bare"),
                    None => log("gone"),
                }
            }
            Self::Hurt => {
                let hurt = |state: &mut Strings| state.lives -= 1;
                insist(ctx.Scripts().with_state_mut(me, hurt).is_some(), "missed");
            }
            Self::Panic => panic!("as planned"),
        }
    }
}

/// Logs `node.hear`, then each argument, and returns their sum.
fn hear<API: ScriptAPI + ?Sized>(
    ctx: &mut ScriptContext<'_, API>,
    name: &str,
    args: &[Variant],
) -> Result<Variant, CallError> {
    let numbers = args.iter().zip(0..).map(|(arg, position)| {
        arg.as_i32().ok_or(CallError::Argument {
            position,
            expected: "i32",
        })
    });
    let numbers = numbers.collect::<Result<Vec<_>, _>>()?;
    perform(ctx, name);
    numbers.iter().for_each(log);
    Ok(numbers.iter().sum::<i32>().into())
}

script! {
    Puppet(Strings, Lane::World) |ctx| {
        on_init => perform(ctx, "init");
        on_all_init => perform(ctx, "all_init");
        on_update => perform(ctx, "update");
        on_fixed_update => perform(ctx, "fixed");
        on_removal => perform(ctx, "removal");
    } |args| {
        "hear" => hear(ctx, "hear", args);
        "echo" => hear(ctx, "echo", args);
    }
}

script! {
    Extra(Strings, Lane::World) |ctx| {
        on_update => perform(ctx, "update");
    } |args| {
        "hear" => hear(ctx, "hear", args);
    }
}

/// A game with a [`Puppet`] on a node of each name, past `on_all_init`, and an empty log.
pub fn stage<const N: usize>(names: [&str; N]) -> (Rig, [NodeID; N]) {
    let mut rig = rig![Extra, Puppet];
    let ids = names.map(|name| rig.spawn::<Puppet>(name));
    rig.game().run_all_init();
    logged();
    (rig, ids)
}

impl Rig {
    /// Does `acts` as a script would, from outside any hook.
    pub fn direct(&mut self, acts: &[Act]) {
        let id = self.spawn::<Extra>("director");
        plan("director.hear", acts);
        let earlier = LOG.take();
        self.game().call(id, "hear", &[]);
        LOG.with_borrow_mut(|log| drop(log.splice(..1, earlier)));
        self.game().remove_node(id);
    }

    /// Runs an update pass, and takes the log.
    pub fn updated(&mut self) -> String {
        self.update();
        logged()
    }
}
