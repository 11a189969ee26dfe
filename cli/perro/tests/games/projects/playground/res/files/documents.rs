// Copies a scene as a document, and makes an instance of the copy.
use perro_api::prelude::*;

lifecycle!({
    fn on_init(&self, ctx: &mut ScriptContext<'_, API>) {
        let doc = scene_load_doc!(ctx.res, "res://files/lamp.scn").unwrap();
        scene_save_doc!(ctx.res, "user://lamp.scn", &doc).unwrap();
        let copy = scene_load_doc!(ctx.res, "user://lamp.scn").unwrap();
        println!("{}", copy.to_text().lines().next().unwrap());

        let lamp = ctx.run.Scene().load_doc(copy).unwrap();
        let material = with_node!(ctx.run, MeshInstance3D, lamp, |it| it.material());
        match material_get_data!(ctx.res, material.flatten().unwrap()) {
            Some(Material3D::Toon(toon)) => println!("{} bands", toon.band_count),
            other => println!("{other:?}"),
        }
        println!("{}", get_child!(ctx.run, lamp, "Base").is_some());

        FileMod::save_string("user://lamp.scn", "[A]\nparent = @B\n[/A]").unwrap();
        let broken = scene_load_doc!(ctx.res, "user://lamp.scn").unwrap_err();
        println!("{}", broken.contains("user://lamp.scn:2:10"));
    }
});
