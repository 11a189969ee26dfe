//! What `run.json` and `symbols.json` say: the settings, the machine, the build and the scripts.

use super::Bench;
use crate::commands::{build, capture, replay::Recording};
use crate::workspace::{self, Sources, Workspace};
use crate::{Error, disk, machine::variable, platform, report};
use perro_baked::Settings as Project;
use perro_jobs::Sim;
use perro_report::{Build, Git, Hook, Machine, Reason, RunInfo, Settings, Status, Symbol};
use std::path::Path;
use std::process::Command;
use std::time::{SystemTime, UNIX_EPOCH};
use sysinfo::{CpuRefreshKind, MemoryRefreshKind, RefreshKind, System};

const DEFAULT_CAP: u64 = 128 << 20;

fn trace_cap() -> u64 {
    let name = "PERRO_BENCH_MAX_TRACE_BYTES";
    let Some(text) = variable(name) else {
        return DEFAULT_CAP;
    };
    text.parse().ok().filter(|&it| it > 0).unwrap_or_else(|| {
        report::warning(format!(
            "{name} is `{text}`, not a number of bytes above 0; the cap stays at 128 MiB"
        ));
        DEFAULT_CAP
    })
}

pub fn settings(
    args: &Bench,
    project: &Project,
    sim: Sim,
    recording: Option<&Recording>,
) -> Result<Settings, Error> {
    let has_display = !cfg!(target_os = "linux")
        || ["DISPLAY", "WAYLAND_DISPLAY"]
            .into_iter()
            .any(|it| variable(it).is_some());
    let is_offscreen = !args.headless && (!has_display || variable("PERRO_OFFSCREEN").is_some());
    let window = recording.map_or(project.graphics.aspect_ratio.canvas(), Recording::window);
    let offscreen = is_offscreen.then(|| capture::window(window));
    // With nobody to play it, each run should do the same work.
    let clock = if args.headless || is_offscreen || recording.is_some() {
        "fixed"
    } else {
        "real"
    };
    let scene = recording.map(|it| it.header.scene.clone());
    let scene = scene
        .or(args.scene.clone())
        .or(variable("PERRO_BOOT_SCENE"));
    let replay = recording.map(|it| disk::read(&it.path));
    let cores = perro_jobs::machine_cores();
    Ok(Settings {
        scene: scene.unwrap_or_else(|| project.main_scene.to_string()),
        replay: replay
            .transpose()?
            .map(|it| format!("{:016x}", perro_math::random::hash64_bytes(&it))),
        sim: args.sim.clone().or(variable("PERRO_SIM")),
        sim_effect: sim.effect(cores),
        headless: args.headless,
        offscreen: offscreen.transpose()?,
        clock: variable("PERRO_CLOCK").map_or(clock.to_owned(), |it| it.to_lowercase()),
        own_lane: !variable("PERRO_LANES").is_some_and(|it| it.eq_ignore_ascii_case("off")),
        profile: if build::wants_dev_profile()? {
            "dev"
        } else {
            "release"
        }
        .to_owned(),
        deep: args.deep,
        cpu_samples: args.cpu_samples,
        frames: args.frames.map(u64::from),
        warmup_frames: args.warmup_frames.into(),
        target_fps: args.target_fps,
        budget_ms: args.budget_ms,
        repeat: args.repeat,
        max_trace_bytes: trace_cap(),
    })
}

/// How run `number` is made, in a few words.
pub fn conditions(settings: &Settings, number: u32) -> String {
    let clock = settings
        .replay
        .as_ref()
        .map_or(&*settings.clock, |_| "recorded");
    let mut words = vec![settings.display(), format!("{clock} clock")];
    words.extend((settings.repeat > 1).then(|| format!("run {number} of {}", settings.repeat)));
    words.extend(
        (settings.frames.is_none() && settings.replay.is_none())
            .then(|| "until it quits, or Ctrl+C".to_owned()),
    );
    words.join(", ")
}

pub fn run(
    root: &Path,
    project: &Project,
    settings: Settings,
    workspace: &Workspace,
    sources: &Sources,
) -> Result<RunInfo, Error> {
    let git = |words: &[&str]| output(Command::new("git").args(words).current_dir(root));
    let since_epoch = SystemTime::now().duration_since(UNIX_EPOCH);
    Ok(RunInfo {
        version: perro_report::VERSION,
        status: Status::Running,
        exit_code: None,
        started_unix: since_epoch.map_or(0, |it| it.as_secs()),
        project: project.name.to_string(),
        settings,
        machine: machine(),
        build: Build {
            perro: env!("CARGO_PKG_VERSION").to_owned(),
            rustc: output(
                Command::new("rustc")
                    .arg("-V")
                    .current_dir(&workspace.folder),
            ),
            scripts_hash: format!("{:016x}", workspace::digest(&sources.files)),
            assets_hash: format!("{:016x}", workspace.assets_digest()?),
        },
        git: git(&["rev-parse", "HEAD"]).map(|commit| Git {
            commit,
            branch: git(&["branch", "--show-current"]).filter(|it| !it.is_empty()),
            dirty: git(&["--no-optional-locks", "status", "--porcelain", "."])
                .map(|it| !it.is_empty()),
        }),
        hooks: hooks(sources),
    })
}

fn output(command: &mut Command) -> Option<String> {
    Some(platform::run(command).ok()?.trim().to_owned())
}

fn machine() -> Machine {
    let wanted = RefreshKind::nothing().with_cpu(CpuRefreshKind::nothing());
    let system =
        System::new_with_specifics(wanted.with_memory(MemoryRefreshKind::nothing().with_ram()));
    let system = system.ok();
    let cpu = system.as_ref().and_then(|it| it.cpus().first());
    let cpu = cpu.map(|it| it.brand().trim().to_owned());
    Machine {
        os: std::env::consts::OS.to_owned(),
        arch: std::env::consts::ARCH.to_owned(),
        cpu: cpu.filter(|it| !it.is_empty()),
        cores: perro_jobs::machine_cores(),
        memory_bytes: system.map(|it| it.total_memory()).filter(|&it| it > 0),
        gpu: None,
    }
}

fn hooks(sources: &Sources) -> Vec<Hook> {
    let all = (sources.hooks.iter())
        .flat_map(|script| script.hooks.iter().map(move |hook| (script, hook)));
    let hook = |(script, hook): (&perro_glue::ScriptInfo, &perro_glue::HookInfo)| Hook {
        source: script.path.clone(),
        name: hook.name.clone(),
        lane: crate::commands::doctor::lane_name(hook.lane).to_owned(),
        reason: hook.reason.as_ref().map(|it| Reason {
            source: it.at.file().replacen("res/", "res://", 1),
            line: it.at.line() as u32,
            message: it.message.clone(),
        }),
    };
    all.map(hook).collect()
}

pub fn symbols(sources: &Sources) -> Vec<Symbol> {
    let symbol = |scope: &perro_glue::ScopeInfo| Symbol {
        name: scope.name.clone(),
        category: scope.category.to_owned(),
        source: scope.source.clone(),
        line: scope.line as u32,
        code: scope.code.clone(),
        loop_line: scope.loop_line.map(|it| it as u32),
    };
    sources.scopes.iter().map(symbol).collect()
}
