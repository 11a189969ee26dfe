use super::*;
use perro_math::BitMask;

#[test]
fn a_seam_is_soft_for_its_width_where_meshes_touch_and_their_layers_allow() {
    let block = |at: &str, color: &str, more: &str| {
        format!(
            "mesh = \"__cube__\" scale = (8, 8, 2) position = ({at}) material = {{ {} }} {more}",
            unlit(color)
        )
    };
    let blends = "blend = { enabled = true, distance = 2, noise = 0 }";
    let meshes = [
        ("Red", block("-4, 0, 0", "1, 0, 0", blends)),
        ("Blue", block("4, 0, 0", "0, 0, 1", "")),
    ];
    for graphics in ["", "anti_alias = \"msaa4\""] {
        let studio =
            &mut Studio::without(wgpu::Features::empty(), graphics, &[set("pair", &meshes)]);
        let row = |picture: RgbaImage| {
            String::from_iter([-3.0, -0.3, 0.3, 3.0].map(|x| hue(&picture, x, 0.0)))
        };
        assert_eq!(row(studio.show("pair")), "RMMB");
        let steps: [(&str, Edit, &str); 5] = [
            (
                "Red",
                |it| it.blend.blend_mask = BitMask::from_bits(1),
                "RRBB",
            ),
            (
                "Blue",
                |it| it.blend.blend_layers = BitMask::from_bits(2),
                "RMMB",
            ),
            ("Blue", |it| it.position.z = -9.0, "RRBB"),
            ("Blue", |it| it.position.z = 0.0, "RMMB"),
            ("Red", |it| it.blend.enabled = false, "RRBB"),
        ];
        for (name, edit, wanted) in steps {
            assert_eq!(row(studio.with(name, edit)), wanted, "{graphics}");
        }
    }
}
