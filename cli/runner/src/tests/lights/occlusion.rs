use super::*;
use perro_nodes::{AmbientLight3D, MeshInstance3D, RayLight3D};

#[test]
fn occlusion_darkens_the_ambient_light_in_a_crease_and_nowhere_else() {
    let wall = mesh(
        "cube",
        "position = (0, 2, -1) scale = (40, 4, 2) visible = false",
    );
    let glass = r#"mesh = "__plane__" position = (0, 0.01, 0) scale = (40, 1, 40) visible = false
        material = { type = "standard", color = (0.8, 0.8, 0.8, 1), roughness_factor = 1, metallic_factor = 0, alpha_mode = "BLEND" }"#;
    let nodes = [
        (
            "Camera",
            "Camera3D",
            "active = true position = (0, 2, 4) rotation_deg = (-26.57, 0, 0)",
        ),
        (
            "Sun",
            "RayLight3D",
            "rotation_deg = (-45, 0, 0) cast_shadows = false active = false",
        ),
        ("Ambient", "AmbientLight3D", "intensity = 0.4"),
        ("Wall", "MeshInstance3D", &wall),
        ("Glass", "MeshInstance3D", glass),
    ];
    for quality in ["low", "ultra"] {
        let mut rig = on_a_floor(&format!("ssao = \"{quality}\""), &nodes, &[]);
        let open = rig.picture();
        let plain = open[(160, 170)][1];
        let mut floor = open.enumerate_pixels().filter(|(_, y, _)| *y > 16);
        assert!(
            floor.all(|(.., pixel)| pixel[1] == plain),
            "haze at {quality}"
        );

        // The crease runs across the middle of the picture.
        let shade = |rig: &mut Rig| {
            let picture = rig.picture();
            picture[(160, 170)][1].abs_diff(picture[(160, 91)][1])
        };
        rig.edit("Wall", |it: &mut MeshInstance3D| it.visible = true);
        let crease = shade(&mut rig);
        assert!((8..60).contains(&crease), "{crease} at {quality}");
        assert_eq!(rig.picture()[(160, 170)][1], plain);

        rig.edit("Glass", |it: &mut MeshInstance3D| it.visible = true);
        assert_eq!(shade(&mut rig), 0);
        rig.edit("Glass", |it: &mut MeshInstance3D| it.visible = false);
        rig.edit("Ambient", |it: &mut AmbientLight3D| it.intensity = 0.0);
        rig.edit("Sun", |it: &mut RayLight3D| it.active = true);
        assert!(shade(&mut rig) <= 1);
    }
}
