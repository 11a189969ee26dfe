//! The layout of each bundle, and the calls to tools, which are stand-ins here.

use super::*;
use crate::platform::android::Sdk;
use std::os::unix::fs::PermissionsExt;

const NAME: &str = r#"@Tom & "Jerry" </script>{base}"#;

/// A program in `folder` that adds its arguments to the file `calls` there, and then runs `script`.
pub fn stand_in(folder: &Path, name: &str, script: &str) -> PathBuf {
    let (path, calls) = (folder.join(name), folder.join("calls"));
    let text = format!(
        "#!/bin/sh\n{{ printf '<%s>' \"${{0##*/}}\" \"$@\"; echo; }} >>'{}'\n{script}\n",
        calls.display()
    );
    disk::write(&path.with_extension("sh"), text).unwrap();
    // Had this process written the program itself, a child of another test could be holding it open.
    platform::run(
        Command::new("install")
            .arg(path.with_extension("sh"))
            .arg(&path),
    )
    .unwrap();
    path
}

fn settings() -> Settings {
    Settings {
        name: NAME.into(),
        version: Some("v1.20.3-beta.4".into()),
        company: Some("7 Zwerge".into()),
        ..Settings::DEFAULT
    }
}

fn identity(settings: &Settings) -> Identity<'_> {
    Identity {
        settings,
        icon: Some(RgbaImage::new(16, 16).into()),
    }
}

fn text(path: PathBuf) -> String {
    String::from_utf8_lossy(&fs::read(path).unwrap()).into_owned()
}

#[test]
fn a_game_is_replaced_whole_or_not_at_all() {
    for (system, inside) in [
        (System::Linux, "game"),
        (System::Macos, "game.app/Contents/MacOS/game"),
    ] {
        let (root, settings) = (tempfile::tempdir().unwrap(), settings());
        let (built, output) = (root.path().join("built"), root.path().join("output"));
        let program = Program {
            system,
            executable: &built,
            companions: &[],
            has_console: false,
        };
        let publish = || {
            desktop(
                &program,
                &Identity {
                    settings: &settings,
                    icon: None,
                },
                &output.join("G"),
            )
        };
        for content in ["first", "second"] {
            fs::write(&built, content).unwrap();
            publish().unwrap();
            fs::remove_file(&built).unwrap();
            assert!(publish().is_err());
            assert_eq!(text(output.join("G").join(inside)), content);
        }
        assert_eq!(fs::read_dir(&output).unwrap().count(), 1);
    }
}

#[test]
fn a_universal_app_has_the_joined_program_its_libraries_and_a_readable_plist() {
    let (folder, settings) = (tempfile::tempdir().unwrap(), settings());
    let [arm, intel, joined, steam] =
        ["arm", "intel", "joined", "libsteam_api.dylib"].map(|it| folder.path().join(it));
    [(&arm, "A"), (&intel, "I"), (&steam, "S")]
        .into_iter()
        .for_each(|(path, text)| fs::write(path, text).unwrap());
    let lipo = stand_in(
        folder.path(),
        "lipo",
        r#"[ "$1 $4" = "-create -output" ] && cat "$2" "$3" >"$5" && chmod +x "$5""#,
    );
    join(&lipo, &[arm, intel], &joined).unwrap();
    let program = Program {
        system: System::Macos,
        executable: &joined,
        companions: &[steam],
        has_console: false,
    };
    let contents = desktop(&program, &identity(&settings), &folder.path().join("out/G"))
        .unwrap()
        .join("Contents");
    assert_eq!(
        ["game", "libsteam_api.dylib"].map(|it| text(contents.join("MacOS").join(it))),
        ["AI", "S"]
    );
    assert_ne!(
        contents
            .join("MacOS/game")
            .metadata()
            .unwrap()
            .permissions()
            .mode()
            & 0o100,
        0
    );
    let script = "import plistlib, sys; it = plistlib.load(open(sys.argv[1], 'rb')); print(it['CFBundleName'], it['CFBundleVersion'], it['CFBundleIconFile'])";
    let read = platform::run(
        Command::new("python3")
            .args(["-c", script])
            .arg(contents.join("Info.plist")),
    )
    .unwrap();
    assert_eq!(read.trim(), format!("{NAME} 1.20.3 icon.icns"));
    let icon = fs::read(contents.join("Resources/icon.icns")).unwrap();
    assert_eq!(icon[4..8], (icon.len() as u32).to_be_bytes());
    assert_eq!(image::load_from_memory(&icon[16..]).unwrap().width(), 512);
}

