//! The digests of a game's parts after a frame, and the file of `PERRO_TRACE_DIGEST`.

use crate::engine::Engine;
use crate::error::RunError;
use perro_digest::{Digest, keyed};
use perro_jobs::spans::{self, Site};
use perro_nodes::NodeType;
use perro_physics::PhysicsWorlds;
use perro_scripting::Scripts;
use perro_world::{NodeDigests, Nodes};
use std::fs::File;
use std::io::Write;
use std::sync::Mutex;

/// One part of a game. Recordings hold its name, so the words must not change.
#[derive(Clone, Copy)]
pub(crate) struct Part {
    /// Its name, in two pieces.
    name: [&'static str; 2],
    /// 0 if the game has nothing of it.
    pub(crate) digest: u64,
}

impl Part {
    pub(crate) fn name(&self) -> String {
        self.name.concat()
    }
}

pub(crate) struct Digests {
    nodes: NodeDigests,
    pacer: perro_jobs::Pacer,
    /// The same ones in every frame, until scripts are reloaded.
    pub(crate) parts: Vec<Part>,
}

impl Digests {
    pub(crate) fn new(engine: &mut Engine) -> Self {
        let mut digests = Self {
            nodes: NodeDigests::new(engine.part()),
            pacer: Default::default(),
            parts: Vec::new(),
        };
        digests.update(engine);
        digests
    }

    pub(crate) fn update(&mut self, engine: &mut Engine) {
        let _span = spans::enter(&Site::engine(crate::run::PHASE, "digest"));
        let (nodes, physics) = (engine.seen::<Nodes>(), engine.seen::<PhysicsWorlds>());
        let scripts = Vec::from_iter(engine.seen::<Scripts>().digests());
        // The nodes, the bodies of each dimension, and each script.
        let mut jobs = vec![0; 3 + scripts.len()];
        let of_nodes = Mutex::new(&mut self.nodes);
        self.pacer
            .for_each_mut(nodes.count(), &mut jobs, |job, digest| match job {
                0 => of_nodes
                    .lock()
                    .into_iter()
                    .for_each(|mut it| it.update(nodes)),
                1 | 2 => *digest = physics.digest(job == 1),
                _ => *digest = scripts[job - 3].1.get(),
            });
        self.parts.clear();
        let (nodes, mut add) = (&self.nodes, |name, digest| {
            self.parts.push(Part { name, digest })
        });
        add(["tree", ""], nodes.tree);
        add(["transforms", ""], nodes.transforms);
        add(["physics", ""], jobs[1].wrapping_add(jobs[2]));
        add(["visibility and tints", ""], nodes.looks);
        for &kind in NodeType::ALL {
            add(["fields of ", kind.name()], nodes.fields[kind as usize]);
        }
        for (&(path, _), &digest) in scripts.iter().zip(&jobs[3..]) {
            add(["script ", path], digest);
        }
    }

    /// One for all parts. A part that the game has nothing of does not count.
    fn total(&self) -> u64 {
        let parts = self.parts.iter().filter(|it| it.digest != 0);
        parts.fold(0, |sum, it| {
            sum.wrapping_add(keyed(it.name.map(str::digest).digest(), it.digest))
        })
    }
}

pub(crate) struct Trace {
    path: String,
    /// A page has none, and uses its console.
    file: Option<File>,
}

impl Trace {
    const VARIABLE: &str = "PERRO_TRACE_DIGEST";

    pub(crate) fn create(path: &str) -> Result<Self, RunError> {
        let file = (!perro_jobs::IS_WEB)
            .then(|| File::create(path))
            .transpose()
            .map_err(|it| RunError::Log(path.into(), Self::VARIABLE, it))?;
        Ok(Self {
            path: path.into(),
            file,
        })
    }

    /// A line is written at once, so that a crash loses none.
    pub(crate) fn add(&mut self, frame: u64, digests: &Digests) -> Result<(), RunError> {
        let line = format!("{frame} {:016x}\n", digests.total());
        let Some(file) = &mut self.file else {
            perro_source::console::print(line.trim_end());
            return Ok(());
        };
        let written = file.write_all(line.as_bytes());
        written.map_err(|it| RunError::Log(self.path.clone(), Self::VARIABLE, it))
    }
}
