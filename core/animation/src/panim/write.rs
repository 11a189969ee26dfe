//! Writes a clip's tracks as `.panim` text.

use std::fmt::Write;

use crate::sample::{parts, quaternion, sample};
use crate::{ArchivedClip, ArchivedSkeleton, ArchivedTarget, ArchivedTrack, Property};

/// The most keys that one text holds.
const MAX_KEYS: f64 = 20e6;

/// The text of a clip that is sampled `fps` times a second. Events are left out, and so are morph
/// weights, which `.panim` has no key for.
///
/// `.panim` counts a bone's rotation from its rest pose, so absolute rotations need the bones of
/// `skeleton`. A node's absolute transform is written as it is, and then plays as an offset.
pub fn to_panim(
    clip: &ArchivedClip,
    fps: f32,
    skeleton: Option<&ArchivedSkeleton>,
) -> Result<String, String> {
    if !(fps > 0.0 && fps.is_finite()) {
        return Err(format!("the frame rate must be above 0, not {fps}"));
    }
    let own_fps = f64::from(clip.fps.to_native());
    let frames = f64::from(clip.last_frame.to_native()) / own_fps * f64::from(fps);
    let last = (frames - 1e-3).ceil().max(0.0);
    if last > super::MAX_FRAME.into() || last * clip.tracks.len() as f64 > MAX_KEYS {
        return Err(format!(
            "at {fps} fps the clip has too many frames or keys for a text"
        ));
    }
    let name = clip.name.replace(['\n', '\\'], " ").replace('"', "\\\"");
    let mut text =
        format!("[Animation]\nname = \"{name}\"\nfps = {fps}\n[/Animation]\n\n[Objects]\n");
    let names: Vec<_> = clip.objects.iter().map(|it| spelt(&it.name)).collect();
    for (name, object) in names.iter().zip(clip.objects.iter()) {
        let _ = writeln!(text, "{name} = {}", object.node_type);
    }
    text += "[/Objects]\n";

    let tracks = clip.tracks.iter();
    let tracks = tracks.filter(|it| Property::from(&it.channel.property) != Property::MorphWeights);
    let mut tracks: Vec<_> = tracks.map(|it| (it, rest_rotation(it, skeleton))).collect();
    tracks.sort_by_key(|(track, _)| track.channel.object);
    for frame in 0..=last as u32 {
        let seconds = f64::from(frame) / f64::from(fps);
        let time = if clip.smooth {
            seconds
        } else {
            seconds * own_fps
        } as f32;
        let _ = writeln!(text, "\n[Frame{frame}]");
        for tracks in tracks.chunk_by(|a, b| a.0.channel.object == b.0.channel.object) {
            let object = tracks[0].0.channel.object.to_native() as usize;
            let _ = writeln!(text, "@{} {{", names[object]);
            for &(track, rest) in tracks {
                let mut value = sample(clip, track, 0, time);
                if let Some(rest) = rest {
                    value = parts(quaternion(rest).inverse() * quaternion(value));
                }
                let _ = write_key(&mut text, clip, track, value);
            }
            text += "}\n";
        }
        let _ = writeln!(text, "[/Frame{frame}]");
    }
    Ok(text)
}

fn spelt(name: &str) -> String {
    match name.chars().all(|it| it.is_alphanumeric() || it == '_') && !name.is_empty() {
        true => name.to_owned(),
        false => quoted(name),
    }
}

fn quoted(name: &str) -> String {
    let quote = if name.contains('"') { '\'' } else { '"' };
    format!("{quote}{}{quote}", name.replace('\n', " "))
}

fn rest_rotation(track: &ArchivedTrack, skeleton: Option<&ArchivedSkeleton>) -> Option<[f32; 4]> {
    let (channel, bones) = (&track.channel, &skeleton?.bones);
    if channel.relative || Property::from(&channel.property) != Property::Rotation3D {
        return None;
    }
    let bone = match &channel.target {
        ArchivedTarget::Node => None,
        ArchivedTarget::BoneIndex(index) => bones.get(index.to_native() as usize),
        ArchivedTarget::BoneName(name) => bones.iter().find(|bone| bone.name == *name),
    };
    Some(bone?.rest.rotation.map(f32::from))
}

fn write_key(
    text: &mut String,
    clip: &ArchivedClip,
    track: &ArchivedTrack,
    value: [f32; 4],
) -> std::fmt::Result {
    let (property, [x, y, z, w]) = (Property::from(&track.channel.property), value);
    match &track.channel.target {
        ArchivedTarget::Node => write!(text, "    "),
        ArchivedTarget::BoneIndex(index) => write!(text, "    bone[{index}]."),
        ArchivedTarget::BoneName(name) => write!(text, "    bone[{}].", quoted(name)),
    }?;
    write!(text, "{} = ", property.key())?;
    match property.width() {
        _ if property.is_flag() => writeln!(text, "{}", x != 0.0),
        _ if property.asset().is_some() => writeln!(text, "\"{}\"", clip.paths[x as usize]),
        Some(2) => writeln!(text, "({x}, {y})"),
        Some(3) => writeln!(text, "({x}, {y}, {z})"),
        Some(4) => writeln!(text, "({x}, {y}, {z}, {w})"),
        _ => writeln!(text, "{x}"),
    }
}
