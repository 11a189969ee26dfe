//! What makes an archive a DLC: a label, and perhaps a library of scripts. The label is lines of `key value`.

use crate::{Archive, ArchiveError};

/// The version of the label that this crate writes, and the newest that it reads.
const VERSION: u32 = 1;

/// What a DLC says of itself.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Label {
    /// As in `dlc://name/`.
    pub name: String,
    /// The parts of the engine that it needs, as `project.toml` names them.
    pub parts: Vec<String>,
    /// What its scripts were built for, if it has any: see [`Self::build`].
    pub code: Option<String>,
}

impl Label {
    /// The path of its entry.
    pub const ENTRY: &str = "res://.dlc/label";
    /// That of the scripts' dynamic library.
    pub const CODE: &str = "res://.dlc/code";

    /// Names the engine that is running, whose types have this `fingerprint`.
    pub fn build(fingerprint: u64) -> String {
        use std::env::consts::{ARCH, OS};
        format!(
            "{} {OS}-{ARCH} {fingerprint:016x}",
            env!("CARGO_PKG_VERSION")
        )
    }

    /// The content of its entry.
    pub fn to_text(&self) -> String {
        let code = self.code.iter().map(|it| format!("code {it}\n"));
        let parts = self.parts.iter().map(|it| format!("part {it}\n"));
        format!(
            "version {VERSION}\nname {}\n{}",
            self.name,
            String::from_iter(parts.chain(code))
        )
    }

    /// That of `archive`, once every entry has been found whole.
    pub fn of(archive: &Archive<'_>) -> Result<Self, ArchiveError> {
        archive.entries().try_for_each(|it| it.check())?;
        let bytes = archive
            .get(Self::ENTRY)
            .ok_or(ArchiveError::NotADlc)?
            .bytes()?;
        let text = String::from_utf8_lossy(&bytes);
        let values = |key| {
            text.lines()
                .filter_map(move |line| line.split_once(' ').filter(|it| it.0 == key))
                .map(|it| it.1.to_owned())
        };
        match (
            values("version").next().and_then(|it| it.parse().ok()),
            values("name").next(),
        ) {
            (Some(VERSION), Some(name)) => Ok(Self {
                name,
                parts: values("part").collect(),
                code: values("code").next(),
            }),
            (Some(newer), _) if newer > VERSION => Err(ArchiveError::Newer(newer)),
            _ => Err(ArchiveError::NotADlc),
        }
    }
}
