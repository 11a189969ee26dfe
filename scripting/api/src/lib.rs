//! What game scripts import: `use perro_api::prelude::*;`.
//!
//! A script is a file under `res/` with its data in a [`#[State]`](scripting::State) struct, its hooks in
//! [`lifecycle!`](scripting::lifecycle) and its methods in [`methods!`](scripting::methods).
//!
//! ```
//! use perro_api::prelude::*;
//!
//! #[State]
//! struct Fan {
//!     #[default = 2.0]
//!     pub speed: f32,
//! }
//!
//! lifecycle!({
//!     fn on_update(&self, ctx: &mut ScriptContext<'_, API>) {
//!         let speed = with_state!(ctx.run, Fan, ctx.id, |fan| fan.speed).unwrap_or(0.0);
//!         let turn = speed * delta_time!(ctx.run);
//!         with_node_mut!(ctx.run, Sprite2D, ctx.id, |sprite| sprite.rotation += turn);
//!     }
//! });
//! # fn main() {}
//! ```
//!
//! # Finding a call
//!
//! A script acts through macros. The first argument of most is a *handle*, a field of its
//! [`ScriptContext`](scripting::ScriptContext): `ctx.run` for the world, `ctx.res` for assets and the picture, and `ctx.ipt`
//! for input. The macro calls a method of one of the handle's *modules*, so `remove_node!(ctx.run, id)` is
//! `ctx.run.Nodes().remove_node(id)`. A module's page has all the calls of its topic, with their types.
//!
//! A nil or stale ID, a wrong type or an unknown name is a *miss*: the call gives `None`, `false` or `Null`.
//!
//! | Topic | Start with | All calls |
//! |---|---|---|
//! | A node's [fields](nodes) | [`with_node!`], [`with_node_mut!`], [`with_base_node_mut!`] | [`Nodes()`] |
//! | The tree | [`spawn!`], [`remove_node!`], [`reparent!`], [`get_child!`], [`find_node!`] | [`Nodes()`] |
//! | Transforms | [`get_global_pos_3d!`], [`set_local_pos_2d!`], [`look_at_3d!`] | [`Nodes()`] |
//! | Tags and queries | [`tag_add!`], [`query!`], [`query_first!`], [`query_each!`] | [`NodeQuery()`](runtime_api::sub_apis::NodeQueryModule) |
//! | Scripts | [`with_state!`], [`with_state_mut!`], [`get_var!`], [`set_var!`], [`call_method!`] | [`Scripts()`](runtime_api::sub_apis::ScriptsModule) |
//! | Signals | [`signal_connect!`], [`signal_emit!`] | [`Signals()`](runtime_api::sub_apis::SignalsModule) |
//! | Time | [`delta_time!`], [`timer_start!`], [`world_pause!`] | [`Time()`](runtime_api::sub_apis::TimeModule), [`Timers()`](runtime_api::sub_apis::TimersModule), [`tween`], [`task`] |
//! | Scenes | [`scene_load!`], [`scene_preload!`], [`create_nodes!`] | [`Scene()`](runtime_api::sub_apis::SceneModule), [`SceneDocs()`](resource_api::sub_apis::SceneDocsModule) |
//! | Input | [`action_down!`], [`key_pressed!`], [`mouse_position!`], [`gamepad_left_stick!`] | [`input`] |
//! | Physics | [`physics_move_character_3d!`], [`physics_raycast_3d!`], [`apply_impulse!`] | [`Physics()`](runtime_api::sub_apis::PhysicsModule) |
//! | Animation | [`anim_player_cross_fade!`], [`anim_tree_set_weight!`] | [`AnimPlayer()`](runtime_api::sub_apis::AnimPlayerModule), [`AnimTree()`](runtime_api::sub_apis::AnimTreeModule) |
//! | Navigation | [`navmesh_load!`], [`navmesh_find_path_3d!`] | [`NavMesh()`](runtime_api::sub_apis::NavMeshModule) |
//! | Assets | [`texture_load!`], [`mesh_load!`], [`material_create!`] | [`Textures()`](resource_api::sub_apis::TexturesModule), [`Meshes()`](resource_api::sub_apis::MeshesModule), [`Materials()`](resource_api::sub_apis::MaterialsModule) |
//! | Sound | [`audio_play!`], [`audio_play_attached!`], [`midi_play!`] | [`Audio()`](resource_api::sub_apis::AudioModule) |
//! | The picture | [`draw!`], [`post_processing_add!`] | [`Draw2D()`](resource_api::sub_apis::Draw2DModule), [`Capture()`](runtime_api::sub_apis::CaptureModule) |
//! | The window | [`window_set_mode!`], [`close_app!`] | [`Window()`](runtime_api::sub_apis::WindowModule) |
//! | Tables and languages | [`csv_load!`], [`locale!`], [`locale_set!`] | [`csv`], [`Localization()`](modules::localization::LocalizationModule) |
//! | Files, maths, jobs and the log | [`log_info!`] | [`modules`] |
//! | Values | [`params!`](variant::params), [`signal!`](ids::signal), [`color!`](structs::color) | [`mod@variant`], [`ids`], [`structs`] |
//! | The network | [`emit_net_event!`] | [`networking`], [`steam`] |
//!
//! # What is promised
//!
//! What these pages show stays in later releases, and so does what those of `perro_test` show.
//!
//! - Hidden items (`#[doc(hidden)]`) serve generated code and the engine's other crates. They are no promise, and nor is a
//!   type or trait that a signature mentions but that has no page here.
//! - Nodes, and structs of settings that implement `Default`, may gain fields, so end a literal with
//!   `..Default::default()`. An enum of settings or events may gain cases, so give a `match` on one a `_` arm.
//!
//! [`Nodes()`]: runtime_api::sub_apis::NodesModule

