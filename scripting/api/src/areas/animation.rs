//! Clips, blend trees and skeletons.

/// Goes into `runtime_api` and its `sub_apis`.
pub mod run {
    pub use perro_scripting::calls::animation::{AnimPlayerModule, AnimTreeModule};
    pub use perro_scripting::{TasksModule, TweensModule};
}

/// Goes into `resource_api` and its `sub_apis`.
pub mod res {
    pub use perro_scripting::calls::animation::{
        AnimationClip, AnimationTreeAsset, AnimationTreesModule, AnimationsModule, SkeletonsModule,
    };
}
