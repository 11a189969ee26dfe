//! Script state, and access by name.

use super::ScriptsModule;
use crate::commands::Command;
use crate::lanes::{Access, Reach};
use crate::{Member, Pass};
use perro_ids::NodeID;
use perro_variant::Variant;

impl<RT: Access> ScriptsModule<'_, RT> {
    /// Shows `read` the state of the node's script, if that is a `T`.
    #[inline(always)]
    pub fn with_state<T: 'static, V, F: FnOnce(&T) -> V>(
        &mut self,
        id: NodeID,
        read: F,
    ) -> Option<V> {
        Some(read(self.0.state(id)?))
    }

    /// Lets `edit` change the state of the node's script, if that is a `T`.
    #[inline(always)]
    pub fn with_state_mut<T: 'static, V, F: FnOnce(&mut T) -> V>(
        &mut self,
        id: NodeID,
        edit: F,
    ) -> Option<V> {
        Some(edit(self.0.state_mut(id)?))
    }

    /// A copy of a `pub` state field. A miss gives `Null`.
    #[inline]
    pub fn get_var(&mut self, id: NodeID, member: impl Member) -> Variant {
        match self.0.reach("get_var!") {
            Reach::Now(mut game) => game.get_var(id, member),
            Reach::Later(..) => self.0.frozen_var(id, member.id()),
        }
    }

    /// Writes a `pub` state field. The value must be of the field's exact kind.
    #[inline]
    pub fn set_var(&mut self, id: NodeID, member: impl Member, value: Variant) {
        match self.0.reach("set_var!") {
            Reach::Now(mut game) => {
                game.set_var(id, member, &value);
                value.discard();
            }
            Reach::Later(_, commands) => commands.push(Command::SetVar(id, member.id(), value)),
        }
    }

    /// Writes a field of every script at or under `root`. Returns how many nodes there are.
    pub fn broadcast_var(&mut self, root: NodeID, member: impl Member, value: Variant) -> usize {
        match self.0.reach("broadcast_var!") {
            Reach::Now(mut game) => game.broadcast_var(root, member, &value),
            Reach::Later(view, commands) => {
                commands.push(Command::BroadcastVar(root, member.id(), value));
                view.nodes.descendants(root).count()
            }
        }
    }

    /// Calls a `pub` method, at once. A miss gives `Null`.
    #[inline(always)]
    pub fn call_method(&mut self, id: NodeID, member: impl Member, args: &[Variant]) -> Variant {
        self.0.game("call_method!").call(id, member, args)
    }

    /// [`call_method`](Self::call_method), for a name that is known while the game compiles.
    #[doc(hidden)]
    #[inline(always)]
    pub fn call_known<const METHOD: u64>(&mut self, id: NodeID, args: &[Variant]) -> Variant {
        self.0.call_known::<METHOD>(id, args)
    }

    /// Gives the node the script at `path`, in place of any that it has, and runs its `on_init`.
    pub fn script_attach(&mut self, id: NodeID, path: impl AsRef<str>) -> bool {
        self.0.game("script_attach!").attach(id, path.as_ref())
    }

    /// [`script_attach`](Self::script_attach), by the hash of the path.
    pub fn script_attach_hashed(&mut self, id: NodeID, path_hash: u64) -> bool {
        let mut game = self.0.game("script_attach!");
        let mut paths = game.scripts.by_path.keys().copied();
        match paths.find(|path| perro_ids::string_to_u64(path) == path_hash) {
            Some(path) => game.attach(id, path),
            None => game.attach(id, &format!("{path_hash:#018x}")),
        }
    }

    /// Runs the `on_removal` of the node's script, and drops it. The node stays.
    pub fn script_detach(&mut self, id: NodeID) -> bool {
        self.0.game("script_detach!").detach(id)
    }

    /// The same as [`script_detach`](Self::script_detach).
    pub fn remove(&mut self, id: NodeID) -> bool {
        self.script_detach(id)
    }

    /// Turns the script's `on_update` on or off. Returns whether that changed anything.
    pub fn set_update_enabled(&mut self, id: NodeID, enabled: bool) -> bool {
        self.set_enabled(id, Pass::Update, enabled)
    }

    /// Turns the script's `on_fixed_update` on or off. Returns whether that changed anything.
    pub fn set_fixed_update_enabled(&mut self, id: NodeID, enabled: bool) -> bool {
        self.set_enabled(id, Pass::FixedUpdate, enabled)
    }

    fn set_enabled(&mut self, id: NodeID, pass: Pass, enabled: bool) -> bool {
        match self.0.reach("enabling a hook") {
            Reach::Now(game) => game.scripts.set_enabled(id, pass, enabled),
            Reach::Later(view, commands) => {
                commands.push(Command::SetEnabled(id, pass, enabled));
                view.nodes.contains(id)
            }
        }
    }
}
