// Counts keys, clicks and buttons in a save, and moves the hero by that count.
use perro_api::prelude::*;

const SAVE: &str = "user://saves/count.txt";

fn count() -> i32 {
    FileMod::load_string(SAVE).map_or(0, |it| it.parse().unwrap())
}

fn add() -> i32 {
    FileMod::save_string(SAVE, &(count() + 1).to_string()).unwrap();
    assert_eq!(FileMod::walk_dir("user://").unwrap().len(), 2);
    assert!(FileMod::save_string("user://saves", "a folder").is_err());
    count()
}

lifecycle!({
    fn on_init(&self, ctx: &mut ScriptContext<'_, API>) {
        println!("{} starts with {}", get_node_name!(ctx.run, ctx.id).unwrap(), count());
    }

    fn on_update(&self, ctx: &mut ScriptContext<'_, API>) {
        assert!(!key_pressed!(ctx.ipt, KeyCode::KeyP), "as asked");
        if key_pressed!(ctx.ipt, KeyCode::Space) {
            println!("key {}", add());
            midi_play!(ctx.res, Note::C4, MidiNoteOptions::default());
        }
        if key_pressed!(ctx.ipt, KeyCode::KeyC) {
            ctx.ipt.Mouse().capture();
        }
        let at = mouse_position!(ctx.ipt);
        // The link lies along the top.
        if mouse_pressed!(ctx.ipt, MouseButton::Left) && at.y < 0.9 {
            println!("click {} at {:.2} {:.2}", add(), at.x, at.y);
        }
        if gamepad_pressed!(ctx.ipt, 0, GamepadButton::Bottom) {
            println!("pad {}", add());
        }
        let (hero, step) = (get_child!(ctx.run, ctx.id, "Hero").unwrap(), count() as f32);
        with_base_node_mut!(ctx.run, Node2D, hero, |it| it.position.x = 150.0 * step);
        with_base_node_mut!(ctx.run, Node3D, hero, |it| it.position.x = step - 4.0);
    }
});
