//! Compiles what authors wrote.

use crate::Gpu;

/// The shader compiler recurses, and an author's file may nest deeply.
const COMPILER_STACK: usize = 128 << 20;

impl Gpu {
    /// Gives what the GPU refuses of `work` as an error. A browser answers too late, so there it stays a [fault](Self::fault).
    pub fn attempt<T>(&self, work: impl FnOnce() -> T) -> Result<T, String> {
        if cfg!(target_family = "wasm") {
            return Ok(work());
        }
        let filters = [wgpu::ErrorFilter::Internal, wgpu::ErrorFilter::Validation];
        let [outer, inner] = filters.map(|it| self.device.push_error_scope(it));
        let made = work();
        let errors = [inner, outer].map(|scope| pollster::block_on(scope.pop()));
        (errors.into_iter().flatten().next()).map_or(Ok(made), |error| Err(error.to_string()))
    }

    /// Makes something of an author's text. What the GPU refuses is an error here, and not the game's end.
    pub fn guarded<T: Send>(&self, make: impl Fn() -> T + Sync) -> Result<T, String> {
        let attempt = || self.attempt(&make);
        std::thread::scope(|scope| {
            let thread = std::thread::Builder::new().stack_size(COMPILER_STACK);
            match thread.spawn_scoped(scope, attempt) {
                Ok(thread) => {
                    (thread.join()).unwrap_or_else(|_| Err("the compiler crashed".into()))
                }
                Err(_) => attempt(),
            }
        })
    }
}
