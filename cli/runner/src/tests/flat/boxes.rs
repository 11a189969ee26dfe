use super::*;
use perro_nodes::{Button2D, NineSlice2D, Sprite3D};

#[test]
fn nine_slices_keep_their_corners_and_buttons_show_their_resting_look() {
    let nine = "texture = \"res://nine.png\" size = (40, 24)";
    let slice = format!("{nine} margins = 4");
    let slice_button =
        format!("{nine} margins = 4 position = (60, 0) color = (1, 1, 0) hover_tint = (0, 0, 1)");
    let image_button = "texture = \"res://quarters.png\" region = (0, 8, 16, 8) size = (30, 10)
        position = (0, 40) color = (0, 1, 1) hover_tint = (1, 0, 0)";
    let button = "position = (-60, 0) size = (40, 24) fill = (1, 0, 0, 1) hover_fill = (0, 0, 1, 1)
        stroke = (0, 1, 0, 1) stroke_width = 2 radius = (1, 0, 0, 0)";
    let nodes = [
        ("Slice", "NineSlice2D", &*slice),
        ("SliceButton", "NineSliceButton2D", &slice_button),
        ("ImageButton", "ImageButton2D", image_button),
        ("Button", "Button2D", button),
    ];
    let mut rig = world(NEAREST, &nodes, &[]);
    let picture = rig.picture();
    let (columns, rows) = (
        [-21, -20, -17, -16, 15, 16, 19, 20],
        [12, 8, 7, -8, -9, -13],
    );
    let wanted = "......../.rrggbb./.ccwwmm./.ccwwmm./.yybbrr./........";
    assert_eq!(hues(&picture, &columns, &rows), wanted);
    assert_eq!(hues(&picture, &columns.map(|x| x + 60), &[7]), ".ggyyrr.");
    assert_eq!(hues(&picture, &[-16, -15, 14, 15], &[44, 45]), ".bc./....");
    let face = hues(&picture, &[-81, -79, -78, -43, -42, -40], &[11, -6, -12]);
    assert_eq!(face, "...gg./.grrg./.gggg.");
    rig.edit("Button", |it: &mut Button2D| {
        (it.rotation, it.modulate.self_modulate) = (FRAC_PI_2, Color::GREEN);
    });
    assert_eq!(
        hues(&rig.picture(), &[-72, -60, -49], &[19, 0, -20]),
        "ggg/g.g/.gg"
    );

    let mut sliced = |margins, size, region| {
        rig.edit("Slice", |it: &mut NineSlice2D| {
            (it.margins, it.size, it.texture_region) = (margins, size, region);
        });
        rig.picture()
    };
    let thirds = sliced([0.0; 4], at(36.0, 24.0), None);
    assert_eq!(hues(&thirds, &[-7, -6, 5, 6], &[4, 3]), "rggb/cwwm");
    let lopsided = sliced(
        [4.0, 0.0, 0.0, 4.0],
        at(40.0, 24.0),
        Some([4.0, 4.0, 8.0, 8.0]),
    );
    assert_eq!(
        hues(&lopsided, &[-17, -16, 19], &[11, -8, -9]),
        "wmm/wmm/brr"
    );
    // In a box that is too small for them, the corners shrink.
    let small = sliced([4.0; 4], at(4.0, 4.0), None);
    assert_eq!(hues(&small, &[-3, -1, 0, 2], &[0, -1]), ".rb./.yr.");
}

#[test]
fn a_3d_sprite_is_unlit_sorted_and_hidden_by_meshes_and_msaa_smooths_2d_edges() {
    let card = "texture = \"res://quarters.png\" size = (16, 16) render_layers = [2]";
    let far =
        "texture = \"res://white.png\" size = (8, 40) position = (0, 0, -1) color = (1, 0, 1)";
    let eye =
        "active = true projection = orthographic orthographic_size = 108 position = (0, 0, 50)";
    let wall = "mesh = \"__cube__\" scale = (30, 30, 1) position = (15, -15, 5) visible = false
        material = { type = \"unlit\", color = (0, 0, 0) }";
    let flat = "texture = \"res://quarters.png\" region = (8, 0, 8, 8) position = (-60.5, 0)";
    let nodes = [
        ("Eye", "Camera3D", eye),
        ("Card", "Sprite3D", card),
        ("Far", "Sprite3D", far),
        ("Wall", "MeshInstance3D", wall),
        ("Flat", "Sprite2D", flat),
    ];
    let mut rig = world("anti_alias = \"msaa4\"\nmsaa_2d = true", &nodes, &[]);
    let picture = rig.picture();
    assert_eq!(
        hues(&picture, &[-9, -8, -3, 2, 7, 8], &[12, 3, -4]),
        "..mm../.rrgg./.bbww."
    );
    // It misses the tone map, which would dim white.
    assert_eq!(pixel(&picture, 4, -4), [255; 4]);
    // Half of each edge pixel is covered, and the texels beside the region stay out of it.
    for x in [-65, -57] {
        assert_shows(pixel(&picture, x, 0)[1], 0.532);
        assert_shows(pixel(&picture, x, 0)[0], 0.0255);
    }

    let edit = |rig: &mut Rig, edit: &dyn Fn(&mut Sprite3D)| {
        rig.edit("Card", edit);
        around(&rig.picture(), 0, 0)
    };
    assert_eq!(
        edit(&mut rig, &|it| (it.flip_x, it.flip_y) = (true, true)),
        "wb/gr"
    );
    assert_eq!(
        edit(&mut rig, &|it| it.texture_region =
            Some([0.0, 0.0, 16.0, 8.0])),
        "gr/gr"
    );
    assert_eq!(edit(&mut rig, &|it| it.position.z = -2.0), "mm/mm");
    assert_eq!(edit(&mut rig, &|it| it.position.z = 0.0), "gr/gr");
    rig.edit("Wall", |it: &mut perro_nodes::MeshInstance3D| {
        it.visible = true
    });
    let walled = rig.picture();
    assert_eq!(around(&walled, 0, 0), "gr/g.");
    assert_eq!(pixel(&walled, -57, 0), pixel(&picture, -57, 0));
    rig.edit("Wall", |it: &mut perro_nodes::MeshInstance3D| {
        it.visible = false
    });
    assert_eq!(around(&rig.picture(), 0, 0), "gr/gr");
    let far = rig.find("Far");
    rig.nodes().remove(far);
    assert_eq!(area(&rig.picture(), 'm'), 0);
    rig.edit("Eye", |it: &mut perro_nodes::Camera3D| {
        it.render_mask = BitMask::layer(2)
    });
    assert_eq!(around(&rig.picture(), 0, 0), "../..");
}
