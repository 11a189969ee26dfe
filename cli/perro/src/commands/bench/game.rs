//! Runs the profiled game as a child, and outlives a Ctrl+C so that the reports are still written.

use super::sampler;
use crate::Error;
use perro_report::Settings;
use signal_hook::consts::{SIGINT, SIGTERM};
use std::io;
use std::path::Path;
use std::process::{Command, ExitStatus};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

pub struct Game<'a> {
    program: &'a Path,
    root: &'a Path,
    recording: Option<&'a Path>,
    is_interrupted: Arc<AtomicBool>,
}

impl<'a> Game<'a> {
    pub fn new(
        program: &'a Path,
        root: &'a Path,
        recording: Option<&'a Path>,
    ) -> Result<Self, Error> {
        let is_interrupted = Arc::default();
        for signal in [SIGINT, SIGTERM] {
            signal_hook::flag::register(signal, Arc::clone(&is_interrupted))
                .map_err(Error::file("start", program))?;
        }
        Ok(Self {
            program,
            root,
            recording,
            is_interrupted,
        })
    }

    pub fn is_interrupted(&self) -> bool {
        self.is_interrupted.load(Ordering::Relaxed)
    }

    pub fn run(&self, settings: &Settings, folder: &Path) -> Result<ExitStatus, Error> {
        let mut game = match settings.cpu_samples {
            true => sampler::command(self.program, folder),
            false => Command::new(self.program),
        };
        let plan = serde_json::json!({
            "warmup": settings.warmup_frames,
            "cap": settings.max_trace_bytes,
            "deep": settings.deep,
            "paced": settings.frames.is_none() && settings.clock == "fixed" && self.recording.is_none(),
        });
        let frames = settings.frames.map(|it| it + settings.warmup_frames);
        game.current_dir(self.root)
            // A run's description has no place for these.
            .env_remove("PERRO_FULL_GPU_QUALITY")
            .env_remove("PERRO_THREADS")
            .env_remove("PERRO_EXIT_AFTER_FRAMES")
            .envs(crate::commands::dev::tape_files())
            .envs(self.recording.map(|it| ("PERRO_REPLAY", it)))
            .env("PERRO_BENCH_PLAN", plan.to_string())
            .env("PERRO_BENCH_FOLDER", folder)
            .env("PERRO_BOOT_SCENE", &settings.scene)
            .env("PERRO_CLOCK", &settings.clock)
            .envs(settings.sim.iter().map(|it| ("PERRO_SIM", it)))
            .envs(
                settings
                    .offscreen
                    .map(|[w, h]| ("PERRO_OFFSCREEN", format!("{w}x{h}"))),
            )
            .envs(frames.map(|it| ("PERRO_EXIT_AFTER_FRAMES", it.to_string())));
        wait(game).map_err(Error::file("start", self.program))
    }
}

/// Passes on the signals that ask a program to end, which may have been sent to this one alone.
#[cfg(unix)]
fn wait(mut game: Command) -> io::Result<ExitStatus> {
    use rustix::process::{Pid, Signal, kill_process};
    use signal_hook::{consts::SIGCHLD, iterator::Signals};

    // SAFETY: the closure makes one system call, and neither allocates nor locks.
    #[cfg(target_os = "linux")]
    unsafe {
        let end_with_us = || {
            Ok(rustix::process::set_parent_process_death_signal(Some(
                Signal::TERM,
            ))?)
        };
        std::os::unix::process::CommandExt::pre_exec(&mut game, end_with_us);
    }
    let mut signals = Signals::new([SIGINT, SIGTERM, SIGCHLD])?;
    let mut child = game.spawn()?;
    loop {
        if let Some(exit) = child.try_wait()? {
            return Ok(exit);
        }
        if signals.wait().any(|signal| signal != SIGCHLD) {
            kill_process(Pid::from_child(&child), Signal::TERM)?;
        }
    }
}

/// Ctrl+C reaches every program of a console.
#[cfg(not(unix))]
fn wait(mut game: Command) -> io::Result<ExitStatus> {
    game.status()
}
