//! Calls, reads and writes by name.

use crate::depth::Entry;
use crate::reports::Names;
use crate::scripts::Instance;
use crate::{CallError, Game, Panic, Scripts};
use perro_ids::{NodeID, ScriptMemberID};
use perro_variant::{Origin, SetError, Variant};
use std::borrow::Cow;

/// The name of a variable or method: a [`ScriptMemberID`], or text.
pub trait Member {
    /// The name's hash.
    fn id(&self) -> ScriptMemberID;

    /// The name, if it is at hand.
    fn text(&self) -> Option<&str>;
}

impl Member for ScriptMemberID {
    #[inline(always)]
    fn id(&self) -> ScriptMemberID {
        *self
    }

    #[inline(always)]
    fn text(&self) -> Option<&str> {
        None
    }
}

impl<T: Member + ?Sized> Member for &T {
    #[inline(always)]
    fn id(&self) -> ScriptMemberID {
        (**self).id()
    }

    #[inline(always)]
    fn text(&self) -> Option<&str> {
        (**self).text()
    }
}

macro_rules! text_members {
    ($($type:ty),*) => {$(
        impl Member for $type {
            #[inline]
            fn id(&self) -> ScriptMemberID {
                ScriptMemberID::from_string(self)
            }

            #[inline]
            fn text(&self) -> Option<&str> {
                Some(self)
            }
        }
    )*};
}

text_members!(str, String, Cow<'_, str>, std::sync::Arc<str>);

fn spelt<'a>(member: &'a dyn Member, names: &'a Names) -> Cow<'a, str> {
    member
        .text()
        .map_or_else(|| names.of(member.id().0), Cow::from)
}

/// The kind of a value as Rust would name it, since `f32` and `f64` do not mix by name.
fn kind_of(value: &Variant) -> String {
    match value {
        Variant::Number(number) => {
            let debug = format!("{number:?}").to_lowercase();
            debug.split('(').next().unwrap_or_default().to_owned()
        }
        other => other.kind_name().to_owned(),
    }
}

fn refusal(path: &str, name: &str, error: CallError, args: &[Variant]) -> String {
    match error {
        CallError::Unknown => format!("{path} has no `pub` method `{name}`"),
        CallError::Argument { position, expected } => format!(
            "`{name}` of {path} did not run: argument {} is `{}`, but the method takes `{expected}`",
            usize::from(position) + 1,
            args.get(usize::from(position))
                .map_or("absent".into(), kind_of),
        ),
    }
}

/// One call by name.
#[derive(Clone, Copy)]
pub(crate) struct Call<'a> {
    pub(crate) instance: Instance,
    pub(crate) id: NodeID,
    pub(crate) member: ScriptMemberID,
    pub(crate) text: Option<&'a str>,
    pub(crate) args: &'a [Variant],
}

impl Member for Call<'_> {
    fn id(&self) -> ScriptMemberID {
        self.member
    }

    fn text(&self) -> Option<&str> {
        self.text
    }
}

impl Scripts {
    #[cold]
    #[inline(never)]
    pub(crate) fn refuse(&mut self, id: NodeID, member: ScriptMemberID) {
        if let Some(instance) = self.running(id)
            && self.depth.admit().is_some()
        {
            match self.batch(instance).script.path {
                path if path.starts_with("dlc://") => self.reports.error_once(&format!(
                    "`{}` of {path} cannot be called: the game has a method of that name too, and was built without a `dlcs` folder",
                    self.reports.names.of(member.0)
                )),
                _ => self.report_refusal(instance, &member, CallError::Unknown, &[]),
            }
        }
    }

    fn report_refusal(
        &mut self,
        at: Instance,
        member: &dyn Member,
        error: CallError,
        args: &[Variant],
    ) {
        let path = self.batch(at).script.path;
        let message = |names: &Names| refusal(path, &spelt(member, names), error, args);
        self.reports.miss(("call", path, member.id()), message);
    }
}

