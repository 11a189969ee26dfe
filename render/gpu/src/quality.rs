//! The `[graphics]` settings as they act on this GPU.

use perro_baked::settings::Graphics;
use perro_baked::settings::{
    AntiAlias, OcclusionCulling, ParticleSim, ShadowQuality, Ssao, TextureFilter, ToneMap,
};

/// The most pixels of a scene on a weak GPU.
const WEAK_PIXELS: [u32; 2] = [1920, 1080];

/// The `[graphics]` settings as they act on this GPU. They stay the same while it is open.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Quality {
    /// How light becomes the display's colours.
    pub tone_map: ToneMap,
    /// What lies behind a world that has no sky, in sRGB as `0xRRGGBB`.
    pub clear_color: Option<u32>,
    /// How edges are smoothed.
    pub anti_alias: AntiAlias,
    /// Whether a view with nothing 3D in it is multisampled too.
    pub msaa_2d: bool,
    /// The quality of ambient occlusion.
    pub ssao: Ssao,
    /// The size and filtering of shadow maps.
    pub shadows: ShadowQuality,
    /// Where hidden meshes are culled.
    pub occlusion_culling: OcclusionCulling,
    /// Where 3D particles are worked out, unless their emitter says.
    pub particles: ParticleSim,
    /// How textures are sampled.
    pub texture_filter: TextureFilter,
    /// The scene's resolution as a share of the window's.
    pub render_scale: f32,
    /// The scene of a window has at most as many pixels as this width and height.
    pub most_pixels: Option<[u32; 2]>,
}

impl Quality {
    /// What the project asks for.
    pub fn of(graphics: &Graphics) -> Self {
        Self {
            tone_map: graphics.tone_map,
            clear_color: graphics.clear_color,
            anti_alias: graphics.anti_alias,
            msaa_2d: graphics.msaa_2d,
            ssao: graphics.ssao,
            shadows: graphics.shadow_quality,
            occlusion_culling: graphics.occlusion_culling,
            particles: graphics.particle_sim_default,
            texture_filter: graphics.texture_filter,
            render_scale: graphics.render_scale,
            most_pixels: None,
        }
    }

    /// No more than a weak GPU can bear.
    #[must_use]
    pub fn cut(mut self) -> Self {
        if self.samples() > 1 {
            self.anti_alias = AntiAlias::Fxaa;
        }
        if self.ssao != Ssao::Off {
            self.ssao = Ssao::Low;
        }
        self.shadows = ShadowQuality::Low;
        self.most_pixels.get_or_insert(WEAK_PIXELS);
        self
    }

    /// The samples of a multisampled target, or 1.
    pub fn samples(&self) -> u32 {
        match self.anti_alias {
            AntiAlias::Msaa2 => 2,
            AntiAlias::Msaa4 => 4,
            _ => 1,
        }
    }

    /// The size of the scene in a window of `size`.
    pub fn scene_size(&self, size: [u32; 2]) -> [u32; 2] {
        let area = |[width, height]: [u32; 2]| width as f32 * height as f32;
        let most = self.most_pixels.map_or(1.0, |most| area(most) / area(size));
        let scale = self.render_scale.min(most.sqrt());
        size.map(|side| ((side as f32 * scale).round() as u32).max(1))
    }
}
