//! `perro steampipe`: hands the bundles that are built to SteamCMD. All is checked before that starts.

mod steamcmd;

use super::build::output_folder;
use crate::bundle::folder as bundle;
use crate::workspace::Variant;
use crate::{Error, args::Place, disk, project, report};
use clap::Args;
use perro_baked::settings::{Choice, Os};
use perro_source::{Diagnostic, Edition, Source};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

const CREDENTIALS: [&str; 2] = ["STEAMWORKS_USER", "STEAMWORKS_PASSWORD"];

#[derive(Debug, Args)]
pub struct Steampipe {
    #[command(flatten)]
    place: Place,
    /// Upload the demo, to `demo_id` and its own depots
    #[arg(long)]
    demo: bool,
}

pub fn steampipe(args: &Steampipe) -> Result<ExitCode, Error> {
    let root = project::find(&args.place.path)?;
    let edition = if args.demo {
        Edition::Demo
    } else {
        Edition::Full
    };
    let settings = project::open(&root, Variant::of(edition, false))?
        .0
        .settings;
    let (app, key, depots, table) = match args.demo {
        true => (
            settings.steam.demo_id,
            "demo_id",
            &settings.steam.demo_depots,
            "steam.demo.depots",
        ),
        false => (
            settings.steam.app_id,
            "app_id",
            &settings.steam.main_depots,
            "steam.main.depots",
        ),
    };
    let lacking = |message: String| Diagnostic::error(message).in_file("project.toml");
    let app = app.ok_or_else(|| lacking(format!("this upload needs `{key}` under `[steam]`")))?;
    if depots.is_empty() {
        return Err(lacking(format!("this upload needs `[{table}]`"))
            .help("it has a line for each depot, such as `1001 = \"linux\"`")
            .into());
    }
    let mut bundles = Vec::new();
    for depot in depots.iter() {
        let os = Os::SPELLINGS
            .iter()
            .find(|it| it.0 == depot.os)
            .map_or("", |it| it.1[0]);
        let folder = bundle(
            &output_folder(&root, edition),
            &settings.slug(),
            os,
            "x86_64",
        );
        if !["game", "game.exe", "game.app"]
            .iter()
            .any(|it| folder.join(it).exists())
        {
            let flag = if args.demo { " --demo" } else { "" };
            return Err(Error::Upload(format!(
                "depot {} has no game in {}; run `perro build{flag}` for {os} first",
                depot.id,
                folder.display()
            )));
        }
        bundles.push((depot.id, folder));
    }
    let (login, program) = (credentials(&root)?, steamcmd::find()?);

    // From here on a signal only sets a flag, so the folder is always removed.
    let signals = steamcmd::Signals::catch()?;
    let scratch = tempfile::Builder::new()
        .prefix("perro-steampipe-")
        .tempdir();
    let scratch = scratch.map_err(Error::file("create a folder in", &std::env::temp_dir()))?;
    let description = [&*settings.name]
        .into_iter()
        .chain(settings.version.as_deref())
        .collect::<Vec<_>>()
        .join(" ");
    let script = write_scripts(scratch.path(), app, &description, &bundles)?;
    report::status(
        "Uploading",
        format!(
            "{} to app {app}",
            perro_bake::counted(bundles.len(), "depot")
        ),
    );
    let code = steamcmd::upload(&program, &login, &script, &signals)?;
    if code == ExitCode::SUCCESS {
        report::status(
            "Uploaded",
            "the build; set it live on a branch in Steamworks",
        );
    }
    Ok(code)
}

