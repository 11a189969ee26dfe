//! The window as the renderer sees it.

use crate::hdr::SharedHdr;
use crate::images::{Blit, fitted};
use crate::{Options, Presentation};
use perro_assets::Baked;
use perro_gpu::{Display, Encoding, Gpu, GpuError, Request, Textures};
use perro_jobs::Instant;
use perro_media::Image;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use wgpu::{CurrentSurfaceTexture as Current, SurfaceColorSpaces, TextureFormat, TextureView};
use winit::window::Window;

const HDR_FORMAT: TextureFormat = TextureFormat::Rgba16Float;
/// The most of the window's width and height that the splash takes.
const SPLASH_SHARE: f64 = 0.5;
/// A window that was destroyed refuses a few frames before the game hears of it. So many are a fault.
const PATIENCE: u64 = 60;

/// Shows frames in a window.
pub struct Surface {
    window: Arc<Window>,
    hdr: SharedHdr,
    presentation: Presentation,
    splash: Option<Baked<Image>>,
    warn: fn(&str),
    bound: SharedBound,
    /// What [`Self::connect`] has opened, until the renderer asks for it.
    opened: Option<Gpu>,
}

/// It is locked while a frame is shown.
#[derive(Clone, Default)]
pub(crate) struct SharedBound(Arc<Mutex<Option<Bound>>>);

impl SharedBound {
    fn lock(&self) -> MutexGuard<'_, Option<Bound>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Lets go of the window. The next frame that finds one makes a new surface.
    pub(crate) fn release(&self) {
        if let Some(bound) = &mut *self.lock() {
            (bound.surface, bound.configured) = (None, None);
        }
    }
}

/// What belongs to one GPU.
struct Bound {
    instance: wgpu::Instance,
    adapter: wgpu::Adapter,
    /// `None` from its loss until another could be made.
    surface: Option<wgpu::Surface<'static>>,
    /// What the surface is set up for: a size, and whether high range.
    configured: Option<([u32; 2], bool)>,
    /// How many times in a row it was lost, or could not be made or set up.
    refusals: u64,
    warn: fn(&str),
    /// A browser offers no sRGB format, but lets a view have one.
    sdr_format: TextureFormat,
    sdr: Encoding,
    /// With the white that it was made for.
    hdr: Option<(f32, Blit)>,
}

impl Surface {
    pub(crate) fn new(
        window: Arc<Window>,
        hdr: SharedHdr,
        bound: SharedBound,
        options: Options<'_>,
    ) -> Self {
        Self {
            window,
            hdr,
            presentation: options.presentation,
            splash: options.splash,
            warn: options.warn,
            bound,
            opened: None,
        }
    }

    /// Opens the GPU that the renderer will ask for. A browser answers only between frames.
    pub async fn connect(&mut self, request: &Request) -> Result<(), GpuError> {
        // A window takes one swap chain at a time.
        *self.bound.lock() = None;
        let options = wgpu::InstanceDescriptor::new_without_display_handle_from_env();
        let instance = wgpu::Instance::new(options);
        let surface = instance.create_surface(self.window.clone());
        // With no driver there is no surface either, and that is the more useful thing to say.
        let gpu = Gpu::open(&instance, surface.as_ref().ok(), request).await?;
        let surface = surface.map_err(|cause| GpuError::Surface(cause.to_string()))?;
        let offered = surface.get_capabilities(&gpu.adapter);
        let formats = offered.formats.iter().copied();
        let sdr_format = (formats.clone().find(|it| *it != it.remove_srgb_suffix()))
            .or_else(|| formats.clone().find(|it| *it != it.add_srgb_suffix()));
        let sdr_format = sdr_format.ok_or(GpuError::Surface("it takes no sRGB format".into()))?;
        if let Some(warning) = self.presentation.fit(&offered.present_modes) {
            (self.warn)(&warning);
        }
        self.hdr.lock().is_offered = has_hdr(&offered);
        *self.bound.lock() = Some(Bound {
            instance,
            adapter: gpu.adapter.clone(),
            surface: Some(surface),
            configured: None,
            refusals: 0,
            warn: self.warn,
            sdr_format,
            sdr: Encoding::new(&gpu, sdr_format.add_srgb_suffix()),
            hdr: None,
        });
        // A canvas has no size yet, and its page shows a loading bar.
        if let Some(image) = self.splash.take().filter(|_| !cfg!(target_family = "wasm")) {
            self.show_splash(&gpu, image);
        }
        self.opened = Some(gpu);
        Ok(())
    }

    /// It stays in the window while the pipelines are made and the first scene loads.
    fn show_splash(&mut self, gpu: &Gpu, image: Baked<Image>) {
        let limit = gpu.longest_side();
        let room = fitted(self.window.inner_size().into(), [limit; 2], 1.0);
        let splash = Textures::new(gpu).of(gpu, image);
        self.present(gpu, room, false, |_, encoder, target| {
            let size = fitted(splash.size, room, SPLASH_SHARE);
            let blit = Blit::new(gpu, target.texture().format().add_srgb_suffix(), 1.0);
            blit.draw(gpu, encoder, &splash.view, size, target);
        });
    }

