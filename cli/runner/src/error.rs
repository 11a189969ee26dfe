//! Why a game could not run.

/// What stops a game before its first frame, or a fault of the engine itself.
#[derive(Debug, thiserror::Error)]
pub(crate) enum RunError {
    #[error("error: {name} is `{value}`, but must be {expected}")]
    Variable {
        name: &'static str,
        value: String,
        expected: &'static str,
    },
    #[error("error: PERRO_SIM: {0}")]
    Sim(#[from] perro_jobs::SimError),
    #[error("error: {0}")]
    Pool(#[from] perro_jobs::PoolError),
    #[error("error: {0}")]
    Graph(#[from] perro_jobs::GraphError),
    #[error("error: cannot listen for Ctrl+C: {0}")]
    Signals(#[source] std::io::Error),
    #[error("error: cannot write `{0}`, which {1} names: {2}")]
    Log(String, &'static str, #[source] std::io::Error),
    #[error("error: {0}")]
    Recording(#[from] perro_recording::Error),
    #[error("error: {0}")]
    Replay(String),
    #[error("error: the start scene did not load: {0}")]
    StartScene(#[from] perro_scripting::LoadError),
    #[error("error: the engine panicked, which is a bug in Perro: {0}")]
    Engine(String),
    #[cfg(feature = "window")]
    #[error("error: {0}")]
    Draw(#[from] perro_render::DrawError),
    #[cfg(feature = "window")]
    #[error("error: {0}")]
    Window(#[from] perro_window::WindowError),
    #[cfg(feature = "window")]
    #[error("error: nothing was captured: {0}")]
    Capture(#[from] crate::screen::CaptureFault),
    #[cfg(feature = "dev")]
    #[error("{0}")]
    Project(#[from] perro_source::Diagnostic),
    #[cfg(feature = "dev")]
    #[error("error: this program is started by `perro dev`, as: runner PROJECT LIBRARY")]
    Usage,
    #[cfg(not(target_family = "wasm"))]
    #[error("error: cannot load the scripts: {0}")]
    Library(#[from] libloading::Error),
    #[error(
        "error: the scripts were built for another engine, compiler or set of crates; run `perro dev` again"
    )]
    Fingerprint,
}
