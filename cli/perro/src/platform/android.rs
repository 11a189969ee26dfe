//! Finds Android's SDK and NDK.

use super::{Lack, System, Toolchain};
use crate::machine::path_variable;
use std::env::{self, consts::OS};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

/// The oldest Android that has AAudio: version 8.
pub const OLDEST_API: u32 = 26;
/// What Android calls each processor, and its Rust target. Phones have the first, and emulators often the second.
pub const ABIS: [(&str, &str); 2] = [
    ("arm64-v8a", "aarch64-linux-android"),
    ("x86_64", "x86_64-linux-android"),
];

/// The tools that make an APK.
pub struct Sdk {
    root: PathBuf,
    /// The folder of the NDK's compilers.
    compilers: PathBuf,
    pub aapt2: PathBuf,
    pub zipalign: PathBuf,
    pub apksigner: PathBuf,
    /// The newest platform's `android.jar`, and its API level.
    pub platform: (PathBuf, u32),
    /// The key that Android's tools sign test builds with.
    pub keystore: PathBuf,
    /// What makes that. Java lies beside it.
    pub keytool: PathBuf,
}

/// The folder in `parent` with the highest version in its name, among those that hold `wanted`.
fn newest(parent: &Path, wanted: &str) -> Option<(Vec<u32>, PathBuf)> {
    let folders = fs::read_dir(parent)
        .ok()?
        .flatten()
        .filter(|it| it.path().join(wanted).exists());
    let version =
        |name: &str| Vec::from_iter(name.split(['.', '-']).filter_map(|it| it.parse().ok()));
    folders
        .map(|it| (version(&it.file_name().to_string_lossy()), it.path()))
        .max()
}

fn lack(what: &str, folder: &Path, package: &str) -> Lack {
    Lack::Tool(
        format!("{what} in {}", folder.display()),
        format!("add it in Android Studio's SDK Manager, or run `sdkmanager \"{package}\"`"),
    )
}

fn program(folder: &Path, name: &str, package: &str) -> Result<PathBuf, Lack> {
    which::which_in(name, Some(folder), folder)
        .map_err(|_| lack(&format!("`{name}`"), folder, package))
}

const NDK: &str = "ndk;27.2.12479018";
const BUILD_TOOLS: &str = "build-tools;35.0.0";

impl Sdk {
    pub fn find() -> Result<Self, Lack> {
        Self::find_by(path_variable, &env::home_dir().unwrap_or_default())
    }

    pub fn find_by(variable: impl Fn(&str) -> Option<PathBuf>, home: &Path) -> Result<Self, Lack> {
        let first =
            |names: &[&str]| std::path::absolute(names.iter().find_map(|it| variable(it))?).ok();
        let root = first(&["ANDROID_SDK_ROOT", "ANDROID_HOME"]).unwrap_or_else(|| match OS {
            "windows" => variable("LOCALAPPDATA")
                .unwrap_or_default()
                .join("Android/Sdk"),
            "macos" => home.join("Library/Android/sdk"),
            _ => home.join("Android/Sdk"),
        });
        if !root.is_dir() {
            let advice = "get it from https://developer.android.com/studio, and set ANDROID_SDK_ROOT if it lies elsewhere";
            return Err(Lack::Tool(
                format!("the Android SDK in {}", root.display()),
                advice.into(),
            ));
        }
        let ndk = first(&["ANDROID_NDK_ROOT", "ANDROID_NDK_HOME", "NDK_HOME"])
            .or_else(|| Some(newest(&root.join("ndk"), "toolchains")?.1));
        let ndk = ndk.unwrap_or(root.join("ndk"));
        let compilers = newest(&ndk.join("toolchains/llvm/prebuilt"), "bin").ok_or(lack(
            "the Android NDK",
            &ndk,
            NDK,
        ))?;
        let tools =
            newest(&root.join("build-tools"), "").map_or(root.join("build-tools"), |it| it.1);
        let platform = newest(&root.join("platforms"), "android.jar")
            .and_then(|it| Some((it.1.join("android.jar"), *it.0.first()?)));
        let platform = platform.filter(|it| it.1 >= OLDEST_API).ok_or(lack(
            "an Android platform",
            &root,
            "platforms;android-35",
        ))?;
        let keystore = first(&["ANDROID_USER_HOME"])
            .unwrap_or(home.join(".android"))
            .join("debug.keystore");
        // The signer is written in Java, whose own tool makes the key.
        let in_home =
            variable("JAVA_HOME").and_then(|it| program(&it.join("bin"), "keytool", "").ok());
        // On a Mac the program is there even if Java is not.
        let keytool = in_home
            .or_else(|| which::which("keytool").ok())
            .filter(|it| super::run(Command::new(it).arg("-help")).is_ok());
        let advice =
            "on Debian and Ubuntu run `sudo apt install default-jre-headless`, or set JAVA_HOME";
        let keytool = keytool.ok_or(Lack::Tool("Java".into(), advice.into()))?;
        Ok(Self {
            aapt2: program(&tools, "aapt2", BUILD_TOOLS)?,
            zipalign: program(&tools, "zipalign", BUILD_TOOLS)?,
            apksigner: program(&tools, "apksigner", BUILD_TOOLS)?,
            compilers: compilers.1.join("bin"),
            keytool,
            keystore,
            platform,
            root,
        })
    }

    pub fn adb(&self) -> Result<PathBuf, Lack> {
        program(&self.root.join("platform-tools"), "adb", "platform-tools")
    }

    /// The NDK's compilers for `triple`.
    pub fn toolchain(&self, triple: &str) -> Result<Toolchain, Lack> {
        let mut tools = Toolchain::bare(triple, System::Android);
        let clang = |name| {
            program(
                &self.compilers,
                &format!("{triple}{OLDEST_API}-{name}"),
                NDK,
            )
        };
        tools
            .variables
            .push((tools.linker_variable(), clang("clang")?.into()));
        tools.offer("CC", clang("clang")?);
        tools.offer("CXX", clang("clang++")?);
        tools.offer("AR", program(&self.compilers, "llvm-ar", NDK)?);
        Ok(tools)
    }
}