    fn present(
        &mut self,
        gpu: &Gpu,
        size: [u32; 2],
        is_hdr: bool,
        draw: impl FnOnce(&mut Bound, &mut wgpu::CommandEncoder, &TextureView),
    ) {
        let Some(bound) = &mut *self.bound.lock() else {
            return;
        };
        let acquire = |it: &mut Bound| it.acquire(gpu, self.presentation, (size, is_hdr));
        let mut frame = acquire(bound);
        if bound.configured.is_none() {
            // A second try mends a surface that was outdated.
            frame = acquire(bound);
        }
        let Some(frame) = frame else {
            // Nothing else holds the game back now, and its frames would pile up.
            return gpu.wait(None);
        };
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let view = wgpu::TextureViewDescriptor {
            format: Some(frame.texture.format().add_srgb_suffix()),
            ..Default::default()
        };
        draw(bound, &mut encoder, &frame.texture.create_view(&view));
        gpu.queue.submit([encoder.finish()]);
        gpu.queue.present(frame);
    }
}

fn has_hdr(offered: &wgpu::SurfaceCapabilities) -> bool {
    (offered.color_spaces(HDR_FORMAT)).contains(SurfaceColorSpaces::EXTENDED_SRGB_LINEAR)
}

impl Bound {
    fn acquire(
        &mut self,
        gpu: &Gpu,
        presentation: Presentation,
        wanted: ([u32; 2], bool),
    ) -> Option<wgpu::SurfaceTexture> {
        let surface = self.surface.as_ref()?;
        if self.configured.replace(wanted) != Some(wanted) {
            let configuration = self.configuration(presentation, wanted);
            let tried = gpu.attempt(|| surface.configure(&gpu.device, &configuration));
            // A lost device sets nothing up and gives no error, and wgpu would panic at the next call.
            if let Some(fault) = tried.err().as_deref().or(gpu.loss()) {
                self.give_up(fault);
                return None;
            }
        }
        match surface.get_current_texture() {
            // The size differs from the window's, which the next event will say, or is at its limit.
            Current::Success(frame) | Current::Suboptimal(frame) => {
                self.refusals = 0;
                return Some(frame);
            }
            Current::Timeout | Current::Occluded => {}
            Current::Outdated | Current::Validation => self.configured = None,
            Current::Lost => self.give_up("its surface is lost"),
        }
        None
    }

    /// Drops the surface, so that the next frame makes another.
    fn give_up(&mut self, fault: &str) {
        (self.surface, self.configured) = (None, None);
        self.refusals += 1;
        if self.refusals == PATIENCE {
            (self.warn)(&format!(
                "warning: nothing can be shown in the window: {fault}"
            ));
        }
    }

    fn configuration(
        &self,
        presentation: Presentation,
        ([width, height], is_hdr): ([u32; 2], bool),
    ) -> wgpu::SurfaceConfiguration {
        let (format, color_space) = match is_hdr {
            true => (HDR_FORMAT, wgpu::SurfaceColorSpace::ExtendedSrgbLinear),
            false => (self.sdr_format, wgpu::SurfaceColorSpace::Auto),
        };
        wgpu::SurfaceConfiguration {
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT,
            format,
            color_space,
            width,
            height,
            present_mode: presentation.mode,
            desired_maximum_frame_latency: presentation.latency,
            alpha_mode: wgpu::CompositeAlphaMode::Auto,
            view_formats: Vec::from_iter(Some(format.add_srgb_suffix()).filter(|it| *it != format)),
        }
    }
}

impl Display for Surface {
    fn open_gpu(&mut self, request: &Request) -> Result<Gpu, GpuError> {
        if self.opened.is_none() && !cfg!(target_family = "wasm") {
            pollster::block_on(self.connect(request))?;
        }
        self.opened.take().ok_or(GpuError::Taken)
    }

    /// Replaces a surface that is gone. On Windows and macOS, only the main thread can.
    fn prepare(&mut self) {
        let mut bound = self.bound.lock();
        let Some(bound) = bound.as_mut().filter(|it| it.surface.is_none()) else {
            return;
        };
        match bound.instance.create_surface(self.window.clone()) {
            Ok(surface) => {
                // The last may have been refused because the window has left a display with high range.
                self.hdr.lock().is_offered = has_hdr(&surface.get_capabilities(&bound.adapter));
                bound.surface = Some(surface);
            }
            Err(fault) => bound.give_up(&fault.to_string()),
        }
    }

    /// The range of the next frame is decided here, on the main thread, where macOS answers.
    fn headroom(&self) -> f32 {
        let mut hdr = self.hdr.lock();
        if let Some(bound) = &*self.bound.lock()
            && let Some(surface) = &bound.surface
            && hdr.take_turn(Instant::now())
        {
            let display = Some(surface.display_hdr_info(&bound.adapter));
            if hdr.display != display {
                // A surface may take high range only while the system has it turned on.
                hdr.is_offered = has_hdr(&surface.get_capabilities(&bound.adapter));
                hdr.display = display;
            }
        }
        hdr.decide().headroom
    }

    fn show(&mut self, gpu: &Gpu, picture: &TextureView) {
        let size = [picture.texture().width(), picture.texture().height()];
        let white = self.hdr.lock().white;
        self.present(gpu, size, white.is_some(), |bound, encoder, target| {
            let Some(white) = white else {
                return bound.sdr.copy(gpu, encoder, picture, target);
            };
            bound.hdr.take_if(|made| made.0 != white);
            let make = || (white, Blit::new(gpu, HDR_FORMAT, white));
            (bound.hdr.get_or_insert_with(make).1).draw(gpu, encoder, picture, size, target);
        });
    }
}
