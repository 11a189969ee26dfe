//! The adapter and its device.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use perro_baked::settings::PowerPreference;
use wgpu::Features;

/// Used where the adapter has them.
const WELCOME: Features = Features::INDIRECT_FIRST_INSTANCE
    .union(Features::TEXTURE_COMPRESSION_BC)
    .union(Features::DEPTH_CLIP_CONTROL)
    .union(Features::TIMESTAMP_QUERY)
    .union(Features::TEXTURE_ADAPTER_SPECIFIC_FORMAT_FEATURES);

/// Why nothing can be drawn.
#[derive(Debug, thiserror::Error)]
pub enum GpuError {
    /// There is no usable graphics driver.
    #[error(
        "no graphics adapter was found\n  help: install your GPU's Vulkan driver; on Debian and \
         Ubuntu, `apt install libvulkan1 mesa-vulkan-drivers` draws even without a GPU"
    )]
    NoAdapter,
    /// The adapter refused to work.
    #[error("the graphics adapter cannot be used: {0}")]
    NoDevice(#[from] wgpu::RequestDeviceError),
}

/// A device and its queue. A clone is the same device.
#[derive(Clone)]
pub struct Gpu {
    /// What the device runs on.
    pub adapter: wgpu::Adapter,
    /// Makes resources. Make pipelines and write buffers through [`Gpu`], which counts them.
    pub device: wgpu::Device,
    /// Takes the work.
    pub queue: wgpu::Queue,
    state: Arc<State>,
}

#[derive(Default)]
struct State {
    lost: AtomicBool,
    pipelines: AtomicU64,
    uploaded: AtomicU64,
}

impl Gpu {
    /// The instance that `WGPU_BACKEND` and its like ask for.
    pub fn instance() -> wgpu::Instance {
        wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env())
    }

    /// Opens the best adapter that can draw to `surface`.
    pub fn new(
        instance: &wgpu::Instance,
        surface: Option<&wgpu::Surface<'_>>,
        power: PowerPreference,
    ) -> Result<Self, GpuError> {
        let request = instance.request_adapter(&wgpu::RequestAdapterOptions {
            power_preference: match power {
                PowerPreference::HighPerformance => wgpu::PowerPreference::HighPerformance,
                PowerPreference::LowPower => wgpu::PowerPreference::LowPower,
            },
            compatible_surface: surface,
            ..Default::default()
        });
        let adapter = pollster::block_on(request).map_err(|_| GpuError::NoAdapter)?;
        let (device, queue) =
            pollster::block_on(adapter.request_device(&wgpu::DeviceDescriptor {
                required_features: adapter.features() & WELCOME,
                required_limits: adapter.limits(),
                ..Default::default()
            }))?;
        let state = Arc::new(State::default());
        let shared = Arc::clone(&state);
        device.set_device_lost_callback(move |_, _| shared.lost.store(true, Relaxed));
        Ok(Self {
            adapter,
            device,
            queue,
            state,
        })
    }

    /// Whether the device is gone, and all that was made on it.
    pub fn is_lost(&self) -> bool {
        self.state.lost.load(Relaxed)
    }

    /// Compiles WGSL.
    pub fn shader(&self, label: &str, wgsl: &str) -> wgpu::ShaderModule {
        self.device
            .create_shader_module(wgpu::ShaderModuleDescriptor {
                label: Some(label),
                source: wgpu::ShaderSource::Wgsl(wgsl.into()),
            })
    }

    /// Makes a render pipeline, which is slow: do it while loading.
    pub fn render_pipeline(&self, wanted: &wgpu::RenderPipelineDescriptor) -> wgpu::RenderPipeline {
        self.state.pipelines.fetch_add(1, Relaxed);
        self.device.create_render_pipeline(wanted)
    }

    /// Makes a compute pipeline. Without a `layout`, it has that of the bindings that `entry` uses.
    pub fn compute_pipeline(
        &self,
        module: &wgpu::ShaderModule,
        entry: &str,
        layout: Option<&wgpu::PipelineLayout>,
    ) -> wgpu::ComputePipeline {
        self.state.pipelines.fetch_add(1, Relaxed);
        self.device
            .create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                label: Some(entry),
                layout,
                module,
                entry_point: Some(entry),
                compilation_options: Default::default(),
                cache: None,
            })
    }

    /// A bind group whose bindings count from 0.
    pub fn bind(
        &self,
        layout: &wgpu::BindGroupLayout,
        resources: &[wgpu::BindingResource<'_>],
    ) -> wgpu::BindGroup {
        let entries = (0..).zip(resources.iter().cloned());
        let entries = entries.map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource });
        self.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout,
            entries: &entries.collect::<Vec<_>>(),
        })
    }

    /// A buffer of zeros that [`Self::write`] can fill.
    pub fn buffer(&self, label: &str, size: u64, usage: wgpu::BufferUsages) -> wgpu::Buffer {
        self.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some(label),
            size,
            usage: usage | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        })
    }

    /// Writes `items` at a byte offset. All writes take effect before the next submitted command.
    pub fn write<T: bytemuck::NoUninit>(&self, buffer: &wgpu::Buffer, offset: u64, items: &[T]) {
        self.count_upload(size_of_val(items));
        self.queue
            .write_buffer(buffer, offset, bytemuck::cast_slice(items));
    }

    /// A 2D texture with one level, to draw into and to sample.
    pub fn attachment(
        &self,
        label: &str,
        size: [u32; 2],
        format: wgpu::TextureFormat,
        samples: u32,
    ) -> wgpu::TextureView {
        use wgpu::TextureUsages as Usage;
        let copies = if samples == 1 {
            Usage::COPY_SRC | Usage::COPY_DST
        } else {
            Usage::empty()
        };
        let texture = self.device.create_texture(&wgpu::TextureDescriptor {
            label: Some(label),
            size: extent(size),
            mip_level_count: 1,
            sample_count: samples,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: Usage::RENDER_ATTACHMENT | Usage::TEXTURE_BINDING | copies,
            view_formats: &[],
            texture_binding_view_dimension: None,
        });
        texture.create_view(&Default::default())
    }

    /// How many pipelines have been made.
    pub fn pipelines(&self) -> u64 {
        self.state.pipelines.load(Relaxed)
    }

    /// How many bytes have been uploaded.
    pub fn uploaded(&self) -> u64 {
        self.state.uploaded.load(Relaxed)
    }

    pub(crate) fn count_upload(&self, bytes: usize) {
        self.state.uploaded.fetch_add(bytes as u64, Relaxed);
    }
}

pub(crate) fn extent([width, height]: [u32; 2]) -> wgpu::Extent3d {
    wgpu::Extent3d {
        width,
        height,
        depth_or_array_layers: 1,
    }
}
