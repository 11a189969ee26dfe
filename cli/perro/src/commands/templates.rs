//! The commands that add files to a project. None replaces a file.

use crate::workspace::Goal;
use crate::{Error, args::Place, disk, project, report};
use clap::Args;
use perro_source::{ResFolder, dlc_of, is_same_dlc, split_root};
use std::fs::{self, File};
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

const SCRIPT: &str = include_str!("../../templates/blank_script.rs");

#[derive(Debug, Args)]
pub struct Named {
    /// Its name, with no folder
    #[arg(long)]
    name: String,
    #[command(flatten)]
    place: Place,
    /// Do not open it in VS Code
    #[arg(long)]
    no_open: bool,
}

#[derive(Debug, Args)]
pub struct NewFile {
    #[command(flatten)]
    named: Named,
    /// The folder to put it in, such as /scenes or res://scenes
    #[arg(long, value_name = "FOLDER")]
    res: Option<String>,
    /// Put it in this DLC, instead of res/
    #[arg(long, value_name = "NAME")]
    dlc: Option<String>,
}

#[derive(Debug, Args)]
pub struct NewScene {
    #[command(flatten)]
    file: NewFile,
    /// Which world it is of
    #[arg(long, value_parser = ["2D", "3D"], ignore_case = true, default_value = "2D")]
    template: String,
}

pub fn new_script(args: &NewFile) -> Result<(), Error> {
    super::test::compile(&add(args, "rs", "", SCRIPT)?, Goal::Scripts, &[])
}

pub fn new_scene(args: &NewScene) -> Result<(), Error> {
    let text = match args.template.starts_with('2') {
        true => include_str!("../../templates/scene_2d.scn"),
        false => include_str!("../../templates/scene_3d.scn"),
    };
    add(&args.file, "scn", "", text).map(drop)
}

pub fn new_animation(args: &NewFile) -> Result<(), Error> {
    add(
        args,
        "panim",
        "animations",
        include_str!("../../templates/clip.panim"),
    )
    .map(drop)
}

pub fn new_panimtree(args: &NewFile) -> Result<(), Error> {
    add(
        args,
        "panimtree",
        "animations",
        include_str!("../../templates/tree.panimtree"),
    )
    .map(drop)
}

pub fn new_dlc(args: &Named) -> Result<(), Error> {
    let (root, name) = (project::find(&args.place.path)?, args.name.trim());
    if let Some(fault) = perro_source::dlc_name_fault(name)
        .or((!is_name(name)).then_some("some systems refuse it as a folder"))
    {
        return Err(refusal(
            "--name",
            format!("`{name}` cannot name a DLC: {fault}"),
        ));
    }
    let files = ResFolder::scan(&root)?;
    let folder = root.join("dlcs").join(
        files
            .dlcs()
            .find(|it| is_same_dlc(it, name))
            .unwrap_or(name),
    );
    if folder.exists() {
        return Err(Error::Exists(folder));
    }
    let scene = format!(
        "$root = @main\n\n[main]\nscript = \"dlc://{name}/scripts/script.rs\"\n    [Node2D/]\n[/main]\n"
    );
    create(&folder.join("scripts/script.rs"), SCRIPT)?;
    create(&folder.join("scenes/main.scn"), &scene)?;
    for empty in ["materials", "meshes"].map(|it| folder.join(it)) {
        fs::create_dir(&empty).map_err(Error::file("create", &empty))?;
    }
    finish(args, &folder.join("scenes/main.scn"));
    Ok(())
}

fn refusal(name: &'static str, cause: String) -> Error {
    Error::Setting { name, cause }
}

/// Whether every system takes it as one visible name.
fn is_name(text: &str) -> bool {
    !text.is_empty() && !text.starts_with('.') && !text.contains(disk::is_refused)
}

/// Writes the file, by default in `folder`, and gives the project's root.
fn add(args: &NewFile, extension: &str, folder: &str, text: &str) -> Result<PathBuf, Error> {
    let (root, name) = (
        project::find(&args.named.place.path)?,
        args.named.name.trim(),
    );
    if !is_name(name) {
        return Err(refusal(
            "--name",
            format!("`{name}` must be the name of a file, with no folder; give that with `--res`"),
        ));
    }
    let stem = name
        .rsplit_once('.')
        .filter(|it| it.1.eq_ignore_ascii_case(extension))
        .map_or(name, |it| it.0);
    let home = match &args.dlc {
        Some(dlc) => root
            .join("dlcs")
            .join(super::dlc::find(&ResFolder::scan(&root)?, dlc)?),
        None => root.join("res"),
    };
    let written = args.res.as_deref().unwrap_or(folder).replace('\\', "/");
    let is_elsewhere = match (dlc_of(&written), &args.dlc) {
        (Some(named), Some(dlc)) => !is_same_dlc(named, dlc) && named != "self",
        (Some(_), None) => true,
        (None, dlc) => dlc.is_some() && written.starts_with("res://"),
    };
    if is_elsewhere {
        return Err(refusal(
            "--res",
            format!(
                "`{written}` does not agree with `--dlc`, which names the DLC or is absent for res/"
            ),
        ));
    }
    let inside = split_root(&written).map_or(&*written, |it| it.1);
    let parts = inside.split('/').filter(|it| !it.is_empty());
    if !parts.clone().all(is_name) {
        return Err(refusal(
            "--res",
            format!("`{written}` must be a folder inside {}", home.display()),
        ));
    }
    let file = home
        .join(PathBuf::from_iter(parts))
        .join(format!("{stem}.{extension}"));
    create(&file, text)?;
    let beside = file
        .parent()
        .and_then(|it| fs::read_dir(it).ok())
        .into_iter()
        .flatten()
        .flatten()
        .map(|it| it.path());
    for twin in beside.filter(|it| *it != file && it.as_os_str().eq_ignore_ascii_case(&file)) {
        report::warning(format!(
            "on Windows and macOS, {} is the same file",
            twin.display()
        ));
    }
    finish(&args.named, &file);
    Ok(root)
}

fn create(path: &Path, text: &str) -> Result<(), Error> {
    path.parent()
        .map_or(Ok(()), fs::create_dir_all)
        .map_err(Error::file("create the folder of", path))?;
    let mut file = File::create_new(path).map_err(|error| match error.kind() {
        ErrorKind::AlreadyExists => Error::Exists(path.to_owned()),
        _ => Error::file("create", path)(error),
    })?;
    // Half a file would only block the next attempt.
    let written = file
        .write_all(text.as_bytes())
        .inspect_err(|_| drop(fs::remove_file(path)));
    written.map_err(Error::file("write", path))
}

fn finish(args: &Named, file: &Path) {
    report::status("Created", file.display());
    if !args.no_open && can_open() {
        open(file);
    }
}

/// Whether VS Code is there, and somebody to use it.
pub(super) fn can_open() -> bool {
    io::stderr().is_terminal() && which::which("code").is_ok()
}

pub(super) fn open(path: &Path) {
    let start = |code| {
        Command::new(code)
            .arg(std::path::absolute(path)?)
            .stdin(Stdio::null())
            .status()
    };
    if let Err(error) = which::which("code")
        .map_err(io::Error::other)
        .and_then(start)
    {
        report::warning(format!("cannot start VS Code: {error}"));
    }
}
