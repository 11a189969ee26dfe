use perro_api::prelude::*;

const CART: &str = "res://models/cart.gltf";

lifecycle!({
    fn on_init(&self, ctx: &mut ScriptContext<'_, API>) {
        let info: GltfInfo = glb_inspect!(ctx.res, CART).unwrap();
        println!("meshes {} nodes {}", info.mesh_count, info.node_count);
        println!("textures {:?}", texture_count!(ctx.res, CART));

        let cart = get_child!(ctx.run, ctx.id, "Cart").unwrap();
        let height = with_node!(ctx.run, MeshInstance3D, cart, |node| node.position.y);
        println!("height {height:?}");

        let models = ctx.res.Glbs();
        let material = models.material_to_pmat(CART, 0).unwrap();
        println!("two sides {}", material.contains("double_sided = true"));
        let clip = models.animation_to_panim(CART, 30.0, 0, "Rig").unwrap();
        println!("frame 30 {}", clip.contains("[Frame30]"));
        println!("{}", models.material_to_pmat(CART, 1).unwrap_err());
    }
});
