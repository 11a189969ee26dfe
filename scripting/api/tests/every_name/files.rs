//! Textures, models and scene documents.

use crate::any;
use perro_api::prelude::*;
use std::borrow::Cow;

fn textures<API: ScriptAPI + ?Sized>(
    ctx: &mut ScriptContext<'_, API>,
    id: TextureID,
    bytes: &[u8],
) {
    let textures = ctx.res.Textures();
    gives! {
        TextureID:
            texture_load!(ctx.res, "a"), texture_load!(ctx.res, String::new()), texture_load!(ctx.res, any::<Cow<str>>()),
            texture_load!(ctx.res, any::<&ResPath>()), texture_load!(ctx.res, any::<ResPathBuf>()),
            texture_reserve!(ctx.res, "a"), texture_reserve!(ctx.res, id),
            textures.load("a"), textures.load_hashed(0), textures.reserve(id), textures.reserve_hashed(0),
            texture_create_from_bytes!(ctx.res, bytes), textures.create_from_bytes(bytes),
            texture_create_from_rgba!(ctx.res, 1_u32, 1_u32, bytes), textures.create_from_rgba(1, 1, bytes);
        bool:
            texture_is_loaded!(ctx.res, id), texture_drop!(ctx.res, id), textures.is_loaded(id), textures.drop(id),
            texture_write_rgba!(ctx.res, id, 1, 1, bytes), textures.write_rgba(id, 1, 1, bytes),
            texture_write_rgba_region!(ctx.res, id, 0, 0, 1, 1, bytes), textures.write_rgba_region(id, 0, 0, 1, 1, bytes),
            texture_save_image!(ctx.res, id, "a"), textures.save_image(id, "a");
    }
}

fn models<API: ScriptAPI + ?Sized>(ctx: &mut ScriptContext<'_, API>, bytes: &[u8], info: GltfInfo) {
    let (skeletons, glbs) = (ctx.res.Skeletons(), ctx.res.Glbs());
    gives! {
        Vec<Bone3D>:
            skeleton_load_bones!(ctx.res, "a"), skeletons.load_bones("a"), skeletons.load_bones_3d("a"),
            skeletons.load_bones_hashed(0), skeletons.load_bones_3d_hashed(0),
            skeleton_load_bones_3d_from_bytes!(ctx.res, bytes);
        Vec<Bone2D>: skeletons.load_bones_2d("a"), skeletons.load_bones_2d_hashed(0), skeleton_load_bones_2d_from_bytes!(ctx.res, bytes);
        Option<GltfInfo>: glb_inspect!(ctx.res, "a"), glbs.inspect("a");
        Option<usize>:
            mesh_count!(ctx.res, "a"), glbs.mesh_count("a"), Some(info.mesh_count),
            material_count!(ctx.res, "a"), glbs.material_count("a"), Some(info.material_count),
            skeleton_count!(ctx.res, "a"), glbs.skeleton_count("a"), Some(info.skeleton_count),
            animation_count!(ctx.res, "a"), glbs.animation_count("a"), Some(info.animation_count),
            node_count!(ctx.res, "a"), glbs.node_count("a"), Some(info.node_count),
            scene_count!(ctx.res, "a"), glbs.scene_count("a"), Some(info.scene_count),
            texture_count!(ctx.res, "a"), glbs.texture_count("a"), Some(info.texture_count);
        Result<String, String>: glbs.animation_to_panim("a", 30.0, 0, "Rig"), glbs.material_to_pmat("a", 0);
    }
}

fn documents<API: ScriptAPI + ?Sized>(ctx: &mut ScriptContext<'_, API>, doc: SceneDoc) {
    gives! {
        Result<SceneDoc, String>: scene_load_doc!(ctx.res, "a"), ctx.res.SceneDocs().load("a"), ctx.res.SceneDocs().load_hashed(0);
        Result<(), String>: scene_save_doc!(ctx.res, "a", doc.clone()), ctx.res.SceneDocs().save("a", &doc);
        Result<NodeID, String>: ctx.run.Scene().load_doc(doc.clone()), ctx.run.Scene().load_doc(any::<perro_api::scene::Scene>());
        LoadResult<NodeID>: ctx.run.Scene().load_doc_typed(doc);
    }
}
