//! Clocks, and what the system knows about this process. What it does not know is `None`.

use std::hint::black_box;
use std::sync::LazyLock;
use std::time::Instant;

static START: LazyLock<Instant> = LazyLock::new(Instant::now);
static CLOCK_COST: LazyLock<u64> = LazyLock::new(|| {
    let mut gaps = [0; 101].map(|_| now().abs_diff(now()));
    *gaps.select_nth_unstable(50).1
});

/// Nanoseconds since the first call.
#[inline]
pub fn now() -> u64 {
    let elapsed = START.elapsed();
    elapsed.as_secs() * 1_000_000_000 + u64::from(elapsed.subsec_nanos())
}

/// What a stretch of no work measures as.
#[inline]
pub fn clock_cost() -> u64 {
    *CLOCK_COST
}

/// The nanoseconds that a fixed piece of arithmetic takes now, on this core. They rise when the
/// core runs at a lower clock, or shares its units with another program, which no timer shows.
#[inline(never)]
pub fn gauge() -> u64 {
    let start = now();
    let (mut whole, mut real) = black_box(([1_u64, 2, 3, 4, 5, 6, 7, 8], [1.0_f32; 48]));
    let (scale, step) = black_box((0.999, 0.001));
    for _ in 0..1_500 {
        whole
            .iter_mut()
            .for_each(|it| *it = (*it ^ (*it >> 7)).wrapping_add(0x9e37).rotate_left(5));
    }
    black_box(whole);
    for _ in 0..1_500 {
        real.iter_mut().for_each(|it| *it = *it * scale + step);
    }
    black_box(real);
    now() - start
}

pub use platform::{CpuClock, Queueing};

#[cfg(target_os = "linux")]
mod platform {
    use std::fs::File;
    use std::os::unix::fs::FileExt;

    /// Counts the nanoseconds for which a thread, or the process, has run.
    #[derive(Clone, Copy)]
    pub struct CpuClock(libc::clockid_t);

    impl CpuClock {
        pub fn of_process() -> Option<Self> {
            Some(Self(libc::CLOCK_PROCESS_CPUTIME_ID))
        }

        pub fn of_this_thread() -> Option<Self> {
            let mut id = 0;
            // SAFETY: the thread is alive, and `id` can be written.
            (unsafe { libc::pthread_getcpuclockid(libc::pthread_self(), &mut id) } == 0)
                .then_some(Self(id))
        }

        pub fn read(self) -> Option<u64> {
            let mut time = libc::timespec::default();
            // SAFETY: `time` can be written, and a clock that is gone is only an error.
            let is_read = unsafe { libc::clock_gettime(self.0, &mut time) } == 0;
            is_read.then(|| time.tv_sec as u64 * 1_000_000_000 + time.tv_nsec as u64)
        }
    }

    /// Counts the nanoseconds for which a thread could have run, while others had the cores.
    pub struct Queueing(File);

    impl Queueing {
        pub fn of_this_thread() -> Option<Self> {
            File::open("/proc/thread-self/schedstat").ok().map(Self)
        }

        pub fn read(&self) -> Option<u64> {
            let mut text = [0; 64];
            let length = self.0.read_at(&mut text, 0).ok()?;
            str::from_utf8(&text[..length])
                .ok()?
                .split(' ')
                .nth(1)?
                .parse()
                .ok()
        }
    }
}

#[cfg(not(target_os = "linux"))]
mod platform {
    #[derive(Clone, Copy)]
    pub enum CpuClock {}

    impl CpuClock {
        pub fn of_process() -> Option<Self> {
            None
        }

        pub fn of_this_thread() -> Option<Self> {
            None
        }

        pub fn read(self) -> Option<u64> {
            match self {}
        }
    }

    pub enum Queueing {}

    impl Queueing {
        pub fn of_this_thread() -> Option<Self> {
            None
        }

        pub fn read(&self) -> Option<u64> {
            match *self {}
        }
    }
}
