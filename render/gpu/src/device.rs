//! Finds a GPU and opens it.

use crate::health::Health;
use crate::{COLOR, Count, Counts, DEPTH, Quality};
use perro_baked::settings::{AntiAlias, Graphics, PowerPreference, TextureFilter};
use std::sync::Arc;
use wgpu::Features;

/// The most bytes that a shader is given, so that a count of them fits in 32 bits.
const LARGEST_BINDING: u64 = 1 << 31;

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

impl Request {
    /// What the project asks for, on any GPU.
    pub fn of(graphics: &Graphics) -> Self {
        Self {
            power: graphics.power_preference,
            quality: Quality::of(graphics),
            spare_weak: false,
            without: Features::empty(),
        }
    }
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
    pub(crate) health: Arc<Health>,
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
                max_storage_buffer_binding_size: (best.max_storage_buffer_binding_size)
                    .min(LARGEST_BINDING),
                // An adapter that cannot hold every image is refused here, and not in the middle of a game.
                max_texture_dimension_2d: best.max_texture_dimension_2d.max(perro_media::MAX_SIDE),
                ..wgpu::Limits::default()
            },
            ..Default::default()
        });
        let (device, queue) = opened.await.map_err(|cause| GpuError::Device {
            adapter: adapter.get_info().name,
            cause: cause.to_string(),
        })?;
        Ok(Self {
            quality: fitted(request, &adapter, features),
            health: Health::watch(&device),
            adapter,
            device,
            queue,
            counts: Arc::default(),
        })
    }

    /// The most texels along a side of a texture.
    pub fn longest_side(&self) -> u32 {
        self.device.limits().max_texture_dimension_2d
    }

    /// How many rows of `T` a shader can read from one buffer.
    pub fn most_rows<T>(&self) -> usize {
        self.device.limits().max_storage_buffer_binding_size as usize / size_of::<T>()
    }

    /// Whether the device has this feature.
    pub fn has(&self, feature: Features) -> bool {
        self.device.features().contains(feature)
    }

    /// Compiles WGSL, which may hold an author's.
    pub fn shader(&self, label: &str, wgsl: &str) -> wgpu::ShaderModule {
        self.device.create_shader_module(module(label, wgsl))
    }

    /// Compiles WGSL without the counter that wgpu adds to each loop, which keeps it from being unrolled.
    ///
    /// # Safety
    /// Every loop of it ends, whatever is bound.
    pub unsafe fn finite_shader(&self, label: &str, wgsl: &str) -> wgpu::ShaderModule {
        let checks = wgpu::ShaderRuntimeChecks {
            force_loop_bounding: false,
            ..Default::default()
        };
        // SAFETY: the caller vouches for the loops, and all other checks stay on.
        unsafe { (self.device).create_shader_module_trusted(module(label, wgsl), checks) }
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

    /// A sampler that blends texels, whatever the project's filter.
    pub fn smooth_sampler(&self) -> wgpu::Sampler {
        self.device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            ..Default::default()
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

fn module<'a>(label: &'a str, wgsl: &'a str) -> wgpu::ShaderModuleDescriptor<'a> {
    // Browsers refuse to sample in a branch that pixels take differently, which naga allows.
    #[cfg(target_family = "wasm")]
    let wgsl = format!("diagnostic(off, derivative_uniformity); {wgsl}");
    wgpu::ShaderModuleDescriptor {
        label: Some(label),
        source: wgpu::ShaderSource::Wgsl(wgsl.into()),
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
