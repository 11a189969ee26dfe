use super::*;
use perro_nodes::TileMap2D;

#[test]
fn a_tile_map_follows_its_edits_and_sends_only_those() {
    let map =
        "tileset = \"res://set.ptileset\" width = 3 height = 2 tiles = [0, 1, -1, 9, 2, 3, 0]";
    let mut rig = world("", &[("Map", "TileMap2D", map)], &[]);
    let cells = |picture: &RgbaImage| hues(picture, &[0, 8, 16], &[0, -8, -16]);
    let edit = |rig: &mut Rig, edit: &dyn Fn(&mut TileMap2D)| {
        rig.edit("Map", edit);
        rig.picture()
    };
    let first = rig.picture();
    assert_eq!(cells(&first), "rg./.bw/...");
    assert_eq!(
        hues(&first, &[-5, -4, 3, 4], &[4, 3, -4, -5]),
        "..../.rrg/.rrg/...b"
    );
    assert_eq!(cells(&edit(&mut rig, &|it| it.tiles[2] = 3)), "rgw/.bw/...");
    assert_eq!(
        cells(&edit(&mut rig, &|it| it.empty_tile = 3)),
        "rg./.b./..."
    );
    assert_eq!(cells(&edit(&mut rig, &|it| it.height = 9)), "rg./.b./r..");
    assert_eq!(cells(&edit(&mut rig, &|it| it.width = 2)), "rg./.../b..");
    assert_eq!(
        cells(&edit(&mut rig, &|it| it.visible = false)),
        ".../.../..."
    );
    let turned = edit(&mut rig, &|it| {
        (it.visible, it.rotation, it.scale) = (true, FRAC_PI_2, at(2.0, 1.0));
        it.modulate.modulate = Color::rgb(0.0, 1.0, 1.0);
    });
    assert_eq!(hues(&turned, &[0, 16], &[16, 0]), "g./.b");
    assert_eq!(
        area(&edit(&mut rig, &|it| it.tileset = "".into()), '.'),
        192 * 108
    );

    // A million cells are one draw, and its far corner is as sharp as its first.
    edit(&mut rig, &|it| {
        *it = TileMap2D::default();
        (it.tileset, it.width, it.height) = ("res://set.ptileset".into(), 1000, 1000);
        it.tiles = vec![1; 1_000_000];
    });
    let look = |rig: &mut Rig, position, zoom| {
        rig.edit("Camera", |it: &mut Camera2D| {
            (it.position, it.zoom) = (position, zoom)
        });
    };
    look(&mut rig, at(7992.0, -7992.0), 10.0);
    assert_eq!(rig.cost(Count::Draws2D), 1);
    let still = rig.cost(Count::UploadedBytes);
    rig.edit("Map", |it: &mut TileMap2D| it.tiles[999_999] = 0);
    assert!(rig.cost(Count::UploadedBytes) <= still + 1024);
    assert_eq!(
        hues(&rig.picture(), &[-5, -4, 3, 4], &[4, 3, -4, -5]),
        "ggg./grr./grr./...."
    );

    // At any zoom, no seam shows the background or the tile's neighbour in the atlas.
    for zoom in [0.9, 3.7, 13.3] {
        look(&mut rig, at(4000.3, -4000.7), zoom);
        let picture = rig.picture();
        let worst = picture
            .pixels()
            .map(|it| it[0].max(it[2]).max(shown(1.0).abs_diff(it[1])));
        let worst = worst.max().unwrap();
        assert!(worst <= 2, "{worst} at {zoom}");
    }
}
