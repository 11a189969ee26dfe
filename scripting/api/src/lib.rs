//! What game scripts import: `use perro_api::prelude::*;`.
//!
//! A script is a file under `res/` with its data in a `#[State]` struct, its hooks in `lifecycle!`
//! and its methods in `methods!`.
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

mod areas;
#[doc(hidden)]
pub mod glue;
pub mod input;
mod log;
mod macros;
pub mod modules;
mod physics;
mod scenes;

pub use modules::{csv, jobs};
pub use perro_net::steam;

/// HTTP, sockets and multiplayer sessions.
pub mod networking {
    pub use crate::macros::all::{emit_http_event, emit_net_event};
    pub use perro_net::prelude::*;
}

/// Fields of nodes that change over time. Many games have these names themselves, so the prelude leaves them out.
pub mod tween {
    pub use crate::macros::all::{tween_is_active, tween_start, tween_stop};
    pub use perro_scripting::{Ease, Tween, TweenID, Tweenable};
}

/// `async` code that goes on over frames. Likewise not in the prelude.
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

/// The dynamic value type.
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
pub mod nodes {
    pub use perro_nodes::NodeType;
    pub use perro_nodes::types::*;
}

/// The nodes of the user interface are among the others.
pub use nodes as ui;

/// Scene files as data.
pub mod scene {
    pub use crate::runtime_api::{Scene, SceneDoc};
}

/// What a script is made of.
pub mod scripting {
    pub use perro_macros::{State, lifecycle, methods};
    pub use perro_scripting::{ScriptAPI, ScriptContext};
}

/// The world: `ctx.run`.
pub mod runtime_api {
    pub use self::prelude::*;
    pub use crate::{areas::run::*, macros::all::*};

    /// The handle, and the types that its calls take and give.
    pub mod prelude {
        pub use crate::{physics::*, scenes::*};
        pub use perro_scripting::RuntimeWindow;
        pub use perro_world::{NodeQuery, QueryExpr};
    }

    /// The modules that the handle gives out.
    pub mod sub_apis {
        pub use super::prelude::*;
        pub use crate::areas::run::*;
        pub use perro_scripting::calls::{
            NodeQueryModule, NodesModule, PhysicsModule, SceneModule, ScriptsModule, SignalsModule,
            TimeModule, TimersModule, WindowModule,
        };
    }
}

/// Assets: `ctx.res`.
pub mod resource_api {
    pub use crate::{areas::res::*, macros::all::*};
    pub use perro_scripting::ResourceWindow;

    /// The modules that the handle gives out.
    pub mod sub_apis {
        pub use crate::areas::res::*;
        pub use crate::modules::{csv::CsvModule, localization::LocalizationModule};
    }
}

/// All that a script commonly needs.
pub mod prelude {
    pub use crate::areas::prelude::*;
    pub use crate::ids::*;
    pub use crate::input::prelude::*;
    pub use crate::macros::all::*;
    pub use crate::modules::prelude::*;
    pub use crate::networking::*;
    pub use crate::nodes::*;
    pub use crate::res_path::*;
    pub use crate::resource_api::ResourceWindow;
    pub use crate::runtime_api::prelude::*;
    pub use crate::scripting::*;
    pub use crate::steam::{self, SteamError, SteamEvent, SteamID};
    pub use crate::structs::*;
    pub use crate::variant::{
        DeriveVariant, Variant, VariantKind, VariantParseError, params, variant,
    };
}
