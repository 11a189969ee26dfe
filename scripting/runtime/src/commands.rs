//! What a hook in the shared lane asks for, to be done after its batch.

use crate::lanes::Reach;
use crate::{Game, Pass};
use perro_ids::{NodeID, NodeTag, ScriptMemberID, SignalID, TagID, TimerID};
use perro_variant::Variant;
use perro_world::Push;
use std::ops::Range;
use std::time::Duration;

pub(crate) enum Command {
    /// The range is of [`Commands::args`].
    Emit(SignalID, Range<usize>),
    Push(NodeID, Push),
    Remove(NodeID),
    AddTag(NodeID, NodeTag),
    RemoveTag(NodeID, TagID),
    ClearTags(NodeID),
    SetVar(NodeID, ScriptMemberID, Variant),
    BroadcastVar(NodeID, ScriptMemberID, Variant),
    SetEnabled(NodeID, Pass, bool),
    /// With the signals for its start and its end.
    StartTimer(Duration, TimerID, SignalID, SignalID),
    CancelTimer(TimerID),
    /// With the exit code.
    Close(u8),
}

/// The commands of one task, in the order in which they were given.
#[derive(Default)]
pub struct Commands {
    list: Vec<Command>,
    args: Vec<Variant>,
}

impl Commands {
    #[inline]
    pub(crate) fn push(&mut self, command: Command) {
        self.list.push(command);
    }

    pub(crate) fn emit(&mut self, signal: SignalID, args: &[Variant]) {
        let start = self.args.len();
        self.args.extend_from_slice(args);
        self.push(Command::Emit(signal, start..self.args.len()));
    }

    /// Carries the commands out, and forgets them.
    pub(crate) fn apply(&mut self, game: &mut Game<'_>) {
        for command in self.list.drain(..) {
            command.apply(game, &self.args);
        }
        self.args.clear();
    }
}

impl Reach<'_> {
    /// Carries a command out now, or queues it.
    #[inline(always)]
    pub(crate) fn submit(self, command: Command) {
        match self {
            Self::Now(mut game) => command.apply(&mut game, &[]),
            Self::Later(_, commands) => commands.push(command),
        }
    }
}

impl Command {
    fn apply(self, game: &mut Game<'_>, args: &[Variant]) {
        match self {
            Self::Emit(signal, range) => _ = game.emit(signal, &args[range]),
            Self::Push(body, push) if game.nodes.contains(body) => game.physics.push(body, push),
            Self::Push(..) => {}
            Self::Remove(id) => _ = game.remove_node(id),
            Self::AddTag(id, tag) => _ = game.nodes.add_tags(id, tag),
            Self::RemoveTag(id, tag) => _ = game.nodes.remove_tag(id, tag),
            Self::ClearTags(id) => _ = game.nodes.clear_tags(id),
            Self::SetVar(id, member, value) => game.set_var(id, member, &value),
            Self::BroadcastVar(id, member, value) => _ = game.broadcast_var(id, member, &value),
            Self::SetEnabled(id, pass, on) => _ = game.scripts.set_enabled(id, pass, on),
            Self::StartTimer(duration, timer, started, finished) => {
                game.start_timer(duration, timer, started, finished);
            }
            Self::CancelTimer(timer) => _ = game.scripts.timers.cancel(timer),
            Self::Close(code) => game.scripts.exit_code = game.scripts.exit_code.max(Some(code)),
        }
    }
}
