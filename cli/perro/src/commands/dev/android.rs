//! `perro dev --target android`: installs the game on the one device or emulator, starts it and shows its log.

use crate::bundle::android::ACTIVITY;
use crate::commands::build::{self, Order};
use crate::platform::android::{ABIS, Sdk};
use crate::platform::{Lack, run};
use crate::{Error, args, project, report, workspace::Workspace};
use std::path::Path;
use std::process::{Command, ExitCode};

pub(super) fn play(args: &args::Run) -> Result<ExitCode, Error> {
    let (root, sdk) = (project::find(&args.place.path)?, Sdk::find()?);
    let adb = sdk.adb()?;
    let abi = abi_of_device(&adb)?;
    perro_bake::start_threads()?;
    let (apk, id) = build::android(
        &Order::for_dev(&root, &Workspace::hold(&root)?, args),
        &sdk,
        abi,
        "android-dev",
    )?;
    report::status("Running", &id);
    start(&adb, &apk, &id)
}

fn abi_of_device(adb: &Path) -> Result<(&'static str, &'static str), Lack> {
    let offered = run(Command::new(adb).args(["shell", "getprop", "ro.product.cpu.abilist"])).map_err(|cause| {
        let advice = format!("start an emulator or connect a phone with USB debugging on; among several, name one in ANDROID_SERIAL\nnote: {cause}");
        Lack::Tool("an Android device".into(), advice)
    })?;
    let abi = offered
        .trim()
        .split(',')
        .find_map(|abi| ABIS.into_iter().find(|it| it.0 == abi));
    abi.ok_or(Lack::Tool(
        "a 64-bit Android device".into(),
        format!("this one runs {}", offered.trim()),
    ))
}

fn start(adb: &Path, apk: &Path, id: &str) -> Result<ExitCode, Error> {
    run(Command::new(adb).args(["install", "-r", "-d"]).arg(apk))?;
    run(Command::new(adb).args(["logcat", "-c"]))?;
    run(Command::new(adb).args([
        "shell",
        "am",
        "start",
        "-S",
        "-n",
        &format!("{id}/{ACTIVITY}"),
    ]))?;
    let log = Command::new(adb)
        .args(["logcat", "-v", "raw", "-s", "RustStdoutStderr", "DEBUG"])
        .status();
    Ok(ExitCode::from(u8::from(
        !log.map_err(Error::file("start", adb))?.success(),
    )))
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;
    use crate::bundle::tests::stand_in;

    #[test]
    fn the_device_chooses_the_processor_and_gets_the_game() {
        let folder = tempfile::tempdir().unwrap();
        let adb = stand_in(folder.path(), "adb", "echo x86_64,arm64-v8a");
        assert_eq!(abi_of_device(&adb).unwrap().1, "x86_64-linux-android");
        start(&adb, "my game.apk".as_ref(), "com.a.b").unwrap();
        let calls = std::fs::read_to_string(folder.path().join("calls")).unwrap();
        assert!(
            calls.contains("<install><-r><-d><my game.apk>")
                && calls.contains("<-n><com.a.b/android.app.NativeActivity>"),
            "{calls}"
        );
        let absent = stand_in(folder.path(), "absent", "echo no devices >&2; exit 1");
        let message = abi_of_device(&absent).unwrap_err().to_string();
        assert!(
            message.contains("emulator") && message.contains("no devices"),
            "{message}"
        );
    }
}