#[doc(hidden)]
pub mod glue;
pub mod input;
mod macros;
pub mod modules;
pub mod resource_api;
pub mod runtime_api;

#[doc(no_inline)]
pub use modules::{csv, jobs};
pub use perro_net::steam;

/// HTTP, sockets and multiplayer sessions.
///
/// These are plain values that a script keeps in a private field of its state, and polls.
///
/// ```
/// # use perro_api::prelude::*; fn hook<API: ScriptAPI + ?Sized>(ctx: &mut ScriptContext<'_, API>) {
/// let mut http = HttpClient::new();
/// http.get("https://example.com/news.txt");
/// // In each later frame:
/// while let Some(event) = http.poll() {
///     emit_http_event!(ctx.run, event);
/// }
/// # }
/// ```
pub mod networking {
    pub use crate::macros::all::{emit_http_event, emit_net_event};
    pub use perro_net::prelude::*;
}

/// Fields of nodes that change over time. Many games have these names themselves, so the prelude leaves them out.
///
/// ```
/// # use perro_api::prelude::*; fn hook<API: ScriptAPI + ?Sized>(ctx: &mut ScriptContext<'_, API>) {
/// use perro_api::tween::*;
///
/// let hop = Tween::new()
///     .to(ctx.id, |it: &mut Node2D| &mut it.position.y, 80.0, 0.3)
///     .ease(Ease::OutQuad)
///     .loops(2)
///     .boomerang();
/// tween_start!(ctx.run, hop);
/// # }
/// ```
pub mod tween {
    pub use crate::macros::all::{tween_is_active, tween_start, tween_stop};
    pub use perro_scripting::{Ease, Tween, TweenID, Tweenable};
}

/// `async` code that goes on over frames. The prelude leaves it out.
///
/// ```
/// # use perro_api::prelude::*; fn hook<API: ScriptAPI + ?Sized>(ctx: &mut ScriptContext<'_, API>) {
/// use perro_api::task::*;
///
/// task_start!(ctx.run, ctx.id, async |task| {
///     task.signal(signal!("fuse_lit")).await;
///     task.wait(3.0).await;
///     task.with(|ctx| remove_node!(ctx.run, ctx.id));
/// });
/// # }
/// ```
pub mod task {
    pub use crate::macros::all::{task_is_active, task_start, task_stop};
    pub use perro_scripting::{Task, TaskID};
}

/// IDs, and the macros that hash names into them.
pub mod ids {
    pub use perro_ids::{
        AnimationID, AnimationTreeID, AudioBusID, LightID, MaterialID, MeshID, NavMeshID, NodeID,
        NodeTag, ParticleProfileID, ParticleProfileRef, PreloadedSceneID, ScriptMemberID, SignalID,
        SoundFontID, TagID, TextureID, TileSetID, TileSetRef, TimerID, WebcamID, audio_bus, func,
        hash_str, method, sid, signal, smid, string_to_u64, tag, tags, timer, var,
    };
}

/// Paths that start with `res://`, `user://` or `dlc://`.
pub mod res_path {
    pub use perro_ids::{ResPath, ResPathBuf, ResPathError, ResPathKind, res_path, res_path_buf};
}

/// The dynamic value type, in which variables, arguments and JSON travel. A value is read as exactly the kind that it has.
///
/// ```
/// use perro_api::prelude::*;
///
/// #[derive(Variant, Debug, PartialEq)]
/// #[variant(mode = "object")]
/// struct Save {
///     level: u32,
/// }
///
/// assert_eq!(variant!(Save { level: 3 }).parse::<Save>().ok(), Some(Save { level: 3 }));
/// assert_eq!(variant!(1.5_f32).as_f32(), Some(1.5));
/// assert_eq!(variant!(1.5_f64).as_f32(), None);
/// ```
pub mod variant {
    pub use perro_derive::{DeriveVariant, Variant};
    #[doc(hidden)]
    pub use perro_variant::derived;
    pub use perro_variant::{
        DeriveVariant, EngineStruct, IDs, Number, Variant, VariantKind, VariantParseError, params,
        variant,
    };
    #[doc(hidden)]
    pub use perro_variant::{Origin, SetError};
}

