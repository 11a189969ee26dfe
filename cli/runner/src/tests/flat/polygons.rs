use super::*;
use perro_nodes::{Polygon2D, Skeleton2D};

#[test]
fn a_polygon_fills_its_outline_takes_an_image_and_bends_with_its_bones() {
    let bones =
        b"[bone \"Arm\"]\n[/bone]\n[bone \"Hand\"]\nparent = 0\nrest_pos = (10, 0)\n[/bone]";
    let corner = "points = [(0, 0), (20, 0), (20, 10), (10, 10), (10, 20), (0, 20)] color = (1, 0, 0) position = (-60, 0)";
    let limb = r#"points = [(-8, -8), (8, -8), (8, 8), (-8, 8)] texture = "res://quarters.png" skeleton = @Rig
        bones = [{ bone = "Hand", weights = [0, 1, 1, 0] }, { bone = "Arm", weights = [0, 1, 1, 0] }]"#;
    let nodes = [
        ("Corner", "Polygon2D", corner),
        (
            "Rig",
            "Skeleton2D",
            "skeleton = \"res://arm.pskel2d\" scale = (2, 2)",
        ),
        ("Limb", "Polygon2D", limb),
    ];
    let mut rig = world(NEAREST, &nodes, &[("arm.pskel2d", bones)]);
    let limb = |rig: &mut Rig| hues(&rig.picture(), &[-4, 4, 20, 30], &[4, -4]);
    assert_eq!(hues(&rig.picture(), &[-55, -45], &[15, 5]), "r./rr");
    assert_eq!(limb(&mut rig), "rg../bw..");
    rig.edit("Rig", |it: &mut Skeleton2D| {
        it.bones[1].pose.position.x += 16.0
    });
    assert_eq!(limb(&mut rig), "rrg./bbw.");
    rig.edit("Limb", |it: &mut Polygon2D| {
        (it.uvs, it.triangles) = (vec![at(12.0, 2.0); 4], vec![0, 1, 2])
    });
    assert_eq!(limb(&mut rig), "..g./.gg.");
    rig.edit("Limb", |it: &mut Polygon2D| it.triangles[0] = 4);
    assert_eq!(limb(&mut rig), "..../....");
}