#[test]
fn each_route_is_a_page_in_which_names_stay_text() {
    let (folder, mut settings) = (tempfile::tempdir().unwrap(), settings());
    settings.web.keywords = vec!["a".into(), "b".into()].into();
    let routes = "[[route]]\nhref = 'docs/start/'\nname = 'Start'\nscene = 'res://start.scn'\ndescription = '\"><b>'";
    fs::write(folder.path().join("routes.toml"), routes).unwrap();
    let mut site = web::Site::from([("app_bg.wasm".into(), vec![0; 5])]);
    web::add_pages(
        &mut site,
        &identity(&settings),
        &perro_project::routes(folder.path(), &mut Vec::new()).unwrap(),
        Default::default(),
    );
    assert!(site.keys().eq([
        "app_bg.wasm",
        "boot.js",
        "docs/start/index.html",
        "icon.png",
        "index.html"
    ]));
    web::publish(&site, &folder.path().join("web")).unwrap();
    let page = text(folder.path().join("web/docs/start/index.html"));
    for expected in [
        "<title>Start - @Tom &amp; &quot;Jerry&quot; &lt;/script&gt;{base}</title>",
        r#"name="description" content="&quot;&gt;&lt;b&gt;">"#,
        r#"name="keywords" content="a, b">"#,
        "&quot;scene&quot;:&quot;res://start.scn&quot;",
        r#"src="../../boot.js""#,
    ] {
        assert!(page.contains(expected), "{expected} is not in {page}");
    }
}

#[test]
fn an_apk_is_linked_filled_aligned_and_signed_with_the_newest_tools_and_each_lack_is_named() {
    let (home, settings) = (tempfile::tempdir().unwrap(), settings());
    let (root, java) = (home.path().join("my sdk"), home.path().join("java"));
    let variables = [("ANDROID_HOME", &root), ("JAVA_HOME", &java)];
    let find = || {
        Sdk::find_by(
            |name| {
                variables
                    .iter()
                    .find(|it| it.0 == name)
                    .map(|it| it.1.clone())
            },
            home.path(),
        )
    };
    let lacks = |what: &str| assert!(find().err().unwrap().to_string().contains(what), "{what}");
    let (tools, compilers) = (
        root.join("build-tools/35.0.1"),
        root.join("ndk/27.0.1/toolchains/llvm/prebuilt/host/bin"),
    );
    stand_in(
        &java.join("bin"),
        "keytool",
        r#"for last; do :; done; [ $1 = -help ] || echo key >"$last""#,
    );
    lacks("the Android SDK");
    fs::create_dir_all(root.join("build-tools/9.0.0")).unwrap();
    lacks("the Android NDK");
    for name in [
        "aarch64-linux-android26-clang",
        "aarch64-linux-android26-clang++",
        "llvm-ar",
    ] {
        stand_in(&compilers, name, "");
    }
    lacks("an Android platform");
    for it in ["android-28", "android-35"] {
        disk::write(&root.join(format!("platforms/{it}/android.jar")), "").unwrap();
    }
    lacks("`aapt2`");
    stand_in(
        &tools,
        "aapt2",
        r#"[ $1 = compile ] || python3 -m zipfile -c "$5" AndroidManifest.xml"#,
    );
    stand_in(&tools, "zipalign", r#"cp "$2" "$3""#);
    stand_in(&tools, "apksigner", r#"[ -s "$5" ] && cp "$8" "$7""#);

    let sdk = find().unwrap();
    let linker = (
        "CARGO_TARGET_AARCH64_LINUX_ANDROID_LINKER".into(),
        compilers.join("aarch64-linux-android26-clang").into(),
    );
    assert!(
        sdk.toolchain("aarch64-linux-android")
            .unwrap()
            .variables
            .contains(&linker)
    );
    let library = android::Library {
        file: &sdk.zipalign,
        abi: "arm64-v8a",
        has_network: true,
    };
    let apk = android::package(
        &sdk,
        &library,
        &identity(&settings),
        &home.path().join("out/android"),
    )
    .unwrap();
    let mut zip = zip::ZipArchive::new(File::open(apk).unwrap()).unwrap();
    let mut entry = |name| std::io::read_to_string(zip.by_name(name).unwrap()).unwrap();
    assert_eq!(
        entry("lib/arm64-v8a/libgame.so"),
        text(sdk.zipalign.clone())
    );
    let manifest = entry("AndroidManifest.xml");
    for expected in [
        r#"label="\@Tom &amp; &quot;Jerry"#,
        r#"versionCode="1020003""#,
        r#"targetSdkVersion="35""#,
        "package=\"com.x7zwerge",
        "INTERNET",
    ] {
        assert!(
            manifest.contains(expected),
            "{expected} is not in {manifest}"
        );
    }
    assert!(text(tools.join("calls")).contains(&format!(
        "<-I><{}/platforms/android-35/android.jar><res.zip>",
        root.display()
    )));
}
