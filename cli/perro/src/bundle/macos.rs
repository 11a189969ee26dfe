//! The layout of a `.app`.

use super::{Identity, escape};
use crate::{Error, disk::write};
use std::path::{Path, PathBuf};

/// Writes all but the executable, whose path it gives.
pub(super) fn lay_out(app: &Path, identity: &Identity<'_>) -> Result<PathBuf, Error> {
    let (contents, settings, icon) = (
        app.join("Contents"),
        identity.settings,
        identity.icon_as_png(512),
    );
    let [major, minor, patch, _] = identity.version_numbers();
    let (id, version) = (identity.id(), format!("{major}.{minor}.{patch}"));
    let keys = [
        ("CFBundleExecutable", Some("game")),
        ("CFBundlePackageType", Some("APPL")),
        ("CFBundleIdentifier", Some(&id)),
        ("CFBundleName", Some(&settings.name)),
        ("CFBundleDisplayName", Some(&settings.name)),
        ("CFBundleShortVersionString", Some(&version)),
        ("CFBundleVersion", Some(&version)),
        ("CFBundleIconFile", icon.as_ref().map(|_| "icon.icns")),
        (
            "LSApplicationCategoryType",
            Some("public.app-category.games"),
        ),
        ("NSHumanReadableCopyright", settings.copyright.as_deref()),
    ];
    let entry = |(key, text): (_, Option<&str>)| {
        Some(format!(
            "  <key>{key}</key><string>{}</string>\n",
            escape(text?)
        ))
    };
    let entries = String::from_iter(keys.into_iter().filter_map(entry));
    write(
        &contents.join("Info.plist"),
        format!(
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<plist version=\"1.0\"><dict>\n{entries}  <key>NSHighResolutionCapable</key><true/>\n</dict></plist>\n"
        ),
    )?;
    if let Some(png) = icon {
        // A family with one member, of 512 pixels. Each length counts its own header.
        let [whole, member] = [16, 8].map(|header| (png.len() as u32 + header).to_be_bytes());
        write(
            &contents.join("Resources/icon.icns"),
            [b"icns", &whole, b"ic09", &member, &png[..]].concat(),
        )?;
    }
    let programs = contents.join("MacOS");
    std::fs::create_dir(&programs).map_err(Error::file("create", &programs))?;
    Ok(programs.join("game"))
}
