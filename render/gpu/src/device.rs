//! Finds a GPU and opens it.

use crate::{COLOR, Count, Counts, DEPTH, Quality};
use perro_baked::settings::{AntiAlias, PowerPreference, TextureFilter};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use wgpu::Features;

/// Why there is nothing to draw with.
#[derive(Debug, thiserror::Error)]
pub enum GpuError {
    /// No driver offers an adapter.
    #[error("no GPU was found. {ADVICE}")]
    NoAdapter,
    /// The adapter is below WebGPU's limits, or its driver failed.
    #[error("cannot use the GPU `{adapter}`: {cause}. {ADVICE}")]
    Device {
        /// Its name.
        adapter: String,
        /// What the driver said.
        cause: String,
    },
    /// The window cannot be drawn to.
    #[error("cannot draw to the window: {0}. {ADVICE}")]
    Surface(String),
    /// A page cannot wait for another.
    #[error("the browser has taken the GPU away; load the page again")]
    Taken,
}

const ADVICE: &str = if cfg!(target_os = "linux") {
    "Install the Vulkan loader and your GPU's Vulkan driver. On Debian and Ubuntu, \
     `apt install libvulkan1 mesa-vulkan-drivers` also draws without a GPU"
} else if cfg!(target_family = "wasm") {
    "This game needs a browser with WebGPU turned on"
} else {
    "Install the latest driver for your GPU"
};

/// What is asked of a GPU.
#[derive(Clone, Copy, Debug)]
pub struct Request {
    /// Which of several to take.
    pub power: PowerPreference,
    /// The settings.
    pub quality: Quality,
    /// Whether to [cut](Quality::cut) them on an integrated GPU.
    pub spare_weak: bool,
    /// The features to do without, even if the adapter has them.
    pub without: Features,
}

/// An open GPU. Pipelines and uploads go through its methods, so that they are counted.
#[derive(Clone)]
pub struct Gpu {
    /// The adapter.
    pub adapter: wgpu::Adapter,
    /// The device. It has WebGPU's default limits, but for the sizes of textures and buffers.
    pub device: wgpu::Device,
    /// Its queue.
    pub queue: wgpu::Queue,
    /// The settings in force.
    pub quality: Quality,
    /// What has been asked of it.
    pub counts: Arc<Counts>,
    health: Arc<Health>,
}

#[derive(Default)]
struct Health {
    lost: AtomicBool,
    fault: OnceLock<String>,
}

impl Gpu {
    /// Opens a GPU that draws to textures only.
    pub fn without_window(request: &Request) -> Result<Self, GpuError> {
        let options = wgpu::InstanceDescriptor::new_without_display_handle_from_env();
        pollster::block_on(Self::open(&wgpu::Instance::new(options), None, request))
    }

