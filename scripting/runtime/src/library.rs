//! A project's scripts as one unit, linked into the game or loaded by the dev runner.

use crate::{Game, ScriptType, Scripts, SharedPicture, install_panic_hook};
use perro_audio::SharedDesk;
use perro_jobs::Pool;
use perro_journal::Journal;
use perro_modules::Services;
use perro_net::transport::Network;
use perro_tables::Tables;
use rustc_hash::FxBuildHasher;
use std::any::TypeId;
use std::hash::BuildHasher;
use std::io::Write;

/// What the runner shares with a dynamic library, whose own statics are mere copies.
pub struct Host {
    /// The runner's worker threads.
    pub pool: &'static Pool,
    /// Its files and background threads.
    pub services: &'static Services,
    /// Its CSV tables and translations.
    pub tables: &'static Tables,
    /// What it draws for scripts.
    pub picture: &'static SharedPicture,
    /// What it plays for them.
    pub desk: &'static SharedDesk,
    /// Its sockets.
    pub network: &'static Network,
    /// Its journal, if the game is recorded or replayed.
    pub journal: Option<&'static Journal>,
}

/// The scripts of a project.
#[derive(Clone, Copy)]
pub struct Library {
    pub(crate) scripts: &'static [fn() -> ScriptType],
    names: &'static [&'static str],
    /// Those of DLCs.
    others: &'static [&'static Library],
    /// These two point into the binary that holds the scripts, and so reach its statics.
    start: fn(&Host),
    stop: fn(),
}

impl Library {
    /// `names` are those that the scripts spell out, for messages.
    pub const fn new(
        scripts: &'static [fn() -> ScriptType],
        names: &'static [&'static str],
    ) -> Self {
        Self {
            scripts,
            names,
            others: &[],
            start: |host| {
                perro_jobs::adopt(host.pool);
                perro_modules::install(host.services);
                host.network.install();
                host.journal.into_iter().for_each(perro_journal::install);
                crate::calls::tables::install(host.tables);
                crate::picture::install(host.picture);
                crate::calls::devices::voices::install(host.desk);
                install_panic_hook();
            },
            stop: || drop(std::io::stdout().flush()),
        }
    }

    /// The same, with the scripts of DLCs after its own.
    #[must_use]
    pub const fn with(self, others: &'static [&'static Library]) -> Self {
        Self { others, ..self }
    }

    pub(crate) fn all(&self) -> impl Iterator<Item = &Self> {
        std::iter::once(self).chain(self.others.iter().copied())
    }

    pub(crate) fn names(&self) -> Vec<&'static str> {
        self.all().flat_map(|it| it.names).copied().collect()
    }

    /// Call this once, before any script runs.
    pub fn start(&self, host: &Host) {
        crate::calls::tables::install(host.tables);
        crate::picture::install(host.picture);
        crate::calls::devices::voices::install(host.desk);
        self.all().for_each(|it| (it.start)(host));
    }

    /// Call this after the last script has run.
    pub fn stop(&self) {
        self.all().for_each(|it| (it.stop)());
    }
}

/// Equal in a runner and a library only if they can share the engine's types. A `TypeId` follows
/// the compiler and the way in which its crate was built; the sizes follow edits to the engine.
pub fn fingerprint() -> u64 {
    let sizes = [
        size_of::<Scripts>(),
        size_of::<ScriptType>(),
        size_of::<Services>(),
        size_of::<Network>(),
        size_of::<Journal>(),
        size_of::<Tables>(),
        size_of::<SharedPicture>(),
        size_of::<SharedDesk>(),
        size_of::<Game<'_>>(),
        size_of::<perro_world::Nodes>(),
        size_of::<perro_variant::Variant>(),
        std::mem::offset_of!(Scripts, batches),
        std::mem::offset_of!(Scripts, depth),
    ];
    FxBuildHasher.hash_one((env!("CARGO_PKG_VERSION"), TypeId::of::<Scripts>(), sizes))
}
