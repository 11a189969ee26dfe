//! `perro format`: lays out the files under `res/` and `dlcs/`. One that cannot be read is left alone, and the rest go on.

use crate::{Error, args::Place, disk, project, report};
use clap::Args;
use perro_assets::has_extension;
use perro_bake::counted;
use perro_source::{Diagnostic, ResFolder, Source, shown};
use std::io::{Seek, Write};
use std::path::Path;
use std::process::Command;

#[derive(Debug, Args)]
pub struct Format {
    #[command(flatten)]
    place: Place,
    /// Turn long values that a scene has three times or more into variables
    #[arg(long)]
    dedup: bool,
    /// Change nothing; list the files that would change, and fail if there are any
    #[arg(long)]
    check: bool,
}

pub fn format(args: &Format) -> Result<(), Error> {
    let root = project::find(&args.place.path)?;
    let files = ResFolder::scan(&root)?;
    let (mut changed, mut errors) = (0, Vec::new());
    for path in files.paths() {
        let lay_out: &dyn Fn(&Source) -> Result<String, Error> = match () {
            _ if perro_bake::is_scene(path) => &|it| Ok(perro_scn::format(it, args.dedup)?),
            _ if ["pmat", "ppart", "uistyle"]
                .iter()
                .any(|it| has_extension(path, it)) =>
            {
                &|it| {
                    let imported = perro_import::import(
                        path,
                        it.text().as_bytes(),
                        &files,
                        Default::default(),
                    );
                    imported.map_err(|failed| failed.error)?;
                    Ok(perro_scn::format_lines(it))
                }
            }
            _ if path.ends_with(".rs") => &|it| rustfmt(&root, it),
            _ => continue,
        };
        // `ResFolder::source` would write a DLC's name into each `dlc://self/`.
        let as_saved = || Source::decode(shown(path), &files.read(path)?);
        let outcome = as_saved()
            .map_err(Error::from)
            .and_then(|source| Ok((lay_out(&source)?, source)));
        match outcome {
            Ok((text, source)) if text == source.text() => {}
            Ok((_, source)) if args.check => {
                changed += 1;
                report::print(format!("{}\n", source.name()));
            }
            Ok((text, _)) => {
                let file = files.locate(path).map_err(Diagnostic::from)?;
                match disk::edit(file, text.as_bytes()) {
                    Ok(()) => changed += 1,
                    Err(error) => errors.push(Diagnostic::error(error.to_string())),
                }
            }
            Err(Error::Content(more)) => errors.extend(more),
            Err(other) => return Err(other),
        }
    }
    if !args.check {
        report::status("Formatted", counted(changed, "file"));
    }
    match errors.is_empty() {
        false => Err(Error::Content(errors)),
        true if args.check && changed > 0 => Err(Error::Unformatted(counted(changed, "file"))),
        true => Ok(()),
    }
}

/// It is given the text alone, so it follows no `mod` and writes no file.
fn rustfmt(root: &Path, source: &Source) -> Result<String, Error> {
    let mut input = tempfile::tempfile().map_err(Error::file("format", source.name().as_ref()))?;
    input
        .write_all(source.text().as_bytes())
        .and_then(|()| input.rewind())
        .map_err(Error::file("format", source.name().as_ref()))?;
    let output = Command::new("rustfmt")
        .args(["--edition", "2024", "--color", "never"])
        .current_dir(root)
        .stdin(input)
        .output();
    let output = output.map_err(|_| Error::NoComponent("rustfmt", "rustfmt"))?;
    let said = String::from_utf8_lossy(&output.stderr);
    match String::from_utf8(output.stdout) {
        Ok(text)
            if output.status.success()
                && text.trim().is_empty() == source.text().trim().is_empty() =>
        {
            Ok(perro_scn::with_line_ends_of(source, text))
        }
        _ if said.contains("rustup component add") => Err(Error::NoComponent("rustfmt", "rustfmt")),
        _ => {
            let said = said
                .trim()
                .trim_start_matches("error: ")
                .replace("<stdin>", source.name());
            Err(
                Diagnostic::error(format!("rustfmt has left {} alone: {said}", source.name()))
                    .into(),
            )
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use perro_source::write_if_changed;

    #[test]
    fn a_dlc_is_formatted_and_still_calls_itself_self() {
        let folder = tempfile::tempdir().unwrap();
        let material = "dlcs/Maps/a.pmat";
        for (path, text) in [
            ("project.toml", ""),
            ("res/a.txt", ""),
            ("dlcs/Maps/a.png", ""),
            (material, "base_color_texture=\"dlc://self/a.png\""),
        ] {
            write_if_changed(&folder.path().join(path), text.as_bytes()).unwrap();
        }
        let path = folder.path().to_owned();
        format(&Format {
            place: Place { path },
            dedup: false,
            check: false,
        })
        .unwrap();
        assert_eq!(
            std::fs::read_to_string(folder.path().join(material)).unwrap(),
            "base_color_texture = \"dlc://self/a.png\"\n"
        );
    }
}
