//! Gives a Windows program its icon and its version, with no resource compiler.

use super::Identity;
use crate::Error;
use editpe::constants::{IMAGE_SUBSYSTEM_WINDOWS_CUI, IMAGE_SUBSYSTEM_WINDOWS_GUI};
use editpe::types::{VersionU16, VersionU32};
use editpe::{
    Image, ResourceEntry, ResourceEntryName, ResourceTable, VersionInfo, VersionStringTable,
};

/// American English, in UTF-16.
const LANGUAGE: VersionU16 = VersionU16 {
    major: 0x0409,
    minor: 0x04b0,
};

pub(super) fn dress(
    executable: &[u8],
    identity: &Identity<'_>,
    has_console: bool,
) -> Result<Vec<u8>, Error> {
    let dressed = || -> Result<_, Box<dyn std::error::Error>> {
        let mut image = Image::parse(executable)?;
        let mut resources = image.resource_directory().cloned().unwrap_or_default();
        identity
            .icon
            .iter()
            .try_for_each(|it| resources.set_main_icon(it))?;
        resources.set_version_info(&version(identity))?;
        pad(resources.root_mut());
        image.set_resource_directory(resources)?;
        image.set_subsystem(if has_console {
            IMAGE_SUBSYSTEM_WINDOWS_CUI
        } else {
            IMAGE_SUBSYSTEM_WINDOWS_GUI
        });
        Ok(image.data().to_vec())
    };
    dressed().map_err(|cause| Error::Bundle("the icon and version of game.exe", cause.to_string()))
}

/// Readers expect each resource at a multiple of 4, and editpe leaves no gaps. So each is padded, and
/// the icon gets a number in place of its name, which would stand before them all.
fn pad(table: &mut ResourceTable) {
    if let Some(icon) = table.remove(ResourceEntryName::from_string("MAINICON")) {
        table.insert(ResourceEntryName::ID(1), icon);
    }
    for name in Vec::from_iter(table.entries().into_iter().cloned()) {
        match table.get_mut(name) {
            Some(ResourceEntry::Table(inner)) => pad(inner),
            Some(ResourceEntry::Data(data)) => {
                let mut bytes = data.data().to_vec();
                bytes.resize(bytes.len().next_multiple_of(4), 0);
                data.set_data(bytes);
            }
            None => {}
        }
    }
}

fn version(identity: &Identity<'_>) -> VersionInfo {
    let (settings, version) = (identity.settings, identity.version());
    let strings = [
        ("ProductName", Some(&*settings.name)),
        (
            "FileDescription",
            settings.description.as_deref().or(Some(&settings.name)),
        ),
        ("FileVersion", Some(version)),
        ("ProductVersion", Some(version)),
        ("CompanyName", settings.company.as_deref()),
        ("LegalCopyright", settings.copyright.as_deref()),
        ("LegalTrademarks", settings.trademark.as_deref()),
        ("OriginalFilename", Some("game.exe")),
    ];
    let [a, b, c, d] = identity.version_numbers().map(u32::from);
    let mut info = VersionInfo {
        strings: vec![VersionStringTable {
            key: format!("{:04X}{:04X}", { LANGUAGE.major }, { LANGUAGE.minor }),
            strings: strings
                .into_iter()
                .filter_map(|(key, text)| Some((key.into(), text?.replace('\0', " "))))
                .collect(),
        }],
        vars: vec![LANGUAGE],
        ..Default::default()
    };
    let numbers = VersionU32 {
        major: a << 16 | b,
        minor: c << 16 | d,
    };
    (info.info.file_version, info.info.product_version) = (numbers, numbers);
    info
}
