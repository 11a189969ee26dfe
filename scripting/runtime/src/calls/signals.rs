//! Signals.

use super::SignalsModule;
use crate::lanes::{Access, Reach};
use perro_ids::{NodeID, ScriptMemberID, SignalID};
use perro_variant::Variant;
use std::borrow::Borrow;

/// How many pairs of a signal and a method `accept` accepts.
fn count_pairs(
    signals: impl IntoIterator<Item: Borrow<SignalID>>,
    methods: impl IntoIterator<Item: Borrow<ScriptMemberID>>,
    mut accept: impl FnMut(SignalID, ScriptMemberID) -> bool,
) -> usize {
    let methods: Vec<_> = methods.into_iter().map(|method| *method.borrow()).collect();
    let accepted = |signal: SignalID| {
        methods
            .iter()
            .filter(|&&method| accept(signal, method))
            .count()
    };
    signals
        .into_iter()
        .map(|signal| *signal.borrow())
        .map(accepted)
        .sum()
}

/// Declares each method under two names.
macro_rules! with_prefixed_twins {
    ($($(#[$doc:meta])* fn $name:ident / $twin:ident(&mut $this:ident $(, $arg:ident: $type:ty)* $(,)?) -> $result:ty $body:block)*) => {
        impl<RT: Access> SignalsModule<'_, RT> {$(
            $(#[$doc])*
            #[inline]
            pub fn $name(&mut $this $(, $arg: $type)*) -> $result $body

            $(#[$doc])*
            pub fn $twin(&mut self $(, $arg: $type)*) -> $result {
                self.$name($($arg),*)
            }
        )*}
    };
}

with_prefixed_twins! {
    /// Has `signal` call `method` on the script of `id`, with `args` after those of the emit.
    /// A duplicate gives `false`.
    fn connect / signal_connect(&mut self, id: NodeID, signal: SignalID, method: ScriptMemberID, args: &[Variant]) -> bool {
        let game = self.0.game("signal_connect!");
        // A dead node could never hear it, so nothing is kept.
        !game.nodes.contains(id) || game.scripts.signals.connect(id, signal, method, args)
    }

    /// Connects every signal to every method, and returns how many connections are new.
    fn connect_many / signal_connect_many(
        &mut self,
        id: NodeID,
        signals: impl IntoIterator<Item: Borrow<SignalID>>,
        methods: impl IntoIterator<Item: Borrow<ScriptMemberID>>,
        args: &[Variant],
    ) -> usize {
        count_pairs(signals, methods, |signal, method| self.connect(id, signal, method, args))
    }

    /// Removes a connection, and returns whether there was one.
    fn disconnect / signal_disconnect(&mut self, id: NodeID, signal: SignalID, method: ScriptMemberID) -> bool {
        self.0.game("signal_disconnect!").scripts.signals.disconnect(id, signal, method)
    }

    /// Disconnects every signal from every method, and returns how many connections there were.
    fn disconnect_many / signal_disconnect_many(
        &mut self,
        id: NodeID,
        signals: impl IntoIterator<Item: Borrow<SignalID>>,
        methods: impl IntoIterator<Item: Borrow<ScriptMemberID>>,
    ) -> usize {
        count_pairs(signals, methods, |signal, method| self.disconnect(id, signal, method))
    }

    /// Calls the signal's handlers, at once, and returns how many have a live script.
    /// In a `#[parallel]` hook they are called after the batch, and the result is 0.
    fn emit / signal_emit(&mut self, signal: SignalID, args: &[Variant]) -> usize {
        match self.0.reach("signal_emit!") {
            Reach::Now(mut game) => game.emit(signal, args),
            Reach::Later(_, commands) => {
                commands.emit(signal, args);
                0
            }
        }
    }
}
