//! The one declaration of every `project.toml` key.
//! The structs, their defaults, the reader and the generated `static` are all expanded from it.

/// Hands the declaration of the settings to the macro `$callback`.
///
/// The first block holds the fields of `Settings` itself, and each named block one of its tables.
/// A field is `name: Type = default, [rule "key", ..];`. Its keys are listed by precedence, and
/// each rule names the function of `perro_project` that reads that key's value. A field with no
/// key comes from another file.
#[doc(hidden)]
#[macro_export]
macro_rules! with_settings {
    ($callback:ident) => { $callback! {
        {
            /// The game's name. It also names the save folder and the build's output.
            name: Text = Text::Borrowed(""), [game_name "project.name"];
            /// The scene that the game starts in.
            main_scene: Text = Text::Borrowed(""), [res_path "project.main_scene"];
            /// The application's icon.
            icon: Text = Text::Borrowed(Settings::DEFAULT_ICON), [image "project.icon"];
            /// The image shown while the game starts.
            startup_splash: Text = Text::Borrowed(Settings::DEFAULT_ICON), [image "project.startup_splash"];
            /// The version in the executable's metadata.
            version: Option<Text> = None, [note "project.version", note "metadata.version"];
            /// The description in the executable's metadata.
            description: Option<Text> = None, [note "project.description", note "metadata.description"];
            /// The company in the executable's metadata.
            company: Option<Text> = None, [note "project.company", note "metadata.company"];
            /// The copyright line in the executable's metadata.
            copyright: Option<Text> = None, [note "project.copyright", note "metadata.copyright"];
            /// The trademark line in the executable's metadata.
            trademark: Option<Text> = None, [note "project.trademark", note "metadata.trademark"];
            /// What names the save folder, if not `name`.
            save_name: Option<Text> = None, [];
            /// The actions of `input_map.toml`, sorted by name.
            actions: List<Action> = List::Borrowed(&[]), [];
        }
        /// How the game is drawn.
        graphics: Graphics {
            /// The shape of the virtual canvas.
            aspect_ratio: AspectRatio = AspectRatio { width: 16, height: 9 }, [aspect_ratio "graphics.aspect_ratio"];
            /// Whether frames wait for the display.
            vsync: bool = false, [flag "graphics.vsync"];
            /// Whether output has a high dynamic range.
            hdr: Hdr = Hdr::Auto, [choice "graphics.hdr"];
            /// How the scene's light becomes the display's colours.
            tone_map: ToneMap = ToneMap::Aces, [choice "graphics.tone_map"];
            /// What lies behind a world that has no sky, in sRGB as `0xRRGGBB`.
            clear_color: Option<u32> = None, [color "graphics.clear_color"];
            /// How edges are smoothed.
            anti_alias: AntiAlias = AntiAlias::Fxaa, [choice "graphics.anti_alias", msaa "graphics.msaa"];
            /// Whether a game that draws only 2D may be multisampled.
            msaa_2d: bool = false, [flag "graphics.msaa_2d"];
            /// The quality of ambient occlusion.
            ssao: Ssao = Ssao::Low, [exact_choice "graphics.ssao"];
            /// The size and filtering of shadow maps.
            shadow_quality: ShadowQuality = ShadowQuality::Low, [exact_choice "graphics.shadow_quality"];
            /// The scene's resolution as a share of the window's, from 0.25 to 1.
            render_scale: f32 = 1.0, [render_scale "graphics.render_scale"];
            /// Which GPU to ask for.
            power_preference: PowerPreference = PowerPreference::HighPerformance, [exact_choice "graphics.power_preference"];
            /// Where hidden objects are culled.
            occlusion_culling: OcclusionCulling = OcclusionCulling::Gpu, [choice "graphics.occlusion_culling"];
            /// Where an emitter is simulated unless it chooses for itself.
            particle_sim_default: ParticleSim = ParticleSim::Cpu, [choice "graphics.particle_sim_default"];
            /// How every texture is sampled.
            texture_filter: TextureFilter = TextureFilter::LinearMipmap, [choice "graphics.texture_filter"];
            /// The font of text that names none.
            default_font: Font = Font::Default, [font "graphics.default_font", font "rendering.default_font"];
            /// Whether meshes may be drawn as clusters at all.
            meshlets: bool = false, [flag "graphics.meshlets"];
            /// Whether `perro dev` draws clusters.
            dev_meshlets: bool = false, [flag "graphics.dev_meshlets"];
            /// Whether a build bakes clusters.
            release_meshlets: bool = true, [flag "graphics.release_meshlets"];
            /// Whether the clusters are made visible.
            meshlet_debug_view: bool = false, [flag "graphics.meshlet_debug_view"];
        }
        /// How the user interface is laid out.
        ui: Ui {
            /// Whether rectangles are rounded to whole pixels.
            pixel_snapping: bool = true, [flag "ui.pixel_snapping", flag "rendering.ui.pixel_snapping"];
        }
        /// The pace of frames and fixed steps.
        runtime: Runtime {
            /// The most frames per second.
            frame_rate_cap: FrameRateCap = FrameRateCap::RefreshRate, [frame_rate "runtime.frame_rate_cap", frame_rate "runtime.target_fps"];
            /// Seconds per fixed step. With `None`, each frame runs one step of its own length.
            fixed_step: Option<f64> = Some(1.0 / 60.0), [fixed_step "runtime.target_fixed_update"];
        }
        /// The forces that act on every body.
        physics: Physics {
            /// Acceleration along Y, in 2D and in 3D, before `coef`.
            gravity: f32 = -9.81, [finite "physics.gravity"];
            /// A positive factor on the strength of physics, gravity included.
            coef: f32 = 1.0, [positive "physics.coef"];
            /// The size of a usual body in 2D, which scales the solver's tolerances.
            length_unit_2d: f32 = 1.0, [positive "physics.length_unit_2d"];
        }
        /// How sound travels.
        audio: Audio {
            /// How far the listener hears.
            listener_max_distance: f32 = 500.0, [not_negative "audio.listener_max_distance"];
            /// How often per second sound rays are cast.
            propagation_tick_hz: f32 = 20.0, [not_negative "audio.propagation_tick_hz"];
            /// The energy below which a ray ends.
            energy_cutoff: f32 = 0.02, [not_negative "audio.energy_cutoff"];
            /// Whether the rays are drawn.
            debug_rays: bool = false, [flag "audio.debug_rays"];
            /// Reflections of one 2D ray.
            max_bounces_2d: u32 = 4, [bounces "audio.max_bounces_2d", bounces "audio.max_bounces", bounces "audio.propagation_2d.max_bounces"];
            /// Reflections of one 3D ray.
            max_bounces_3d: u32 = 4, [bounces "audio.max_bounces_3d", bounces "audio.max_bounces", bounces "audio.propagation_3d.max_bounces"];
            /// 2D rays cast in one tick.
            rays_per_tick_2d: u32 = 64, [count "audio.rays_per_tick_2d", count "audio.rays_per_tick", count "audio.propagation_2d.rays_per_tick"];
            /// 3D rays cast in one tick.
            rays_per_tick_3d: u32 = 128, [count "audio.rays_per_tick_3d", count "audio.rays_per_tick", count "audio.propagation_3d.rays_per_tick"];
            /// The length of a 2D ray.
            max_ray_distance_2d: f32 = 500.0, [not_negative "audio.max_ray_distance_2d", not_negative "audio.max_ray_distance", not_negative "audio.propagation_2d.max_ray_distance"];
            /// The length of a 3D ray.
            max_ray_distance_3d: f32 = 500.0, [not_negative "audio.max_ray_distance_3d", not_negative "audio.max_ray_distance", not_negative "audio.propagation_3d.max_ray_distance"];
        }
        /// The language of the game's text.
        localization: Localization {
            /// The locale at start-up, in lower case.
            default_locale: Text = Text::Borrowed("en"), [locale "localization.default_locale"];
        }
        /// What goes into a shipped game.
        build: Build {
            /// Whether images are stored in a GPU's block format, which loses detail.
            block_compression: bool = false, [flag "build.block_compression"];
            /// Patterns of imported files that also ship as they are.
            keep_sources: List<Text> = List::Borrowed(&[]), [words "build.keep_sources"];
            /// Parts of the engine to link, besides those that the game is seen to use.
            parts: List<Part> = List::Borrowed(&[]), [choices "build.parts"];
            /// Parts of the engine to leave out, even if the game seems to use them.
            without: List<Part> = List::Borrowed(&[]), [choices "build.without"];
        }
        /// The page of a web build.
        web: Web {
            /// The page's title.
            title: Option<Text> = None, [note "web.title"];
            /// The page's description.
            description: Option<Text> = None, [note "web.description"];
            /// The page's keywords, none of them blank.
            keywords: List<Text> = List::Borrowed(&[]), [words "web.keywords"];
        }
        /// The game's identity on Steam.
        steam: Steam {
            /// Whether the game uses Steamworks. If so, `app_id` is set.
            enabled: bool = false, [flag "steam.enabled"];
            /// The full game's app ID.
            app_id: Option<u32> = None, [id "steam.app_id"];
            /// The demo's app ID.
            demo_id: Option<u32> = None, [id "steam.demo_id"];
            /// The playtest's app ID.
            playtest_id: Option<u32> = None, [id "steam.playtest_id"];
            /// How much of Steam Input is used.
            input: SteamInput = SteamInput::Off, [exact_choice "steam.input"];
            /// Where the full game is uploaded, by rising ID.
            main_depots: List<Depot> = List::Borrowed(&[]), [depots "steam.main.depots"];
            /// Where the demo is uploaded, by rising ID.
            demo_depots: List<Depot> = List::Borrowed(&[]), [depots "steam.demo.depots"];
        }
    } };
}