/// The user and the password. No message quotes either, or a line of the file.
fn credentials(root: &Path) -> Result<[String; 2], Error> {
    let mut values = CREDENTIALS.map(|name| std::env::var(name).ok());
    let file = root.join(".env");
    if values.contains(&None) && file.exists() {
        let source = Source::decode(".env", &disk::read(&file)?);
        let source = source.map_err(|_| Error::Upload(".env is not UTF-8 text".into()))?;
        for (name, value) in CREDENTIALS
            .iter()
            .zip(&mut values)
            .filter(|it| it.1.is_none())
        {
            *value = read_setting(&source, name)?;
        }
    }
    let checked =
        |(name, value): (&str, Option<String>)| match value.filter(|it| !it.trim().is_empty()) {
            None => Err(Error::Upload(format!(
                "{name} is missing or blank; set it in the shell, or in .env beside project.toml"
            ))),
            Some(value) if value.starts_with('+') => Err(Error::Upload(format!(
                "{name} starts with `+`, which SteamCMD would take for a command"
            ))),
            Some(value) => Ok(value),
        };
    let [user, password] = values;
    Ok([
        checked((CREDENTIALS[0], user))?,
        checked((CREDENTIALS[1], password))?,
    ])
}

/// The last value that a `.env` file gives `name`. Its other lines are for other programs.
fn read_setting(source: &Source, name: &str) -> Result<Option<String>, Error> {
    let sets_it = |line: &str| {
        line.split('=')
            .next()
            .and_then(|it| it.split_whitespace().last())
            == Some(name)
            && !line.trim_start().starts_with('#')
    };
    let Some((number, line)) = (1..)
        .zip(source.text().lines())
        .filter(|it| sets_it(it.1))
        .last()
    else {
        return Ok(None);
    };
    let refusal = |cause| {
        Error::Upload(format!(
            ".env:{number}: {cause}; put the value in single quotes, or set it in the shell"
        ))
    };
    if line
        .split('\'')
        .step_by(2)
        .any(|outside| outside.replace(r"\$", "").contains('$'))
    {
        return Err(refusal("a `$` would stand for another variable"));
    }
    let entry = dotenvy::from_read_iter(line.as_bytes()).next().transpose();
    Ok(entry
        .map_err(|_| refusal("this is not `NAME=value`"))?
        .map(|it| it.1))
}

/// A string of a VDF file.
fn quoted(text: &str) -> String {
    format!(
        "\"{}\"",
        text.replace('\\', "\\\\")
            .replace('"', "\\\"")
            .replace(char::is_control, " ")
    )
}

/// Writes a file for the app and one for each depot, and gives the first.
fn write_scripts(
    folder: &Path,
    app: u32,
    description: &str,
    bundles: &[(u32, PathBuf)],
) -> Result<PathBuf, Error> {
    let path = |path: &Path| {
        path.to_str()
            .filter(|it| !it.contains(char::is_control))
            .map(quoted)
            .ok_or_else(|| Error::NotUnicode(path.to_owned()))
    };
    let mut depots = String::new();
    for (id, bundle) in bundles {
        let (file, content) = (folder.join(format!("depot_{id}.vdf")), path(bundle)?);
        let mapping = "\t\"FileMapping\"\n\t{\n\t\t\"LocalPath\" \"*\"\n\t\t\"DepotPath\" \".\"\n\t\t\"Recursive\" \"1\"\n\t}\n";
        disk::write(
            &file,
            format!(
                "\"DepotBuild\"\n{{\n\t\"DepotID\" \"{id}\"\n\t\"ContentRoot\" {content}\n{mapping}}}\n"
            ),
        )?;
        depots += &format!("\t\t\"{id}\" {}\n", path(&file)?);
    }
    let (file, description, output) = (
        folder.join(format!("app_{app}.vdf")),
        quoted(description),
        path(&folder.join("output"))?,
    );
    let head =
        format!("\t\"AppID\" \"{app}\"\n\t\"Desc\" {description}\n\t\"BuildOutput\" {output}\n");
    disk::write(
        &file,
        format!("\"AppBuild\"\n{{\n{head}\t\"Depots\"\n\t{{\n{depots}\t}}\n}}\n"),
    )?;
    Ok(file)
}