    /// Opens the best adapter of `instance` that can draw to `surface`.
    pub async fn open(
        instance: &wgpu::Instance,
        surface: Option<&wgpu::Surface<'_>>,
        request: &Request,
    ) -> Result<Self, GpuError> {
        let adapter = instance.request_adapter(&wgpu::RequestAdapterOptions {
            power_preference: match request.power {
                PowerPreference::HighPerformance => wgpu::PowerPreference::HighPerformance,
                PowerPreference::LowPower => wgpu::PowerPreference::LowPower,
            },
            compatible_surface: surface,
            ..Default::default()
        });
        let adapter = adapter.await.map_err(|_| GpuError::NoAdapter)?;
        let useful = Features::INDIRECT_FIRST_INSTANCE
            | Features::TEXTURE_COMPRESSION_BC
            | Features::TEXTURE_ADAPTER_SPECIFIC_FORMAT_FEATURES
            | Features::DEPTH_CLIP_CONTROL
            | Features::TIMESTAMP_QUERY;
        let (best, features) = (
            adapter.limits(),
            adapter.features() & (useful - request.without),
        );
        let opened = adapter.request_device(&wgpu::DeviceDescriptor {
            required_features: features,
            required_limits: wgpu::Limits {
                max_buffer_size: best.max_buffer_size,
                max_storage_buffer_binding_size: best.max_storage_buffer_binding_size,
                ..wgpu::Limits::default().using_resolution(best)
            },
            ..Default::default()
        });
        let (device, queue) = opened.await.map_err(|cause| GpuError::Device {
            adapter: adapter.get_info().name,
            cause: cause.to_string(),
        })?;
        let health = Arc::new(Health::default());
        let (on_loss, on_error) = (health.clone(), health.clone());
        device.set_device_lost_callback(move |_, _| on_loss.lost.store(true, Relaxed));
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| {
            on_error.fault.get_or_init(|| error.to_string());
        }));
        Ok(Self {
            quality: fitted(request, &adapter, features),
            adapter,
            device,
            queue,
            counts: Arc::default(),
            health,
        })
    }

    /// Whether the device is gone, and with it all that was made on it.
    pub fn is_lost(&self) -> bool {
        self.health.lost.load(Relaxed)
    }

    /// The first call that the device refused.
    pub fn fault(&self) -> Option<&str> {
        self.health.fault.get().map(String::as_str)
    }

    /// Whether the device has this feature.
    pub fn has(&self, feature: Features) -> bool {
        self.device.features().contains(feature)
    }

    /// Compiles WGSL.
    pub fn shader(&self, label: &str, wgsl: &str) -> wgpu::ShaderModule {
        // Browsers refuse to sample in a branch that pixels take differently, which naga allows.
        #[cfg(target_family = "wasm")]
        let wgsl = format!("diagnostic(off, derivative_uniformity); {wgsl}");
        (self.device).create_shader_module(wgpu::ShaderModuleDescriptor {
            label: Some(label),
            source: wgpu::ShaderSource::Wgsl(wgsl.into()),
        })
    }

    /// Creates a render pipeline.
    pub fn render_pipeline(&self, of: &wgpu::RenderPipelineDescriptor<'_>) -> wgpu::RenderPipeline {
        self.counts.add(Count::Pipelines, 1);
        self.device.create_render_pipeline(of)
    }

    /// Creates a compute pipeline.
    pub fn compute_pipeline(
        &self,
        layout: &wgpu::PipelineLayout,
        module: &wgpu::ShaderModule,
        entry: &str,
    ) -> wgpu::ComputePipeline {
        self.counts.add(Count::Pipelines, 1);
        (self.device).create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: Some(entry),
            layout: Some(layout),
            module,
            entry_point: Some(entry),
            compilation_options: Default::default(),
            cache: None,
        })
    }

    /// A sampler with the project's filter.
    pub fn sampler(&self, wrap: wgpu::AddressMode) -> wgpu::SamplerDescriptor<'static> {
        let filter = self.quality.texture_filter;
        let between = match filter {
            TextureFilter::Nearest => wgpu::FilterMode::Nearest,
            _ => wgpu::FilterMode::Linear,
        };
        let has_mips = !matches!(filter, TextureFilter::Nearest | TextureFilter::Linear);
        wgpu::SamplerDescriptor {
            address_mode_u: wrap,
            address_mode_v: wrap,
            mag_filter: between,
            min_filter: between,
            mipmap_filter: wgpu::MipmapFilterMode::Linear,
            lod_max_clamp: if has_mips { 32.0 } else { 0.0 },
            anisotropy_clamp: if filter == TextureFilter::Anisotropic {
                16
            } else {
                1
            },
            ..Default::default()
        }
    }
}

/// The settings that the adapter can follow. Every adapter has 4 samples, but not all have 2.
fn fitted(request: &Request, adapter: &wgpu::Adapter, features: Features) -> Quality {
    let mut quality = request.quality;
    if request.spare_weak && adapter.get_info().device_type == wgpu::DeviceType::IntegratedGpu {
        quality = quality.cut();
    }
    let has_two = |format| {
        let flags = adapter.get_texture_format_features(format).flags;
        features.contains(Features::TEXTURE_ADAPTER_SPECIFIC_FORMAT_FEATURES)
            && flags.sample_count_supported(2)
    };
    if cfg!(target_family = "wasm")
        && matches!(quality.anti_alias, AntiAlias::Msaa2 | AntiAlias::Msaa4)
    {
        quality.anti_alias = AntiAlias::Fxaa;
    }
    if quality.anti_alias == AntiAlias::Msaa2 && !(has_two(COLOR) && has_two(DEPTH)) {
        quality.anti_alias = AntiAlias::Msaa4;
    }
    quality
}
