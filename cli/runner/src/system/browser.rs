//! What `system.rs` gives, on a page. The object `perro` is made by the bundle's `boot.js`.

use crate::error::RunError;
use perro_scripting::Library;
use std::process::ExitCode;
use std::time::Duration;
use wasm_bindgen::prelude::wasm_bindgen;

/// A frame can begin only when the display's does, and those come a little early or late.
pub(crate) const SLACK: Duration = Duration::from_millis(4);

#[wasm_bindgen(js_namespace = perro)]
extern "C" {
    pub(crate) fn variable(name: &str) -> Option<String>;
    #[wasm_bindgen(js_name = nextFrame)]
    pub(crate) async fn give_way();
    #[wasm_bindgen(js_name = followLink)]
    pub(crate) fn follow_link(href: &str);
    #[wasm_bindgen(js_name = setTitle)]
    pub(crate) fn set_title(title: &str);
    pub(crate) fn started();
    fn end(error: Option<String>);
}

/// Starts a game, which goes on after `main` has returned.
pub(crate) fn drive(game: impl Future<Output = Result<u8, RunError>> + 'static) -> ExitCode {
    wasm_bindgen_futures::spawn_local(async {
        let outcome = game.await;
        end(outcome.as_ref().err().map(ToString::to_string));
        crate::run::finish(outcome);
    });
    ExitCode::SUCCESS
}

pub(crate) async fn nap(_: Duration) {
    give_way().await;
}

/// A page finds no DLC, so nothing asks for this.
pub(crate) fn load_library(_: &std::path::Path) -> Result<&'static Library, RunError> {
    Err(RunError::Fingerprint)
}

/// A page gets no signals.
#[derive(Clone)]
pub(crate) struct Quit;

impl Quit {
    pub(crate) fn listen() -> std::io::Result<Self> {
        Ok(Self)
    }

    pub(crate) fn is_asked(&self) -> bool {
        false
    }
}
