//! Where the URI of a buffer or an image leads. No result lies outside the model's own root.

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use percent_encoding::percent_decode_str;
use perro_assets::{Files, Import};

use crate::error::{Error, Result, invalid};

const MAX_URI_BYTES: usize = 4096;

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    GeneralPurposeConfig::new()
        .with_decode_padding_mode(DecodePaddingMode::Indifferent)
        .with_decode_allow_trailing_bits(true),
);

/// The bytes that `uri` holds, or names from `model`.
pub(crate) fn read(uri: &str, model: &Import<'_>) -> Result<Vec<u8>> {
    if let Some(bytes) = data(uri) {
        return bytes;
    }
    let path = file(uri, model.path.file, model.files)?;
    let bytes = model.files.read(&path);
    let bytes = bytes.map_err(|cause| Error::Invalid(cause.message().to_owned()))?;
    if bytes.starts_with(b"version https://git-lfs") {
        return invalid(format!("`{path}` is a Git LFS pointer; run `git lfs pull`"));
    }
    Ok(bytes)
}

/// The bytes of a data URI, or `None` for another kind.
pub(crate) fn data(uri: &str) -> Option<Result<Vec<u8>>> {
    let Some((header, payload)) = uri.strip_prefix("data:")?.split_once(',') else {
        return Some(invalid("its data URI has no comma"));
    };
    let unescaped = || percent_decode_str(payload);
    if !header.ends_with(";base64") {
        return Some(Ok(unescaped().collect()));
    }
    let bytes = BASE64.decode(payload).or_else(|_| {
        let letters = unescaped().filter(|byte| !byte.is_ascii_whitespace());
        BASE64.decode(letters.collect::<Vec<_>>())
    });
    Some(bytes.map_err(|cause| Error::Invalid(format!("its data URI is not base64: {cause}"))))
}

/// The path of the file that `uri` names from `model`. It need not exist.
pub(crate) fn file(uri: &str, model: &str, files: &dyn Files) -> Result<String> {
    if uri.len() > MAX_URI_BYTES {
        return invalid(format!("its URI is longer than {MAX_URI_BYTES} bytes"));
    }
    let decoded = join(model, &percent_decode_str(uri).decode_utf8_lossy())?;
    if uri.contains('%') && !files.contains(&decoded) {
        // Some exporters do not escape, so this may be a percent sign in the file's name.
        let raw = join(model, uri).ok().filter(|raw| files.contains(raw));
        return Ok(raw.unwrap_or(decoded));
    }
    Ok(decoded)
}

fn join(model: &str, relative: &str) -> Result<String> {
    let (scheme, path) = model.split_once("://").unwrap_or(("res", model));
    let outside = || {
        invalid(format!(
            "`{relative}` is outside {scheme}://; put the file beside the model, \
             and name it by a relative path"
        ))
    };
    if relative.starts_with(['/', '\\']) || relative.contains(':') {
        return outside();
    }
    let mut parts: Vec<_> = path.split('/').collect();
    parts.pop();
    // The first part of such a path names the pack.
    let floor = usize::from(scheme == "dlc");
    for part in relative.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." if parts.len() <= floor => return outside(),
            ".." => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    Ok(format!("{scheme}://{}", parts.join("/")))
}
