// Makes the same two pixels, red and blue, in several ways, and compares the saved files.
use perro_api::prelude::*;

const RED_BLUE: [u8; 8] = [255, 0, 0, 255, 0, 0, 255, 255];

lifecycle!({
    fn on_init(&self, ctx: &mut ScriptContext<'_, API>) {
        let path = std::env::var("PICTURE").unwrap();
        let saved = |id: TextureID| {
            assert!(texture_save_image!(ctx.res, id, &path));
            FileMod::load_bytes(&path).unwrap()
        };
        let made = texture_create_from_rgba!(ctx.res, 2, 1, &RED_BLUE);
        let png = saved(made);
        println!("from bytes: {}", saved(texture_create_from_bytes!(ctx.res, &png)) == png);

        let loaded = texture_load!(ctx.res, "res://textures/red.svg");
        println!("before: {}", saved(loaded) == png);
        texture_write_rgba_region!(ctx.res, loaded, 1, 0, 1, 1, &RED_BLUE[4..]);
        println!("region: {}", saved(loaded) == png);

        let grown = texture_create_from_rgba!(ctx.res, 1, 1, &[9; 4]);
        texture_write_rgba!(ctx.res, grown, 2, 1, &[7; 8]);
        texture_write_rgba!(ctx.res, grown, 2, 1, &RED_BLUE);
        println!("outside: {}", texture_write_rgba_region!(ctx.res, grown, 2, 0, 1, 1, &[0; 4]));
        println!("whole: {}", saved(grown) == png);

        println!("short: {}", texture_create_from_rgba!(ctx.res, 2, 2, &RED_BLUE).is_nil());
        println!("junk: {}", texture_create_from_bytes!(ctx.res, b"junk").is_nil());
        println!("dropped: {}", texture_drop!(ctx.res, loaded) && !texture_is_loaded!(ctx.res, loaded));
        println!("again: {}", texture_is_loaded!(ctx.res, texture_reserve!(ctx.res, loaded)));
    }
});
