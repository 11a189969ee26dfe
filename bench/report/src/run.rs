//! A run's folder, read.

use crate::calls::{Calls, FrameCost};
use crate::files::{self, Error};
use crate::frames::{self, Frame};
use crate::hotspots::Spot;
use crate::info::{RunInfo, Status, Symbol, Symbols, TraceStatus, repeat_folder};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

pub struct Run {
    pub folder: PathBuf,
    pub info: RunInfo,
    pub status: TraceStatus,
    /// The measured ones.
    pub frames: Vec<Frame>,
    pub calls: Calls,
    /// A scope of each line that has one, by its file.
    code: BTreeMap<String, BTreeMap<u32, Symbol>>,
}

impl Run {
    fn read(folder: &Path) -> Result<Self, Error> {
        let info = RunInfo::read(folder)?;
        let frames = frames::read(folder, &info.settings)?;
        let symbols: Option<Symbols<Vec<Symbol>>> = files::read_json(&folder.join("symbols.json"))?;
        let mut code = BTreeMap::<_, BTreeMap<_, Symbol>>::new();
        for it in symbols.unwrap_or_default().symbols {
            let kept = code
                .entry(it.source.clone())
                .or_default()
                .entry(it.line)
                .or_insert(it.clone());
            kept.loop_line = kept.loop_line.or(it.loop_line);
        }
        Ok(Self {
            folder: folder.to_owned(),
            status: TraceStatus::read(folder)?,
            calls: Calls::read(folder, &frames)?,
            info,
            frames,
            code,
        })
    }

    /// The measured frames whose calls are known.
    pub fn traced(&self) -> impl Iterator<Item = &Frame> {
        let all = self.frames.iter().zip(&self.calls.costs);
        all.filter(|it| it.1.is_some()).map(|it| it.0)
    }

    /// The chain with the most self time in a frame that is traced.
    pub fn top_chain(&self, cost: Option<&FrameCost>) -> Option<&str> {
        Some(&self.calls.chains.get(&cost?.top_symbol_id)?.name.chain)
    }

    pub fn symbol(&self, source: &str, line: u32) -> Option<&Symbol> {
        self.code.get(source)?.get(&line)
    }

    pub fn spot(&self, source: &str, line: u32) -> Spot {
        let code = self.symbol(source, line).map(|it| it.code.clone());
        Spot {
            source: source.to_owned(),
            line,
            code,
        }
    }

    /// Why it is not whole, if it is not.
    fn gap(&self) -> Option<String> {
        Some(match (self.info.status, self.info.exit_code) {
            _ if let Some(error) = &self.status.write_error => {
                format!("its files could not be written: {error}")
            }
            (Status::Running, _) => "it was killed, or is still running".to_owned(),
            (Status::Interrupted, _) => "it was interrupted before its last frame".to_owned(),
            (Status::Failed, Some(code)) => format!("the game failed, with exit code {code}"),
            (Status::Failed, None) => "the game was killed".to_owned(),
            (Status::Complete, _) if !self.status.complete => {
                "the game ended without finishing its files".to_owned()
            }
            (Status::Complete, _) => return None,
        })
    }
}

/// The runs of one build: one, or those of `--repeat`.
pub struct Runs {
    /// Never empty.
    pub all: Vec<Run>,
    /// Why they are partial, if they are.
    pub gap: Option<String>,
}

impl Runs {
    pub fn read(folder: &Path) -> Result<Self, Error> {
        let mut all = vec![Run::read(folder)?];
        // A repeat's own folder is read as one run.
        let is_repeat = folder.parent().is_some_and(|it| {
            it.join("run.json").exists()
                && folder
                    .file_name()
                    .is_some_and(|it| it.to_string_lossy().starts_with("repeat-"))
        });
        let wanted = if is_repeat {
            1
        } else {
            all[0].info.settings.repeat
        };
        let folders = (2..=wanted).map(|number| repeat_folder(folder, number));
        for folder in folders.take_while(|it| it.join("run.json").exists()) {
            all.push(Run::read(&folder)?);
        }
        let missing = (all.len() < wanted as usize)
            .then(|| format!("it has {} of its {wanted} runs", all.len()));
        let gap = all.iter().find_map(Run::gap).or(missing);
        Ok(Self { all, gap })
    }

    pub fn first(&self) -> &Run {
        &self.all[0]
    }

    pub fn frames(&self) -> impl Iterator<Item = &Frame> + Clone {
        self.all.iter().flat_map(|run| &run.frames)
    }
}
