//! Assets, sound and the picture: `ctx.res`. Every macro can be imported from here too.
//!
//! Its calls take `&self`, so they work inside the closures of `ctx.run`.

#[doc(no_inline)]
pub use {self::prelude::*, crate::macros::all::*};

/// The handle, and the types that its calls take and give.
pub mod prelude {
    #[doc(no_inline)]
    pub use crate::scene::{Scene, SceneDoc};
    pub use perro_audio::{
        Audio, Audio2D, Audio3D, AudioCompression, AudioDirection, AudioEffects, AudioEq, AudioPan,
        MidiChannel, MidiNoteHandle, MidiNoteOptions, MidiProgram, MidiSong, MidiSound, Note,
        PannedAudio, RuntimeAudio, SpatialAudioOptions, program,
    };
    pub use perro_material::{
        CustomMaterial3D, CustomMaterialImage3D, CustomMaterialLighting3D, CustomMaterialParam3D,
        HandDrawnMaterial3D, MATERIAL_TEXTURE_NONE, Material3D,
        ParamValue as CustomMaterialParamValue3D, PixelSurfaceMaterial3D, StandardMaterial3D,
        ToonMaterial3D, UnlitMaterial3D, VertexAxis3D, VertexMask3D, VertexModifier3D,
    };
    pub use perro_mesh::{
        Mesh3D, MeshSurfaceRange, RuntimeMeshBlendShape, RuntimeMeshBlendShapeVertex,
        RuntimeMeshVertex,
    };
    pub use perro_navigation::{NavMesh3D, NavMeshLink3D, NavMeshResource3D, NavMeshTriangle3D};
    pub use perro_screen::{DrawShape2D, HdrColorSpace, HdrFallback, HdrMode, HdrStatus};
    pub use perro_scripting::ResourceWindow;
    pub use perro_scripting::calls::devices::{
        AudioClip, MicClip, MicDevice, MicSettings, VideoUpdate, WebcamDevice, WebcamFrame,
    };
    pub use perro_scripting::calls::models::GltfInfo;
}

/// The modules that the handle gives out.
pub mod sub_apis {
    #[doc(no_inline)]
    pub use super::prelude::*;
    #[doc(no_inline)]
    pub use crate::modules::{csv::CsvModule, localization::LocalizationModule};
    pub use perro_scripting::calls::{
        animation::{
            AnimationClip, AnimationTreeAsset, AnimationTreesModule, AnimationsModule,
            SkeletonsModule,
        },
        devices::{
            Audio2DModule, Audio3DModule, AudioModule, DisplayModule, Draw2DModule, MicModule,
            MidiModule, VideosModule, WebcamsModule,
        },
        documents::SceneDocsModule,
        meshes::{MaterialsModule, MeshesModule},
        models::GlbsModule,
        navigation::NavMeshesModule,
        textures::TexturesModule,
    };
}
