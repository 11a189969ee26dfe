//! `perro install`: keeps one marked block in each shell profile, and leaves every other byte alone.

use crate::{Error, disk, machine, report};
use std::path::{Path, PathBuf};
use std::{env, fs, io};

const START: &[u8] = b"# >>> perro >>>";
const END: &[u8] = b"# <<< perro <<<";

/// The words that run `perro`. One that lies in a checkout is built anew from there when that changes.
fn words() -> Result<Vec<String>, Error> {
    let text = |path: PathBuf| {
        path.into_os_string()
            .into_string()
            .map_err(|it| Error::NotUnicode(it.into()))
    };
    let Some(checkout) = machine::checkout() else {
        return Ok(vec![text(machine::program()?)?]);
    };
    let manifest = text(checkout.join("Cargo.toml"))?;
    let words = [
        "cargo",
        "run",
        "--quiet",
        "--release",
        "--manifest-path",
        &manifest,
        "-p",
        "perro_cli",
        "--",
    ];
    Ok(words.map(String::from).into())
}

fn function(words: &[String], is_powershell: bool) -> String {
    let quote = |word: &String| match is_powershell {
        true => format!(
            "'{}'",
            word.replace('\'', "''")
                .replace('’', "’’")
                .replace('‘', "‘‘")
        ),
        false => format!("'{}'", word.replace('\'', r"'\''")),
    };
    let line = Vec::from_iter(words.iter().map(quote)).join(" ");
    match is_powershell {
        true => format!("function perro {{ & {line} @args }}"),
        // An alias of that name would be expanded in the definition.
        false => format!("unalias perro 2>/dev/null || true\nperro() {{ {line} \"$@\"; }}"),
    }
}

/// `profile` with `function` in its block, or the number of a line whose mark has no partner.
fn with_block(profile: &[u8], function: &str) -> Result<Vec<u8>, usize> {
    let block = [START, b"\n", function.as_bytes(), b"\n", END, b"\n"].concat();
    let (mut text, mut block, mut opened) = (Vec::new(), Some(block), None);
    for (number, line) in (1..).zip(profile.split_inclusive(|&it| it == b'\n')) {
        match (line.trim_ascii(), opened) {
            (START, None) => opened = Some(number),
            (START, Some(first)) => return Err(first),
            (END, None) => return Err(number),
            (END, Some(_)) => {
                text.extend(block.take().unwrap_or_default());
                opened = None;
            }
            (_, None) => text.extend(line),
            (_, Some(_)) => {}
        }
    }
    if let Some(block) = block {
        text.extend((!text.is_empty() && !text.ends_with(b"\n")).then_some(b'\n'));
        text.extend(block);
    }
    opened.map_or(Ok(text), Err)
}

fn update(path: &Path, function: &str) -> Result<(), Error> {
    let old = match fs::read(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
        read => read.map_err(Error::file("read", path))?,
    };
    if old.contains(&0) {
        let cause = io::Error::other("it is not UTF-8; save it as that");
        return Err(Error::file("write", path)(cause));
    }
    let new = with_block(&old, function).map_err(|line| Error::Profile(path.to_owned(), line))?;
    if new != old {
        disk::edit(path, &new)?;
    }
    report::status(
        if new == old { "Unchanged" } else { "Updated" },
        path.display(),
    );
    Ok(())
}

pub fn install() -> Result<(), Error> {
    let home = env::home_dir().ok_or(Error::NoHome)?;
    let profiles: &[&str] = match cfg!(windows) {
        true => &[
            "Documents/PowerShell/Microsoft.PowerShell_profile.ps1",
            "Documents/WindowsPowerShell/Microsoft.PowerShell_profile.ps1",
        ],
        false => &[".profile", ".bashrc", ".zshrc"],
    };
    let function = function(&words()?, cfg!(windows));
    // One that cannot be changed keeps no other from it.
    let mut errors = Vec::from_iter(
        profiles
            .iter()
            .filter_map(|name| update(&home.join(name), &function).err()),
    );
    let last = errors.pop();
    errors.iter().for_each(report::error);
    last.map_or(Ok(()), Err)?;
    report::status("Installed", "open a new shell to use `perro`");
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_block_is_replaced_in_place_and_the_rest_keeps_its_bytes() {
        let first = with_block(b"caf\xe9\r\nlast", "one").unwrap();
        assert_eq!(
            first,
            b"caf\xe9\r\nlast\n# >>> perro >>>\none\n# <<< perro <<<\n"
        );
        assert_eq!(with_block(&first, "one").unwrap(), first);
        let twice = [&first[..], b"after\n", &first].concat();
        let second = with_block(&twice, "two").unwrap();
        assert_eq!(
            second,
            b"caf\xe9\r\nlast\n# >>> perro >>>\ntwo\n# <<< perro <<<\nafter\ncaf\xe9\r\nlast\n"
        );
    }

    #[test]
    fn a_mark_with_no_partner_is_refused() {
        assert_eq!(
            with_block(b"a\n# >>> perro >>>\nexport MINE=1\n", "x"),
            Err(2)
        );
        assert_eq!(with_block(b"# <<< perro <<<\n", "x"), Err(1));
    }

    #[cfg(unix)]
    #[test]
    fn a_linked_profile_stays_linked_and_the_path_stays_text() {
        let home = tempfile::tempdir().unwrap();
        let [link, real] = ["profile", "real"].map(|name| home.path().join(name));
        fs::write(&real, "alias perro=false\n").unwrap();
        std::os::unix::fs::symlink("real", &link).unwrap();
        let odd = "it's $HOME `id` é";
        update(
            &link,
            &function(&["printf".into(), "%s|".into(), odd.into()], false),
        )
        .unwrap();
        assert!(link.is_symlink());
        let mut shell = std::process::Command::new("sh");
        let output = shell
            .args(["-c", ". \"$0\"\nperro 'a b'"])
            .arg(&real)
            .output()
            .unwrap();
        assert_eq!(
            String::from_utf8_lossy(&output.stdout),
            format!("{odd}|a b|")
        );
    }
}
