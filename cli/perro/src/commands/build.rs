//! `perro build`: bakes the project and links it into one executable.
//! The output changes by one rename at the very end, so it is always a whole game.

use crate::{
    Error, args, cargo, project, report,
    workspace::{Goal, Workspace},
};
use perro_bake::Options;
use std::{
    env::{
        self,
        consts::{ARCH, EXE_SUFFIX, OS},
    },
    fs::{self, File},
    path::{Path, PathBuf},
};

pub fn build(args: &args::Build) -> Result<(), Error> {
    let root = project::find(&args.place.path)?;
    let workspace = Workspace::hold(&root)?;
    let output = root.join(".output");
    let previous = latest_game(&output);
    if let Some(game) = &previous {
        // Said now, because a build that is killed says nothing more.
        report::status(
            "Rebuilding",
            format!(
                "{} stays as it was until this build succeeds",
                game.display()
            ),
        );
    }
    build_into(&output, &root, &workspace, args).map_err(|cause| match previous {
        Some(game) => Error::OldOutput {
            cause: Box::new(cause),
            game,
        },
        None => cause,
    })
}

fn build_into(
    output: &Path,
    root: &Path,
    workspace: &Workspace,
    args: &args::Build,
) -> Result<(), Error> {
    let goal = Goal::Game {
        dev_profile: wants_dev_profile()?,
    };
    let options = Options {
        allow_missing: args.allow_missing,
    };
    let (checked, sources) = project::read(root, |warnings| {
        perro_bake::bake(root, &workspace.embedded(), &options, warnings)
    })?;
    let built = cargo::build(workspace, &sources, goal)?;
    let game = publish(built.executable()?, output, &checked.settings.slug())?;
    report::status("Built", game.display());
    Ok(())
}

fn wants_dev_profile() -> Result<bool, Error> {
    let name = "PERRO_BUILD_PROFILE";
    match &*env::var_os(name).unwrap_or_default().to_string_lossy() {
        "" | "release" => Ok(false),
        "dev" => Ok(true),
        other => Err(Error::Setting {
            name,
            cause: format!("`{other}` is neither `dev` nor `release`"),
        }),
    }
}

fn platform() -> String {
    format!("-{OS}-{ARCH}")
}

fn game_in(folder: &Path) -> PathBuf {
    folder.join(format!("game{EXE_SUFFIX}"))
}

/// Found without the project's name, which may be the very thing that cannot be read.
fn latest_game(output: &Path) -> Option<PathBuf> {
    fs::read_dir(output)
        .ok()?
        .flatten()
        .filter(|folder| folder.file_name().to_string_lossy().ends_with(&platform()))
        .map(|folder| game_in(&folder.path()))
        .filter_map(|game| Some((game.metadata().ok()?.modified().ok()?, game)))
        .max()
        .map(|(_, game)| game)
}

fn publish(executable: &Path, output: &Path, slug: &str) -> Result<PathBuf, Error> {
    let folder = output.join(format!("{slug}{}", platform()));
    // Outside the folder that gets shipped; what a kill leaves here, the next build overwrites.
    let partial = output.join(".partial");
    let game = game_in(&folder);
    fs::create_dir_all(output)
        .and_then(|()| fs::copy(executable, &partial))
        .and_then(|_| File::options().write(true).open(&partial)?.sync_all())
        .and_then(|()| fs::create_dir_all(&folder))
        .and_then(|()| fs::rename(&partial, &game))
        .map_err(Error::file("write", &game))?;
    Ok(game)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_game_is_replaced_whole_or_not_at_all() {
        let root = tempfile::tempdir().unwrap();
        let (built, output) = (root.path().join("built"), root.path().join(".output"));
        assert_eq!(latest_game(&output), None);

        fs::write(&built, "first").unwrap();
        let game = publish(&built, &output, "Game").unwrap();
        assert_eq!(latest_game(&output).as_ref(), Some(&game));
        assert!(publish(&root.path().join("absent"), &output, "Game").is_err());
        assert_eq!(fs::read(&game).unwrap(), b"first");

        fs::write(&built, "second").unwrap();
        publish(&built, &output, "Game").unwrap();
        assert_eq!(fs::read(&game).unwrap(), b"second");
        assert_eq!(fs::read_dir(&output).unwrap().count(), 1);
    }

    #[test]
    fn a_failed_build_says_that_the_output_is_old() {
        let root = tempfile::tempdir().unwrap();
        let settings = root.path().join("project.toml");
        fs::write(&settings, "[project").unwrap();
        publish(&settings, &root.path().join(".output"), "Game").unwrap();
        let words = ["perro", "build", "--headless", "--path"].map(Into::into);
        let Ok(args::Command::Build(args)) =
            args::parse(words.into_iter().chain([root.path().into()]))
        else {
            panic!("not a build command");
        };
        let message = build(&args).unwrap_err().to_string();
        assert!(message.contains("is the old game"), "{message}");
    }
}