/// Vectors, rotations, transforms, colours, layer masks and picture settings.
///
/// +X is right and +Y is up, in 2D too. In 3D, -Z is forward. Angles are in radians.
///
/// ```
/// use perro_api::prelude::*;
///
/// let facing = Quaternion::looking_at(Vector3::new(1.0, 0.0, 0.0), Vector3::new(0.0, 1.0, 0.0));
/// let step = facing * Vector3::new(0.0, 0.0, -2.0);
/// assert!(nearly_eq(step.x, 2.0, 1e-5));
/// assert_eq!(color!("#ff0000"), Color::RED);
/// ```
pub mod structs {
    pub use perro_math::{
        BitMask, Color, IVector2, IVector3, IVector4, Matrix, Matrix2, Matrix3, Matrix4,
        Quaternion, SignedUnit, SignedUnitVector2, SqMatrix, Transform2D, Transform3D, UVector2,
        UVector3, UVector4, Unit, UnitVector2, UnitVector3, UnitVector4, Vector2, Vector3, Vector4,
        bitmask, color,
    };
    pub use perro_variant::{
        ColorBlindFilter, ColorBlindSetting, CustomPostParam, CustomPostParamValue,
        PostProcessEffect, PostProcessEntry, PostProcessSet, VisualAccessibilitySettings,
    };
}

/// The node types, and the types of their fields.
///
/// A node derefs to its base, and a `Node2D` or `Node3D` to its transform. Name, tags, parent and children are not fields.
///
/// ```
/// use perro_api::prelude::*;
///
/// let mut sprite = Sprite2D::new();
/// sprite.position.x = 4.0;
/// assert_eq!(sprite.base.transform.position.x, 4.0);
/// ```
pub mod nodes {
    pub use perro_nodes::NodeType;
    pub use perro_nodes::types::*;
}

/// The nodes of the user interface are among the others.
#[doc(no_inline)]
pub use nodes as ui;

/// Scene files as data.
pub mod scene {
    #[doc(no_inline)]
    pub use crate::runtime_api::prelude::{Scene, SceneDoc};
}

/// What a script is made of.
///
/// ```
/// use perro_api::prelude::*;
///
/// #[State]
/// struct Turret {
///     #[default = 3]
///     pub lives: i32,
/// }
///
/// lifecycle!({
///     fn on_init(&self, ctx: &mut ScriptContext<'_, API>) {
///         signal_connect!(ctx.run, ctx.id, signal!("quake"), func!("hurt"), params![1]);
///     }
/// });
///
/// methods!({
///     // With `pub`, signals and other scripts can call it by name.
///     pub fn hurt(&self, ctx: &mut ScriptContext<'_, API>, amount: i32) {
///         with_state_mut!(ctx.run, Turret, ctx.id, |turret| turret.lives -= amount);
///         die_if_spent(ctx);
///     }
/// });
///
/// // Outside those two macros, a function declares `API` itself.
/// fn die_if_spent<API: ScriptAPI + ?Sized>(ctx: &mut ScriptContext<'_, API>) {
///     if with_state!(ctx.run, Turret, ctx.id, |turret| turret.lives <= 0) == Some(true) {
///         remove_node!(ctx.run, ctx.id);
///     }
/// }
/// # fn main() {}
/// ```
pub mod scripting {
    pub use perro_macros::{State, lifecycle, methods, node_collection};
    pub use perro_scripting::{ScriptAPI, ScriptContext};
}

/// All that a script commonly needs: every macro, and the types of the modules listed here.
pub mod prelude {
    #[doc(no_inline)]
    pub use crate::{
        ids::*,
        input::prelude::*,
        macros::all::*,
        modules::log::{OptionWarnExt, ResultWarnExt, error, info, print, warn},
        modules::{csv::*, jobs::*, localization::*, math::*, random::*, zip::ZipLimits},
        modules::{file as FileMod, jobs, json as JSONMod, zip as ZipMod},
        modules::{log as LogMod, math as MathMod, portable, random as RandomMod},
        networking::*,
        nodes::*,
        res_path::*,
        resource_api::prelude::*,
        runtime_api::prelude::*,
        scripting::*,
        steam::{self, SteamError, SteamEvent, SteamID},
        structs::*,
        variant::{DeriveVariant, Variant, VariantKind, VariantParseError, params, variant},
    };
}
