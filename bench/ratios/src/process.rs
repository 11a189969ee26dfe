//! Runs one program to its end on a chosen number of cores.
//! CPU affinity and peak memory exist on Linux; elsewhere only the thread counts limit a run.

use crate::Error;
use std::{
    io::{self, Read},
    process::{Command, ExitStatus, Stdio},
};

pub struct Finished {
    /// Standard output and standard error together.
    pub output: String,
    pub peak_bytes: Option<f64>,
}

pub fn run(command: Command, cores: usize) -> Result<Finished, Error> {
    let program = command.get_program().into();
    match capture(command, cores) {
        Ok((status, finished)) if status.success() => Ok(finished),
        Ok((status, Finished { output, .. })) => Err(Error::Failed {
            program,
            status,
            output,
        }),
        Err(source) => Err(Error::Start { program, source }),
    }
}

fn capture(mut command: Command, cores: usize) -> io::Result<(ExitStatus, Finished)> {
    let (mut reader, writer) = io::pipe()?;
    command
        .stdin(Stdio::null())
        .stdout(writer.try_clone()?)
        .stderr(writer);
    let child = os::spawn(command, cores)?;
    let mut bytes = Vec::new();
    reader.read_to_end(&mut bytes)?;
    let (status, peak_bytes) = os::wait(child)?;
    let output = String::from_utf8_lossy(&bytes).into_owned();
    Ok((status, Finished { output, peak_bytes }))
}

#[cfg(target_os = "linux")]
mod os {
    use rustix::thread::{CpuSet, sched_getaffinity, sched_setaffinity};
    use std::{
        io,
        os::unix::process::ExitStatusExt,
        process::{Child, Command, ExitStatus},
    };

    /// A child inherits the affinity of the thread that starts it.
    pub fn spawn(mut command: Command, cores: usize) -> io::Result<Child> {
        let allowed = sched_getaffinity(None)?;
        let mut chosen = CpuSet::new();
        for cpu in (0..CpuSet::MAX_CPU)
            .filter(|&cpu| allowed.is_set(cpu))
            .take(cores)
        {
            chosen.set(cpu);
        }
        sched_setaffinity(None, &chosen)?;
        let child = command.spawn();
        sched_setaffinity(None, &allowed)?;
        child
    }

    pub fn wait(child: Child) -> io::Result<(ExitStatus, Option<f64>)> {
        let mut status = 0;
        // SAFETY: `rusage` holds only integers, for which zero is valid.
        let mut usage: libc::rusage = unsafe { std::mem::zeroed() };
        // SAFETY: both pointers are to live locals. This function owns `child`, so nothing else
        // waits for that process.
        if unsafe { libc::wait4(child.id().cast_signed(), &mut status, 0, &mut usage) } < 0 {
            return Err(io::Error::last_os_error());
        }
        Ok((
            ExitStatus::from_raw(status),
            Some(usage.ru_maxrss as f64 * 1024.0),
        ))
    }
}

#[cfg(not(target_os = "linux"))]
mod os {
    use std::{
        io,
        process::{Child, Command, ExitStatus},
    };

    pub fn spawn(mut command: Command, _cores: usize) -> io::Result<Child> {
        command.spawn()
    }

    pub fn wait(mut child: Child) -> io::Result<(ExitStatus, Option<f64>)> {
        Ok((child.wait()?, None))
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    fn shell(script: &str) -> Result<Finished, Error> {
        let mut command = Command::new("sh");
        command.args(["-c", script]);
        run(command, 1)
    }

    #[test]
    fn the_program_is_confined_to_its_cores() {
        let finished = shell("grep Cpus_allowed_list /proc/self/status | cut -f2").unwrap();
        assert!(
            finished.output.trim().parse::<u32>().is_ok(),
            "{}",
            finished.output
        );
        assert!(finished.peak_bytes.unwrap() > 100_000.0);
    }

    #[test]
    fn a_failure_shows_what_the_program_said() {
        let error = shell("echo broken >&2; exit 3").err().unwrap().to_string();
        assert!(error.contains("broken") && error.contains('3'), "{error}");
    }
}
