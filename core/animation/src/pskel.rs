//! Reads `.pskel`, `.pskel2d` and `.pskel3d` files.

use perro_assets::{Import, has_extension};
use perro_source::{Diagnostic, Source, Warnings};
use rustc_hash::FxHashSet;

use crate::sample::{euler, parts, quaternion};
use crate::text::{find_unquoted, numbers, unquoted};
use crate::{Bone, Place, Skeleton};

const KEYS: &str = "parent rest_pos rest_scale rest_rot rest_rot_deg rest_rotation_deg \
    inv_pos inv_scale inv_rot inv_rot_deg inv_rotation_deg";

/// The [`Importer`](perro_assets::Importer) of skeleton files.
pub fn import_skeleton(import: &mut Import<'_>) -> Result<(), Diagnostic> {
    if import.bytes.starts_with(b"PSKEL") {
        let error = import.error("this is a skeleton from another engine's build, not its text");
        return Err(error.help("use the text file or the glTF model that it was built from"));
    }
    let is_2d = has_extension(import.path.file, "pskel2d");
    let source = import.source()?;
    let bones = read(&source, is_2d, &mut Warnings::new(&mut import.out.warnings))?;
    import.emit("", &Skeleton { is_2d, bones })
}

/// The name in a `[bone NAME]` line. A bare one may hold what would otherwise start a comment.
fn heading<'a>(line: &'a str, code: &'a str) -> Option<&'a str> {
    let inside = |text: &'a str| text.strip_prefix("[bone")?.strip_suffix(']');
    Some(unquoted(inside(code).or(inside(line))?.trim()))
}

fn read(
    source: &Source,
    is_2d: bool,
    warnings: &mut Warnings<'_>,
) -> Result<Vec<Bone>, Diagnostic> {
    let at = |part| source.locate(part);
    let (mut bones, mut parents) = (Vec::new(), Vec::new());
    let (mut names, mut open) = (FxHashSet::default(), None);
    for line in source.lines().map(str::trim) {
        let code = line[..find_unquoted(line, "")].trim_end();
        if code.is_empty() {
        } else if let Some(name) = heading(line, code) {
            if open.replace(line).is_some() {
                return Err(at(line).error("expected `[/bone]` before the next bone"));
            }
            if !names.insert(name) {
                let message =
                    format!("an earlier bone is named `{name}`, so no name finds this one");
                warnings.warn(&at(name), message);
            }
            parents.push(line);
            bones.push(Bone {
                name: name.to_owned(),
                parent: -1,
                rest: Place::IDENTITY,
                inv_bind: Place::IDENTITY,
            });
        } else if open.is_none() {
            return Err(at(code).error("expected `[bone \"Name\"]`"));
        } else if code == "[/bone]" {
            open = None;
        } else if let Some((key, value)) = code.split_once('=') {
            let (key, value, last) = (key.trim(), value.trim(), bones.len() - 1);
            if key == "parent" {
                let fault = |_| at(value).error("expected the parent's index, a whole number");
                (bones[last].parent, parents[last]) = (value.parse().map_err(fault)?, value);
            } else {
                assign(source, &mut bones[last], is_2d, key, value)?;
            }
        } else {
            return Err(at(code).error("expected `key = value` or `[/bone]`"));
        }
    }
    if let Some(line) = open {
        return Err(at(line).error("this bone is never closed with `[/bone]`"));
    }
    if bones.is_empty() {
        warnings.warn(&source.at(0..0), "the skeleton has no bone");
    }

    let count = bones.len() as i32;
    for ((index, bone), written) in (0..).zip(&mut bones).zip(parents) {
        if !(-1..count).contains(&bone.parent) || bone.parent == index {
            let message = format!("no other bone has the index {written}, so this is a root");
            warnings.warn(&at(written), message);
            bone.parent = -1;
        } else if bone.parent > index {
            warnings.warn(&at(written), "this parent is listed after its child");
        }
    }
    Ok(bones)
}

fn assign(
    source: &Source,
    bone: &mut Bone,
    is_2d: bool,
    key: &str,
    value: &str,
) -> Result<(), Diagnostic> {
    let vector = |z| match is_2d {
        true => numbers(source, value).map(|[x, y]| [x, y, z]),
        false => numbers(source, value),
    };
    let angle = |unit: fn(f32) -> f32| numbers(source, value).map(|[it]| [unit(it), 0.0, 0.0, 1.0]);
    let (own, part) = match key.split_once('_') {
        Some(("inv", part)) => (&mut bone.inv_bind, part),
        Some(("rest", part)) => (&mut bone.rest, part),
        _ => (&mut bone.rest, ""),
    };
    match part {
        "pos" => own.position = vector(0.0)?,
        "scale" => own.scale = vector(1.0)?,
        "rot" if is_2d => own.rotation = angle(|it| it)?,
        "rot" => own.rotation = parts(quaternion(numbers(source, value)?).normalized()),
        "rot_deg" | "rotation_deg" if is_2d => own.rotation = angle(f32::to_radians)?,
        "rot_deg" | "rotation_deg" => own.rotation = euler(vector(0.0)?.map(f32::to_radians)),
        _ => {
            let error = source
                .locate(key)
                .error(format!("a bone has no key `{key}`"));
            return Err(error.suggest(key, KEYS.split(' ')));
        }
    }
    Ok(())
}