impl Game<'_> {
    /// Calls a `pub` method of the node's script. A miss gives `Null`.
    #[inline(always)]
    pub(crate) fn call(&mut self, id: NodeID, member: impl Member, args: &[Variant]) -> Variant {
        match self.scripts.running(id) {
            Some(instance) => self.call_instance(&Call {
                instance,
                id,
                member: member.id(),
                text: member.text(),
                args,
            }),
            None => Variant::Null,
        }
    }

    /// The instance must be what [`Scripts::running`](crate::Scripts::running) has just given.
    /// All else is left to the callee, which can then write its result straight to its last place.
    #[inline(always)]
    pub(crate) fn call_instance(&mut self, call: &Call<'_>) -> Variant {
        let code = self.scripts.batch(call.instance).script.code;
        // SAFETY: the instance is seated, and the code is its batch's.
        unsafe { code.call(self, call) }
    }

    /// Ends a call that failed, or that is part of a chain that is too deep.
    #[cold]
    #[inline(never)]
    pub(crate) fn leave_failed(
        &mut self,
        entry: Entry,
        call: &Call<'_>,
        error: Option<CallError>,
        panic: Option<Panic>,
    ) {
        let path = self.scripts.batch(call.instance).script.path;
        if let Some(panic) = panic {
            let name = format!("`{}`", spelt(call, &self.scripts.reports.names));
            self.stop(call.instance, call.id, &name, &panic);
        }
        if let Some(error) = error {
            self.scripts
                .report_refusal(call.instance, call, error, call.args);
        }
        self.leave(entry, |scripts| {
            format!("`{}` of {path}", spelt(call, &scripts.reports.names))
        });
    }

    /// A copy of a `pub` field of the node's script. A miss gives `Null`.
    pub(crate) fn get_var(&mut self, id: NodeID, member: impl Member) -> Variant {
        let Some(instance) = self.scripts.instance(id) else {
            return Variant::Null;
        };
        match self.scripts.var(instance, member.id()) {
            Ok(Some(value)) => return value,
            Ok(None) => self.report_var(instance, &member, None, ""),
            Err(panic) => self.stop(instance, id, "the reading of a variable", &panic),
        }
        Variant::Null
    }

    /// Writes a `pub` field of the node's script. A miss, or a value that does not fit, does nothing.
    pub(crate) fn set_var(&mut self, id: NodeID, member: impl Member, value: &Variant) {
        if let Some(instance) = self.scripts.instance(id)
            && let Err(error) = self.write_var(instance, id, member.id(), value, Origin::Script)
        {
            let unfit = (error == SetError::Unfit).then_some(value);
            self.report_var(instance, &member, unfit, "");
        }
    }

    /// Writes a variable at and under `root`, wherever there is one. Returns how many nodes that is.
    pub(crate) fn broadcast_var(
        &mut self,
        root: NodeID,
        member: impl Member,
        value: &Variant,
    ) -> usize {
        let mut ids = self.scripts.take_list();
        ids.extend(self.nodes.descendants(root));
        for &id in &ids {
            if let Some(instance) = self.scripts.instance(id)
                && self.write_var(instance, id, member.id(), value, Origin::Script)
                    == Err(SetError::Unfit)
            {
                self.report_var(instance, &member, Some(value), "");
            }
        }
        let count = ids.len();
        self.scripts.give_back(ids);
        count
    }

    /// `instance` must be the one that is seated on `id`.
    pub(crate) fn write_var(
        &mut self,
        instance: Instance,
        id: NodeID,
        member: ScriptMemberID,
        value: &Variant,
        origin: Origin<'_>,
    ) -> Result<(), SetError> {
        let batch = self.scripts.batch(instance);
        let (code, state) = (batch.script.code, batch.state(instance.row));
        // SAFETY: the instance is seated, and no script holds a state across a call into the world.
        unsafe { code.set_var(state, member, value, origin) }.unwrap_or_else(|panic| {
            self.stop(instance, id, "the writing of a variable", &panic);
            Ok(())
        })
    }

    /// Reports that a variable is unknown, or that `unfit` does not fit it. `place` may be empty.
    #[cold]
    pub(crate) fn report_var(
        &mut self,
        instance: Instance,
        member: &dyn Member,
        unfit: Option<&Variant>,
        place: &str,
    ) {
        let path = self.scripts.batch(instance).script.path;
        let key = ("var", path, member.id(), unfit.is_some(), place);
        self.scripts.reports.miss(key, |names| {
            let name = spelt(member, names);
            let message = match unfit.map(kind_of) {
                None => format!("{path} has no `pub` state field `{name}`"),
                Some(kind) => {
                    format!("`{name}` of {path} keeps its value: this `{kind}` does not fit it")
                }
            };
            if place.is_empty() {
                message
            } else {
                format!("{message}\n --> {place}")
            }
        });
    }
}
