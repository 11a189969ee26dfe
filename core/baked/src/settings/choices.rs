//! The settings that take one word out of a list.

/// An enum whose values are written as words in `project.toml`.
pub trait Choice: Copy + 'static {
    /// Each value with its spellings, the usual one first.
    const SPELLINGS: &'static [(Self, &'static [&'static str])];
}

macro_rules! choices {
    ($($(#[$doc:meta])* $name:ident { $($value:ident = $($word:literal)|+,)+ })+) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $name {
            $(#[doc = concat!("Written", $(" `", $word, "`",)+ ".")] $value,)+
        }

        impl Choice for $name {
            const SPELLINGS: &'static [(Self, &'static [&'static str])] =
                &[$((Self::$value, &[$($word),+])),+];
        }
    )+};
}

choices! {
    /// Whether output has a high dynamic range, where the display offers one.
    Hdr { Auto = "auto", On = "on", Off = "off", }
    /// How the scene's light becomes the display's colours.
    ToneMap { Aces = "aces", None = "none", }
    /// A way to smooth edges.
    AntiAlias { Off = "off", Fxaa = "fxaa", Smaa = "smaa", Taa = "taa", Msaa2 = "msaa2", Msaa4 = "msaa4", }
    /// The quality of screen-space ambient occlusion.
    Ssao { Off = "off", Low = "low", Medium = "medium", High = "high", Ultra = "ultra", }
    /// The size and filtering of shadow maps.
    ShadowQuality { Low = "low", Medium = "medium", High = "high", }
    /// Which GPU a machine with several should offer.
    PowerPreference { HighPerformance = "high_performance", LowPower = "low_power", }
    /// Where hidden objects are culled.
    OcclusionCulling { Cpu = "cpu", Gpu = "gpu", Off = "off", }
    /// Where particles are simulated.
    ParticleSim { Cpu = "cpu", Hybrid = "hybrid", Gpu = "gpu", }
    /// How a texture is sampled.
    TextureFilter {
        Nearest = "nearest" | "point" | "pixel" | "pixel_art",
        Linear = "linear" | "bilinear" | "smooth",
        LinearMipmap = "linear_mipmap" | "linear_mip" | "mipmap" | "trilinear",
        Anisotropic = "anisotropic" | "aniso",
    }
    /// A font that the player's machine supplies.
    SystemFont {
        Sans = "sans" | "sans-serif" | "system-ui",
        Serif = "serif",
        Mono = "mono" | "monospace",
        Arial = "Arial",
        Calibri = "Calibri",
        Cambria = "Cambria",
        Consolas = "Consolas",
        CourierNew = "Courier New",
        Georgia = "Georgia",
        Helvetica = "Helvetica",
        SegoeUi = "Segoe UI",
        TimesNewRoman = "Times New Roman",
        Verdana = "Verdana",
    }
    /// How much of Steam Input a game uses.
    SteamInput { Off = "off", Metadata = "metadata", Fallback = "fallback", Actions = "actions", }
    /// A big part of the engine, which a shipped game links only if it needs it.
    Part { Physics2D = "physics_2d", Physics3D = "physics_3d", Importers = "importers", Ui = "ui", Sound = "sound", Gamepads = "gamepads", Network = "network", }
    /// The system that a Steam depot serves.
    Os { Windows = "windows", Linux = "linux", MacOs = "macos", }
}
