//! Signals: global names, each with a list of listeners.
//!
//! A connection is stored twice, with its signal and with its node, and each half knows where the
//! other is, so that one is removed in O(1). An emit shares its signal's list; an edit meanwhile
//! copies it, so the emit goes on with the list as it was.

use crate::Game;
use crate::by_name::Call;
use crate::scripts::Instance;
use perro_ids::{NodeID, ScriptMemberID, SignalID};
use perro_variant::Variant;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::rc::Rc;

#[derive(Clone)]
pub(crate) struct Listener {
    pub(crate) node: NodeID,
    method: ScriptMemberID,
    /// Arguments that follow those of the emit.
    pub(crate) bound: Option<Rc<Vec<Variant>>>,
    /// Where the other half is in the node's list.
    ear: u32,
}

impl Listener {
    #[inline(always)]
    pub(crate) fn call<'a>(&self, instance: Instance, args: &'a [Variant]) -> Call<'a> {
        Call {
            instance,
            id: self.node,
            member: self.method,
            text: None,
            args,
        }
    }
}

#[derive(Clone, Copy)]
struct Ear {
    signal: SignalID,
    /// Where the other half is in the signal's list.
    listener: u32,
}

#[derive(Default)]
pub(crate) struct Signals {
    /// No list is empty.
    listeners: FxHashMap<SignalID, Rc<Vec<Listener>>>,
    /// By node slot.
    ears: Vec<SmallVec<[Ear; 1]>>,
}

impl Signals {
    #[inline]
    pub(crate) fn listens(&self, node: NodeID) -> bool {
        !self.ears_of(node).is_empty()
    }

    #[inline]
    fn ears_of(&self, node: NodeID) -> &[Ear] {
        self.ears
            .get(node.index() as usize)
            .map_or(&[], |ears| ears)
    }

    /// The connection's place in the node's list. It searches the shorter of the two lists.
    fn find(&self, node: NodeID, signal: SignalID, method: ScriptMemberID) -> Option<usize> {
        let (listeners, ears) = (self.listeners.get(&signal)?, self.ears_of(node));
        let wanted = |listener: &&Listener| listener.node == node && listener.method == method;
        let found = if ears.len() < listeners.len() {
            let ears = ears.iter().filter(|ear| ear.signal == signal);
            ears.map(|ear| &listeners[ear.listener as usize])
                .find(wanted)
        } else {
            listeners.iter().find(wanted)
        };
        found.map(|listener| listener.ear as usize)
    }

    /// `node` must be alive. Returns `false` for a duplicate.
    pub(crate) fn connect(
        &mut self,
        node: NodeID,
        signal: SignalID,
        method: ScriptMemberID,
        bound: &[Variant],
    ) -> bool {
        if self.find(node, signal, method).is_some() {
            return false;
        }
        let slot = node.index() as usize;
        if slot >= self.ears.len() {
            self.ears.resize_with(slot + 1, SmallVec::new);
        }
        let listeners = Rc::make_mut(self.listeners.entry(signal).or_default());
        let (ear, listener) = (self.ears[slot].len() as u32, listeners.len() as u32);
        self.ears[slot].push(Ear { signal, listener });
        listeners.push(Listener {
            node,
            method,
            bound: (!bound.is_empty()).then(|| Rc::new(bound.to_vec())),
            ear,
        });
        true
    }

    pub(crate) fn disconnect(
        &mut self,
        node: NodeID,
        signal: SignalID,
        method: ScriptMemberID,
    ) -> bool {
        let found = self.find(node, signal, method);
        found.map(|ear| self.cut(node, ear)).is_some()
    }

    /// `node` must be alive.
    pub(crate) fn disconnect_all(&mut self, node: NodeID) {
        for ear in (0..self.ears_of(node).len()).rev() {
            self.cut(node, ear);
        }
    }

    /// Removes both halves. In each list the last entry fills the gap.
    fn cut(&mut self, node: NodeID, ear: usize) {
        let slot = node.index() as usize;
        let Ear { signal, listener } = self.ears[slot][ear];
        let listeners = Self::list(&mut self.listeners, signal);
        listeners.swap_remove(listener as usize);
        if let Some(moved) = listeners.get(listener as usize) {
            self.ears[moved.node.index() as usize][moved.ear as usize].listener = listener;
        } else if listeners.is_empty() {
            self.listeners.remove(&signal);
        }
        self.ears[slot].swap_remove(ear);
        if let Some(moved) = self.ears[slot].get(ear) {
            Self::list(&mut self.listeners, moved.signal)[moved.listener as usize].ear = ear as u32;
        }
    }

    fn list(
        listeners: &mut FxHashMap<SignalID, Rc<Vec<Listener>>>,
        signal: SignalID,
    ) -> &mut Vec<Listener> {
        Rc::make_mut(listeners.get_mut(&signal).expect("an ear has its listener"))
    }
}

impl Game<'_> {
    /// Calls each listener of `signal`, in order. Returns how many of them have a running script.
    pub fn emit(&mut self, signal: SignalID, args: &[Variant]) -> usize {
        self.scripts.awaiting.hear(signal, args);
        let Some(listeners) = self.scripts.signals.listeners.get(&signal).cloned() else {
            return 0;
        };
        let (mut waiting, mut heard) = (listeners.as_slice(), 0);
        while let Some(listener) = waiting.first() {
            let Some(instance) = self.scripts.running(listener.node) else {
                waiting = &waiting[1..];
                continue;
            };
            let called = if let Some(bound) = &listener.bound {
                let args: SmallVec<[Variant; 4]> =
                    args.iter().chain(bound.iter()).cloned().collect();
                self.call_instance(&listener.call(instance, &args))
                    .discard();
                1
            } else {
                // Neighbouring listeners of one script share a loop that is compiled for it.
                let code = self.scripts.batch(instance).script.code;
                // SAFETY: the code is that batch's own.
                unsafe { code.emit(self, instance.batch, waiting, args) }
            };
            heard += called;
            waiting = &waiting[called..];
        }
        heard
    }
}
