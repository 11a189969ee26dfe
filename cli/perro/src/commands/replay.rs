//! `perro replay`: runs the game as `perro dev` does, on what a recording gives it.

use super::dev::{self, Play};
use crate::{Error, args::Place, disk, workspace::Effort};
use clap::Args;
use perro_recording::{Header, Reader};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

#[derive(Debug, Args)]
pub struct Replay {
    /// What `perro dev --record` or PERRO_RECORD has written
    file: PathBuf,
    #[command(flatten)]
    place: Place,
    /// Draw nothing, and run as fast as the game can
    #[arg(long)]
    headless: bool,
    /// Fail at the first frame that differs from the recording
    #[arg(long)]
    verify: bool,
    /// Imitate a weaker machine, such as `half` or `cores=2`
    #[arg(long, value_name = "SPEC")]
    sim: Option<String>,
    /// Leave the scripts unoptimised, with their variables, for a debugger
    #[arg(long)]
    debug: bool,
    #[command(flatten)]
    edition: crate::args::EditionFlags,
    /// Compile the *.tool.rs files too
    #[arg(long)]
    tools: bool,
}

/// A recording whose header is sound.
pub(super) struct Recording {
    /// Absolute, since the game runs in another folder.
    pub path: PathBuf,
    pub header: Header,
}

impl Recording {
    pub fn open(path: &Path) -> Result<Self, Error> {
        Ok(Self {
            header: Reader::open(path)?.header,
            path: disk::absolute(path)?,
        })
    }

    /// The size of its window at the start.
    pub fn window(&self) -> [u32; 2] {
        self.header.viewport.map(|side| (side as u32).max(1))
    }
}

pub fn replay(args: &Replay) -> Result<ExitCode, Error> {
    let Recording { path, header } = Recording::open(&args.file)?;
    dev::play(&Play {
        place: &args.place,
        scene: Some((&header.scene, "the recording's first scene")),
        sim: args.sim.as_deref(),
        effort: if args.debug {
            Effort::Debug
        } else {
            Effort::Quick
        },
        reloads: false,
        window: !args.headless,
        words: Vec::new(),
        variables: vec![
            ("PERRO_REPLAY", path.into()),
            ("PERRO_VERIFY", u8::from(args.verify).to_string().into()),
        ],
        profiler: None,
        variant: crate::workspace::Variant::of(args.edition.get(), args.tools),
    })
}
