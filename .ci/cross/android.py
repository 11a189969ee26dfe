"""Builds an APK with Debian's copies of the SDK's tools, and reads it back. Usage: android.py PERRO

The NDK is a stand-in, made of GNU's tools for ARM, which links no system library, so the game in this APK cannot run.
"""

import shutil
import subprocess
import zipfile

from common import PROJECTS, QUICK, WORK, copy, expect, perro

SDK = WORK / "android"
COMPILERS = SDK / "ndk/1/toolchains/llvm/prebuilt/host/bin"
CLANG = """#!/usr/bin/env python3
import subprocess, sys
words = sys.argv[1:]
if "-shared" in words:
    kept = [it.removeprefix("-Wl,") for it in words if it.endswith((".o", ".rlib")) or "--version-script" in it]
    sys.exit(subprocess.call(["aarch64-linux-gnu-ld", "-shared", "--gc-sections", *kept, "-o", words[words.index("-o") + 1]]))
compiler = "aarch64-linux-gnu-g++" if sys.argv[0].endswith("++") else "aarch64-linux-gnu-gcc"
sys.exit(subprocess.call([compiler, *(it for it in words if not it.startswith("--target") and it != "--")]))
"""


def said(*words):
    return subprocess.run(words, check=True, stdout=subprocess.PIPE, text=True).stdout


shutil.rmtree(SDK, ignore_errors=True)
links = {SDK / "build-tools/1" / name: shutil.which(name) for name in ["aapt2", "zipalign", "apksigner"]}
links[SDK / "platforms/android-33/android.jar"] = "/usr/share/android-framework-res/framework-res.apk"
links[COMPILERS / "llvm-ar"] = shutil.which("aarch64-linux-gnu-ar")
for link, file in links.items():
    link.parent.mkdir(parents=True, exist_ok=True)
    link.symlink_to(file)
for name in ["clang", "clang++"]:
    (COMPILERS / f"aarch64-linux-android26-{name}").write_text(CLANG)
    (COMPILERS / f"aarch64-linux-android26-{name}").chmod(0o755)

root = copy(PROJECTS / "portable")
settings = root / "project.toml"
settings.write_text(settings.read_text().replace('"Portable"', '"@Tom\'s & <Jerry>"'))
places = {"ANDROID_SDK_ROOT": SDK, "ANDROID_NDK_ROOT": SDK / "ndk/1", "ANDROID_USER_HOME": SDK / "user"}
perro("build", "--path", root, "--target", "android", **QUICK, **{name: str(path) for name, path in places.items()})
apk = root / ".output/android/game.apk"
badging = said("aapt2", "dump", "badging", apk)
wanted = ["application-label:'@Tom's & <Jerry>'", "versionName='1.2.3'", "launchable-activity: name='android.app.NativeActivity'", "native-code: 'arm64-v8a'", "icon.png"]
expect(all(it in badging for it in wanted), "the APK has its name, version, icon and activity", badging)
expect("CN=Android Debug" in said("apksigner", "verify", "--print-certs", apk), "it is signed")
symbols = said("aarch64-linux-gnu-nm", "-D", "--defined-only", zipfile.ZipFile(apk).extract("lib/arm64-v8a/libgame.so", SDK))
expect("perro_on_create" in symbols and "android_main" in symbols, "its library has the entry points", symbols)
