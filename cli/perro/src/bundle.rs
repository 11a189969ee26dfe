//! Turns what the compiler made into what players get. The output changes by a rename at the very end, so it is always a whole game.

pub mod android;
mod macos;
#[cfg(all(test, unix))]
pub mod tests;
pub mod web;
mod windows;

use crate::platform::{self, System};
use crate::{Error, disk};
use image::{DynamicImage, RgbaImage, imageops};
use perro_baked::Settings;
use perro_source::ResFolder;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

/// A game as a system shows it.
pub struct Identity<'a> {
    pub settings: &'a Settings,
    /// A square.
    pub icon: Option<DynamicImage>,
}

impl<'a> Identity<'a> {
    /// The baker has reported what is wrong with the icon.
    pub fn of(settings: &'a Settings, files: &ResFolder) -> Self {
        let icon = || {
            let imported = perro_import::import(
                &settings.icon,
                &files.read(&settings.icon).ok()?,
                files,
                Default::default(),
            )
            .ok()?;
            let png = perro_media::Rgba8::of(&*imported.part::<perro_media::Image>("")?)
                .to_png()
                .ok()?;
            let icon = image::load_from_memory(&png)
                .ok()?
                .resize(512, 512, imageops::Lanczos3);
            let mut square = RgbaImage::new(512, 512);
            let [x, y] = [icon.width(), icon.height()].map(|side| i64::from(512 - side) / 2);
            imageops::replace(&mut square, &icon.into_rgba8(), x, y);
            Some(square.into())
        };
        Self {
            settings,
            icon: icon(),
        }
    }

    fn icon_as_png(&self, side: u32) -> Option<Vec<u8>> {
        let mut png = std::io::Cursor::new(Vec::new());
        let icon = self.icon.as_ref()?.resize(side, side, imageops::Lanczos3);
        icon.write_to(&mut png, image::ImageFormat::Png)
            .ok()
            .map(|()| png.into_inner())
    }

    fn version(&self) -> &str {
        self.settings.version.as_deref().unwrap_or("0.1.0")
    }

    /// The first numbers of the version, before any `-` or `+`.
    fn version_numbers(&self) -> [u16; 4] {
        let core = self.version().split(['-', '+']).next().unwrap_or_default();
        let mut numbers = core
            .split(|it: char| !it.is_ascii_digit())
            .filter(|it| !it.is_empty());
        [(); 4].map(|()| {
            numbers
                .next()
                .map_or(0, |it| it.parse().unwrap_or(u16::MAX))
        })
    }

    /// `com.COMPANY.NAME`, in the letters that both Apple and Android allow.
    pub fn id(&self) -> String {
        let word = |text: &str| {
            let plain =
                String::from_iter(text.chars().filter(char::is_ascii_alphanumeric)).to_lowercase();
            match plain.starts_with(|it: char| it.is_ascii_alphabetic()) && text.is_ascii() {
                true => plain,
                false => format!("x{plain}{:04x}", perro_ids::string_to_u64(text) as u16),
            }
        };
        format!(
            "com.{}.{}",
            word(self.settings.company.as_deref().unwrap_or("perro")),
            word(&self.settings.name)
        )
    }
}

/// `text` for an element or a quoted attribute, of HTML or XML.
fn escape(text: &str) -> String {
    let text = text.replace(
        |it: char| it.is_control() || matches!(it, '\u{fffe}' | '\u{ffff}'),
        " ",
    );
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}

/// The folder of `output` that gets shipped.
pub fn folder(output: &Path, slug: &str, os: &str, arch: &str) -> PathBuf {
    output.join(format!("{slug}-{os}-{arch}"))
}

/// What starts the game in such a folder.
pub fn launcher(system: System) -> &'static str {
    match system {
        System::Windows => "game.exe",
        System::Macos => "game.app",
        _ => "game",
    }
}

/// A game for a desktop.
pub struct Program<'a> {
    pub system: System,
    pub executable: &'a Path,
    /// The libraries that it needs beside it.
    pub companions: &'a [PathBuf],
    pub has_console: bool,
}

/// Puts the game into `folder`, and gives its launcher.
pub fn desktop(
    program: &Program<'_>,
    identity: &Identity<'_>,
    folder: &Path,
) -> Result<PathBuf, Error> {
    let game = folder.join(launcher(program.system));
    let copy_companions = |to: &Path| disk::copy_into(to, program.companions);
    let copy = |to: &Path| {
        fs::copy(program.executable, to)
            .map(drop)
            .map_err(Error::file("copy", program.executable))
    };
    replace(
        &game,
        folder.parent().unwrap_or(folder),
        |new| match program.system {
            System::Macos => {
                let executable = macos::lay_out(new, identity)?;
                copy(&executable).and_then(|()| copy_companions(&executable.with_file_name("")))
            }
            System::Windows => {
                let plain = disk::read(program.executable)?;
                disk::write(new, windows::dress(&plain, identity, program.has_console)?)
                    .and_then(|()| copy_companions(folder))
            }
            _ => copy(new).and_then(|()| copy_companions(folder)),
        },
    )?;
    Ok(game)
}

/// Makes one executable of those for several processors.
pub fn join(lipo: &Path, slices: &[PathBuf], joined: &Path) -> Result<(), Error> {
    platform::run(
        Command::new(lipo)
            .arg("-create")
            .args(slices)
            .arg("-output")
            .arg(joined),
    )
    .map(drop)
}

/// Has `make` write a file or a folder, which then takes the place of `path`. It is made in `output`,
/// outside all that gets shipped; what a kill leaves there, the next build removes.
pub fn replace(
    path: &Path,
    output: &Path,
    make: impl FnOnce(&Path) -> Result<(), Error>,
) -> Result<(), Error> {
    let partial = output.join(".partial");
    let [new, old] = ["new", "old"].map(|it| partial.join(it));
    let clear = || fs::remove_dir_all(&partial).or_else(|_| fs::remove_file(&partial));
    let _ = clear();
    disk::create_folder(&partial)?;
    let swap = || {
        path.parent().map(fs::create_dir_all).transpose()?;
        if new.is_file() {
            File::options().write(true).open(&new)?.sync_all()?;
        }
        // Neither a folder nor, on Windows, a running program can be written over. Both can be moved.
        fs::rename(&new, path).or_else(|cause| {
            fs::rename(path, &old).map_err(|_| cause)?;
            fs::rename(&new, path).inspect_err(|_| drop(fs::rename(&old, path)))
        })
    };
    let replaced = make(&new).and_then(|()| swap().map_err(Error::file("write", path)));
    let _ = clear();
    replaced
}
