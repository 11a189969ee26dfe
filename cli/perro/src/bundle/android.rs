//! Makes an APK with the SDK's own tools. The game is a native activity, so there is no Java to compile.

use super::{Identity, escape, replace};
use crate::platform::android::{OLDEST_API, Sdk};
use crate::{Error, disk, platform::run};
use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, io};

pub const ACTIVITY: &str = "android.app.NativeActivity";
/// The game follows each of these itself. Otherwise Android would start it anew.
const CHANGES: &str = "orientation|screenSize|smallestScreenSize|screenLayout|density|keyboard|keyboardHidden|navigation|uiMode|locale|layoutDirection|fontScale|colorMode|touchscreen|mcc|mnc";

/// A game for Android.
pub struct Library<'a> {
    pub file: &'a Path,
    pub abi: &'a str,
    pub has_network: bool,
}

fn manifest(identity: &Identity<'_>, library: &Library<'_>, api: u32) -> String {
    // aapt2 reads escapes, and takes a leading `@` or `?` for a reference.
    let text = |it: &str| {
        escape(
            &it.replace('\\', r"\\")
                .replace('@', r"\@")
                .replace('?', r"\?"),
        )
    };
    let [major, minor, patch, _] = identity.version_numbers().map(|it| u32::from(it).min(999));
    let shape = identity.settings.graphics.aspect_ratio;
    format!(
        r#"<manifest xmlns:android="http://schemas.android.com/apk/res/android" package="{id}" android:versionCode="{code}" android:versionName="{version}">
  <uses-sdk android:minSdkVersion="{OLDEST_API}" android:targetSdkVersion="{api}"/>
  <uses-feature android:name="android.hardware.vulkan.version" android:version="0x401000" android:required="true"/>
  {network}
  <application android:label="{name}" {icon} android:hasCode="false" android:extractNativeLibs="true" android:appCategory="game" android:theme="@android:style/Theme.NoTitleBar.Fullscreen">
    <activity android:name="{ACTIVITY}" android:exported="true" android:launchMode="singleTask" android:screenOrientation="{orientation}" android:configChanges="{CHANGES}">
      <meta-data android:name="android.app.lib_name" android:value="game"/>
      <meta-data android:name="android.app.func_name" android:value="perro_on_create"/>
      <intent-filter>
        <action android:name="android.intent.action.MAIN"/>
        <category android:name="android.intent.category.LAUNCHER"/>
      </intent-filter>
    </activity>
  </application>
</manifest>
"#,
        id = identity.id(),
        code = (major * 1_000_000 + minor * 1000 + patch).max(1),
        version = text(identity.version()),
        name = text(&identity.settings.name),
        network = if library.has_network {
            r#"<uses-permission android:name="android.permission.INTERNET"/>"#
        } else {
            ""
        },
        icon = identity
            .icon
            .as_ref()
            .map_or("", |_| r#"android:icon="@mipmap/icon""#),
        orientation = if shape.height > shape.width {
            "sensorPortrait"
        } else {
            "sensorLandscape"
        },
    )
}

fn add_library(apk: &Path, library: &Library<'_>) -> io::Result<()> {
    let mut zip = zip::ZipWriter::new_append(File::options().read(true).write(true).open(apk)?)?;
    zip.start_file(
        format!("lib/{}/libgame.so", library.abi),
        zip::write::SimpleFileOptions::default(),
    )?;
    io::copy(&mut File::open(library.file)?, &mut zip)?;
    Ok(zip.finish().map(drop)?)
}

/// Writes `game.apk` in `folder`, signed with the user's debug key.
pub fn package(
    sdk: &Sdk,
    library: &Library<'_>,
    identity: &Identity<'_>,
    folder: &Path,
) -> Result<PathBuf, Error> {
    if !sdk.keystore.is_file() {
        let home = sdk.keystore.with_file_name("");
        disk::create_folder(&home)?;
        let words = "-genkeypair -alias androiddebugkey -storepass android -keypass android -keyalg RSA -keysize 2048 -validity 10950";
        run(Command::new(&sdk.keytool)
            .args(words.split(' '))
            .args(["-dname", "CN=Android Debug,O=Android,C=US", "-keystore"])
            .arg(&sdk.keystore))?;
    }
    // The signer looks for Java on the path.
    let usual = env::var_os("PATH").unwrap_or_default();
    let path = env::join_paths(
        [sdk.keytool.with_file_name("")]
            .into_iter()
            .chain(env::split_paths(&usual)),
    )
    .unwrap_or(usual);
    let apk = folder.join("game.apk");
    replace(&apk, folder.parent().unwrap_or(folder), |new| {
        let work = new.with_file_name("");
        let tool = |program: &Path, words: &str| {
            let mut tool = Command::new(program);
            tool.env("PATH", &path)
                .current_dir(&work)
                .args(words.split(' '));
            tool
        };
        disk::write(
            &work.join("AndroidManifest.xml"),
            manifest(identity, library, sdk.platform.1),
        )?;
        if let Some(icon) = identity.icon_as_png(192) {
            disk::write(&work.join("res/mipmap-xxxhdpi/icon.png"), icon)?;
            run(&mut tool(&sdk.aapt2, "compile --dir res -o res.zip"))?;
        }
        let resources = identity.icon.as_ref().map(|_| "res.zip");
        run(tool(
            &sdk.aapt2,
            "link --manifest AndroidManifest.xml -o linked.apk -I",
        )
        .arg(&sdk.platform.0)
        .args(resources))?;
        add_library(&work.join("linked.apk"), library)
            .map_err(Error::file("pack", library.file))?;
        run(&mut tool(&sdk.zipalign, "4 linked.apk aligned.apk"))?;
        run(tool(&sdk.apksigner, "sign --ks-pass pass:android --ks")
            .arg(&sdk.keystore)
            .arg("--out")
            .arg(new)
            .arg("aligned.apk"))
        .map(drop)
    })?;
    Ok(apk)
}
