//! Running totals of the work that is asked of the GPU.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// What is counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Count {
    /// Pipelines that were created.
    Pipelines,
    /// Bytes of buffers and textures that were sent.
    UploadedBytes,
    /// 2D draw calls.
    Draws2D,
    /// Boxes, images and glyphs of the user interface and of labels.
    UiMarks,
    /// 3D draw calls, direct or indirect.
    Draws3D,
    /// Changes of pipeline between 3D draws.
    PipelineSwitches3D,
    /// Changes of textures between 3D draws.
    TextureSwitches3D,
    /// 3D instances, before culling.
    Instances3D,
}

/// The totals since the GPU was opened.
#[derive(Debug, Default)]
pub struct Counts([AtomicU64; Count::Instances3D as usize + 1]);

impl Counts {
    /// Adds to a total.
    pub fn add(&self, count: Count, amount: usize) {
        self.0[count as usize].fetch_add(amount as u64, Relaxed);
    }

    /// What has been added since `earlier`, which is brought up to date.
    #[must_use]
    pub fn since(&self, earlier: &Self) -> Self {
        Self(std::array::from_fn(|index| {
            let total = self.0[index].load(Relaxed);
            total
                .saturating_sub(earlier.0[index].swap(total, Relaxed))
                .into()
        }))
    }

    /// A total.
    pub fn get(&self, count: Count) -> u64 {
        self.0[count as usize].load(Relaxed)
    }
}
