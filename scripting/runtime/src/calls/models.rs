//! What glTF files hold. All of it comes from their baked entries, so a shipped game has it too.

use perro_model::Model;

crate::calls::resource_modules! {
    /// What glTF files hold.
    Glbs -> GlbsModule, "using a model";
}

macro_rules! counts {
    ($model:ident: $($name:ident $noun:literal $count:expr;)*) => {
        /// The lengths of a glTF file's lists.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        pub struct GltfInfo {$(
            #[doc = concat!("How many ", $noun, " it has.")]
            pub $name: usize,
        )*}

        impl GlbsModule<'_> {
            /// The counts of the model at `path`. `None`, after a warning, if it cannot be loaded.
            pub fn inspect(&self, path: impl AsRef<str>) -> Option<GltfInfo> {
                let $model = Model::load(self.0, path.as_ref()).ok()?;
                Some(GltfInfo { $($name: $count),* })
            }

            $(
                #[doc = concat!("How many ", $noun, " the model at `path` has.")]
                pub fn $name(&self, path: impl AsRef<str>) -> Option<usize> {
                    self.inspect(path).map(|info| info.$name)
                }
            )*
        }
    };
}

counts! {
    model:
    mesh_count "meshes" model.meshes.len();
    material_count "materials" model.materials.len();
    skeleton_count "skins" model.skeletons.len();
    animation_count "animations" model.animations.len();
    node_count "nodes" model.node_count.to_native() as usize;
    scene_count "scenes" model.scene_count.to_native() as usize;
    texture_count "textures" model.textures.len();
}

impl GlbsModule<'_> {
    /// The animation `index` as the text of a `.panim` file with `fps` frames a second. Its bones
    /// belong to the object `skeleton_object`.
    pub fn animation_to_panim(
        &self,
        path: impl AsRef<str>,
        fps: impl Into<f64>,
        index: usize,
        skeleton_object: impl AsRef<str>,
    ) -> Result<String, String> {
        let (path, fps, object) = (path.as_ref(), fps.into() as f32, skeleton_object.as_ref());
        perro_model::animation_to_panim(self.0, path, fps, index, object)
            .map_err(|error| error.to_string())
    }

    /// The material `index` as the text of a `.pmat` file.
    pub fn material_to_pmat(&self, path: impl AsRef<str>, index: usize) -> Result<String, String> {
        perro_model::material_to_pmat(self.0, path.as_ref(), index)
            .map_err(|error| error.to_string())
    }
}
