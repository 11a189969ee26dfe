//! What the user is told about scripts that go wrong.

use crate::scripts::Instance;
use crate::{Game, Options, Panic};
use perro_ids::{NodeID, string_to_u64};
use rustc_hash::{FxBuildHasher, FxHashSet};
use std::borrow::Cow;
use std::hash::{BuildHasher, Hash};

/// How many panics of one script are shown. A fault in a crowd's script hits every instance.
const PANICS_SHOWN: u32 = 10;

/// The names that the project's scripts spell out, to turn a hash back into one.
pub(crate) struct Names(Vec<&'static str>);

impl Names {
    pub(crate) fn of(&self, hash: u64) -> Cow<'static, str> {
        let known = self.0.iter().find(|name| string_to_u64(name) == hash);
        known.map_or_else(|| format!("#{hash:016x}").into(), |&name| name.into())
    }
}

pub(crate) struct Reports {
    pub(crate) names: Names,
    pub(crate) failed: bool,
    pub(crate) options: Options,
    said: FxHashSet<u64>,
}

impl Reports {
    pub(crate) fn new(names: Vec<&'static str>, options: Options) -> Self {
        Self {
            names: Names(names),
            failed: false,
            options,
            said: FxHashSet::default(),
        }
    }

    /// For a new build, whose faults are news.
    pub(crate) fn start_over(&mut self, names: Vec<&'static str>) {
        self.names = Names(names);
        self.said.clear();
    }

    /// Warns of a miss, once for each `key`, if misses are reported at all.
    pub(crate) fn miss(&mut self, key: impl Hash, message: impl FnOnce(&Names) -> String) {
        if self.options.report_misses && self.said.insert(FxBuildHasher.hash_one(key)) {
            (self.options.report)(&format!("warning: {}", message(&self.names)));
        }
    }

    /// The same for a message that is its own key.
    #[cold]
    pub(crate) fn warn_once(&mut self, message: &str) {
        self.miss(message, |_| message.to_owned());
    }

    pub(crate) fn error_once(&mut self, message: &str) {
        if self.said.insert(FxBuildHasher.hash_one(message)) {
            self.error(message);
        }
    }

    fn error(&mut self, message: &str) {
        self.failed = true;
        (self.options.report)(&format!("error: {message}"));
    }
}

impl Game<'_> {
    /// Stops an instance that panicked in `during`. The game goes on.
    #[cold]
    #[inline(never)]
    pub(crate) fn stop(&mut self, instance: Instance, id: NodeID, during: &str, panic: &Panic) {
        self.scripts.stop(instance);
        self.report_panic(instance.batch, id, during, panic);
    }

    pub(crate) fn report_panic(&mut self, batch: u32, id: NodeID, during: &str, panic: &Panic) {
        let batch = &mut self.scripts.batches[batch as usize];
        let (path, reports) = (batch.script.path, &mut self.scripts.reports);
        batch.panics = batch.panics.saturating_add(1);
        // A script that panics because its call was refused is not the cause.
        if self.scripts.depth.is_exceeded() {
            return;
        }
        if batch.panics > PANICS_SHOWN {
            return reports.error_once(&format!(
                "more instances of {path} panicked, and were stopped"
            ));
        }
        let node = match self.nodes.name(id) {
            Some(name) => format!("node `{name}` ({id})"),
            None => format!("the removed node {id}"),
        };
        reports.error(&format!(
            "{path} panicked in {during} on {node}, and is stopped there: {panic}"
        ));
    }
}
