//! The world: `ctx.run`. Every macro can be imported from here too.

#[doc(no_inline)]
pub use {self::prelude::*, crate::macros::all::*};

/// The handle, and the types that its calls take and give.
pub mod prelude {
    pub use perro_mesh::{
        MeshDataSurfaceHit3D, MeshDataSurfaceRegion3D, MeshMaterialRegion3D, MeshSurfaceHit3D,
        MeshSurfaceRay3D,
    };
    pub use perro_navigation::{
        NavMeshAreaCost, NavMeshObstacle3D, NavMeshPath3D, NavMeshPathOptions, NavMeshPathStatus,
        NavMeshQueryOptions,
    };
    pub use perro_nodes::CursorIcon;
    pub use perro_screen::capture::{
        CaptureConfig, CaptureMode, CaptureProgress, CaptureSource, CaptureSourceRoute,
        CaptureState, FinalizedCapture, FrameRate, Framing, OutputFormat, OutputSize, OutputSpec,
    };
    pub use perro_scripting::calls::documents::{Scene, SceneDoc};
    pub use perro_scripting::{
        CameraRay3D, FrameRateCap, LoadError, NodeCollection, NodeSceneSpec, NodeScriptSpec,
        NodeSpec, ProfilingSnapshot, RuntimeWindow, WindowMode,
    };
    pub use perro_world::{
        NodeQuery, PhysicsBodyPrediction2D, PhysicsBodyPrediction3D, PhysicsCharacterResult2D,
        PhysicsCharacterResult3D, PhysicsCharacterSettings, PhysicsContact2D, PhysicsContact3D,
        PhysicsLaunchSolution2D, PhysicsLaunchSolution3D, PhysicsMoveResult2D, PhysicsMoveResult3D,
        PhysicsQueryFilter, PhysicsRayHit2D, PhysicsRayHit3D, PhysicsShapeHit2D, PhysicsShapeHit3D,
        PhysicsSlideResult2D, PhysicsSlideResult3D, QueryExpr,
    };

    /// The result of a typed load.
    pub type LoadResult<T> = Result<T, LoadError>;
}

/// The modules that the handle gives out.
pub mod sub_apis {
    #[doc(no_inline)]
    pub use super::prelude::*;
    #[doc(no_inline)]
    pub use crate::resource_api::prelude::{
        AudioCompression, AudioDirection, AudioEffects, AudioEq, MidiChannel, MidiNoteHandle,
        MidiNoteOptions, MidiProgram, MidiSong, MidiSound, Note, RuntimeAudio, SpatialAudioOptions,
        program,
    };
    pub use perro_scripting::calls::{
        NodeQueryModule, NodesModule, PhysicsModule, SceneModule, ScriptsModule, SignalsModule,
        TimeModule, TimersModule, WindowModule,
        animation::{AnimPlayerModule, AnimTreeModule},
        capture::CaptureModule,
        devices::{RuntimeAudioModule, RuntimeMidiModule},
        meshes::MeshQueryModule,
        navigation::NavMeshModule,
    };
    pub use perro_scripting::{TasksModule, TweensModule};
}
