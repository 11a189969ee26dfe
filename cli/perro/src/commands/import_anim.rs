//! `perro import_anim`: converts a clip, with options from the command line over those of a file.

use crate::{Error, disk, report};
use clap::Args;
use perro_bake::Conversion;
use perro_source::{Diagnostic, Source};
use serde::Deserialize;
use std::path::{Path, PathBuf};
use toml::Spanned;

#[derive(Debug, Args)]
#[command(allow_negative_numbers = true)]
pub struct ImportAnim {
    /// The .glb or .gltf file
    model: Option<PathBuf>,
    /// The same
    #[arg(
        long,
        visible_alias = "in",
        value_name = "MODEL",
        conflicts_with = "model"
    )]
    input: Option<PathBuf>,
    /// The .panim file to write
    #[arg(long, visible_alias = "out", value_name = "FILE")]
    output: Option<PathBuf>,
    /// The clip's name or index [default: 0]
    #[arg(long)]
    clip: Option<String>,
    /// How many keys a second to write [default: 60]
    #[arg(long)]
    fps: Option<f32>,
    /// The object that the bones' tracks go to [default: Rig]
    #[arg(long, value_name = "NAME")]
    skeleton: Option<String>,
    /// A .pretarget file that moves the bones' tracks to another rig
    #[arg(long, visible_alias = "retarget", value_name = "FILE")]
    retarget_map: Option<PathBuf>,
    /// The model that has that rig's rest poses
    #[arg(long, value_name = "MODEL")]
    target_rig: Option<PathBuf>,
    /// A TOML file with any of these options, which flags override
    #[arg(long, value_name = "FILE")]
    options: Option<PathBuf>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct Saved {
    version: Option<Spanned<i64>>,
    input: Option<PathBuf>,
    output: Option<PathBuf>,
    clip: Option<Clip>,
    fps: Option<f32>,
    skeleton: Option<String>,
    retarget_map: Option<PathBuf>,
    target_rig: Option<PathBuf>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a clip's name or index")]
enum Clip {
    Name(String),
    Index(usize),
}

fn read_options(path: &Path) -> Result<Saved, Error> {
    let bytes = disk::read(path)?;
    let source = Source::decode(path.display().to_string(), &bytes)?;
    let fault = |bytes, message: &str| Diagnostic::error(message).at(source.at(bytes));
    let saved: Saved = toml::from_str(source.text())
        .map_err(|it| fault(it.span().unwrap_or(0..0), it.message()))?;
    match &saved.version {
        Some(version) if *version.get_ref() != 1 => {
            Err(fault(version.span(), "only version 1 can be read").into())
        }
        _ => Ok(saved),
    }
}

pub fn import_anim(args: ImportAnim) -> Result<(), Error> {
    let saved = args
        .options
        .as_deref()
        .map(read_options)
        .transpose()?
        .unwrap_or_default();
    let input = args
        .model
        .or(args.input)
        .or(saved.input)
        .ok_or_else(|| Error::usage("name the model to convert"))?;
    let output = args
        .output
        .or(saved.output)
        .ok_or_else(|| Error::usage("`--output` must name the file to write"))?;
    let (map, rig) = (
        args.retarget_map.or(saved.retarget_map),
        args.target_rig.or(saved.target_rig),
    );
    let fps = args.fps.or(saved.fps).unwrap_or(60.0);
    if !output
        .extension()
        .is_some_and(|it| it.eq_ignore_ascii_case("panim"))
    {
        return Err(Error::usage("the output must be a `.panim` file"));
    }
    if rig.is_some() && map.is_none() {
        return Err(Error::usage("`--target-rig` needs `--retarget-map`"));
    }
    if !(fps > 0.0 && fps <= 1000.0) {
        return Err(Error::usage(
            "`--fps` must be a number above 0, and at most 1000",
        ));
    }
    let clip = args.clip.or(saved.clip.map(|clip| match clip {
        Clip::Name(name) => name,
        Clip::Index(index) => index.to_string(),
    }));
    let skeleton = args.skeleton.or(saved.skeleton);
    let conversion = Conversion {
        input: &input,
        clip: clip.as_deref().unwrap_or("0"),
        fps,
        skeleton: skeleton.as_deref().unwrap_or("Rig"),
        retarget: map.as_deref().map(|map| (map, rig.as_deref())),
    };
    let text = report::with_warnings(|warnings| perro_bake::convert_clip(&conversion, warnings))?;
    disk::write(&disk::absolute(&output)?, text)?;
    report::status("Converted", output.display());
    Ok(())
}
