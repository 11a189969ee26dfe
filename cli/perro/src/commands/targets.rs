//! `perro targets`: what a development system can build.

use crate::platform::android::{ABIS, Sdk};
use crate::platform::{HOST, Lack, MACS, System, Toolchain, WEB};
use crate::report;
use clap::Args;
use std::env::consts::OS;

const SYSTEMS: [&str; 3] = ["windows", "linux", "macos"];
const USUAL: [&str; 11] = [
    "x86_64-pc-windows-msvc",
    "i686-pc-windows-msvc",
    "aarch64-pc-windows-msvc",
    "x86_64-pc-windows-gnu",
    "x86_64-unknown-linux-gnu",
    "i686-unknown-linux-gnu",
    "aarch64-unknown-linux-gnu",
    MACS[0],
    MACS[1],
    WEB,
    ABIS[0].1,
];

#[derive(Debug, Args)]
pub struct Targets {
    /// The development system to show, instead of this one
    #[arg(long, value_parser = SYSTEMS, ignore_case = true)]
    host: Option<String>,
}

pub fn targets(args: &Targets) {
    let host = args.host.as_deref().unwrap_or(OS).to_lowercase();
    let mut text = match host == OS {
        true => format!("Builds on this machine ({HOST})\n"),
        false => format!("Builds on a {host} machine with Rust and a C++ compiler\n"),
    };
    for (triple, system) in USUAL
        .into_iter()
        .filter_map(|it| Some((it, System::of(it)?)))
    {
        let tools = Toolchain::bare(triple, system);
        let (state, remark) = if host == OS {
            here(&tools)
        } else {
            elsewhere(&tools, &host)
        };
        let remark = remark.unwrap_or_else(|| match system.is_desktop() {
            _ if triple == HOST && host == OS => "`perro build`".into(),
            true => format!("`perro build --triple {triple}`"),
            false => format!("`perro build --target {}`", system.name()),
        });
        text += &format!(
            "{:<9}{triple:<27}{state:<7}{}\n",
            system.name(),
            remark.lines().next().unwrap_or_default()
        );
    }
    report::print(text);
}

/// Looks for all that a build would.
fn here(tools: &Toolchain) -> (&'static str, Option<String>) {
    let folder = std::env::current_dir().unwrap_or_default();
    let found = match tools.system {
        System::Web => Toolchain::web(false).map(drop),
        System::Android => {
            Sdk::find().and_then(|it| it.toolchain(&tools.triple)?.find_library(false))
        }
        _ => Toolchain::desktop(&tools.triple, true, &folder, false).map(drop),
    };
    match found {
        Ok(()) => Toolchain::check_host(tools.triple == HOST, &folder)
            .map_or_else(|it| ("SETUP", Some(it.to_string())), |()| ("READY", None)),
        Err(lack) if is_out_of_reach(tools, OS) => ("NO", Some(lack.to_string())),
        Err(lack) => ("SETUP", Some(lack.to_string())),
    }
}

fn is_out_of_reach(tools: &Toolchain, host: &str) -> bool {
    (tools.system == System::Macos && host != "macos")
        || (tools.triple.ends_with("msvc") && host != "windows")
}

fn elsewhere(tools: &Toolchain, host: &str) -> (&'static str, Option<String>) {
    let is_usual = tools.system == System::Macos
        || (tools.arch() == "x86_64" && !tools.triple.ends_with("windows-gnu"));
    match tools.system {
        System::Macos if host != "macos" => ("NO", Some(Lack::Mac.to_string())),
        _ if is_out_of_reach(tools, host) => ("NO", Some(tools.advice())),
        System::Web => ("READY", None),
        System::Android => (
            "SETUP",
            Some("it takes the Android SDK and NDK, and Java".into()),
        ),
        system if system.name() == host && is_usual => ("READY", None),
        _ if tools.triple.ends_with("msvc") => ("SETUP", Some(tools.advice())),
        _ => (
            "SETUP",
            Some("it takes a linker and the system's libraries for that target".into()),
        ),
    }
}
