use perro_assets::{Baked, Bytes};

use crate::Model;

#[test]
fn the_stored_layout_still_reads() {
    let model =
        Baked::<Model>::read(Bytes::copied(include_bytes!("../samples/model.bin"))).unwrap();
    assert_eq!(model.meshes, ["Hull of the ship", ""]);
    assert_eq!(model.materials, ["Paint"]);
    assert_eq!(model.skeletons, ["Crew"]);
    assert_eq!(model.animations, ["Sail"]);
    assert_eq!(model.texture_path(0), Some("res://paint.png"));
    assert_eq!([model.texture_path(1), model.texture_path(2)], [None; 2]);
    assert_eq!([model.node_count, model.scene_count], [7, 2]);
}
