//! What has gone wrong on a GPU. wgpu tells of that by callbacks, and in one place by a panic.

use crate::{Gpu, Stage};
use rustc_hash::FxHashSet;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

#[derive(Default)]
pub(crate) struct Health {
    loss: OnceLock<String>,
    fault: OnceLock<String>,
    /// The label of the first buffer that was given more than it can hold.
    pub(crate) overflow: OnceLock<&'static str>,
    warnings: Mutex<FxHashSet<String>>,
}

impl Health {
    pub(crate) fn watch(device: &wgpu::Device) -> Arc<Self> {
        let health = Arc::<Self>::default();
        let (on_loss, on_error) = (health.clone(), health.clone());
        device.set_device_lost_callback(move |reason, message| {
            let cause = Some(message).filter(|it| !it.is_empty());
            (on_loss.loss).get_or_init(|| cause.unwrap_or_else(|| format!("{reason:?}")));
        });
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| {
            on_error.fault.get_or_init(|| match &error {
                wgpu::Error::OutOfMemory { source } => format!("its memory is full. {source}"),
                _ => error.to_string(),
            });
        }));
        health
    }
}

impl Gpu {
    /// Why the device is gone, and with it all that was made on it.
    pub fn loss(&self) -> Option<&str> {
        self.health.loss.get().map(String::as_str)
    }

    /// The first call that the device refused.
    pub fn fault(&self) -> Option<&str> {
        self.health.fault.get().map(String::as_str)
    }

    /// Waits until a submission is done, or else all are, or the device is lost.
    pub fn wait(&self, submission_index: Option<wgpu::SubmissionIndex>) {
        let poll = AssertUnwindSafe(|| {
            self.device.poll(wgpu::PollType::Wait {
                submission_index,
                timeout: None,
            })
        });
        // wgpu panics if the wait itself finds the device lost. It holds no lock by then.
        if let Err(panic) = catch_unwind(poll)
            && self.loss().is_none()
        {
            resume_unwind(panic);
        }
    }
}

impl Stage<'_> {
    /// Tells the user of something that is not drawn as asked, unless that has been said.
    pub fn warn_once(&self, text: &str) {
        let said = self.gpu.health.warnings.lock();
        let mut said = said.unwrap_or_else(PoisonError::into_inner);
        if !said.contains(text) {
            said.insert(text.into());
            self.assets.warn(&format!("warning: {text}"));
        }
    }

    /// Warns if a [`Growing`](crate::Growing) buffer has had to leave rows out.
    pub fn report_overflow(&self) {
        if let Some(label) = self.gpu.health.overflow.get() {
            self.warn_once(&format!(
                "the GPU's largest buffer is too small for the {label}, so some are not drawn"
            ));
        }
    }
}
