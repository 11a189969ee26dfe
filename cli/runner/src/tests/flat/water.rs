use super::*;
use perro_nodes::{WaterBody2D, WaterIdleMode, WaterShape};

#[test]
fn water_fills_its_outline_up_to_its_waves_in_the_order_of_the_sprites() {
    let pool = "shape = { type = quad, width = 120, height = 40 } z_index = 1 transparency = 0 reflectivity = 0
        deep_color = (0, 0, 1, 1) shallow_color = (0, 0, 1, 1)";
    let sprite = |keys| format!("texture = \"res://white.png\" {keys}");
    let [under, over] = ["position = (-30, 0)", "z_index = 2 position = (30, 0)"].map(sprite);
    let mut rig = world(
        "",
        &[
            ("Pool", "WaterBody2D", pool),
            ("Under", "Sprite2D", &under),
            ("Over", "Sprite2D", &over),
        ],
        &[],
    );
    let mut after = |edit: fn(&mut WaterBody2D)| {
        rig.edit("Pool", edit);
        hues(&rig.picture(), &[-30, 30, 55, 65], &[25, 15, 0, -25])
    };
    assert_eq!(after(|_| {}), "..../bbb./bwb./....");
    let waves = after(|it| {
        (
            it.water.idle_mode,
            it.water.wave.scale,
            it.water.wave.length,
        ) = (WaterIdleMode::Sine, 10.0, 120.0);
    });
    assert_eq!(waves, ".b../.bb./bwb./....");
    let round = after(|it| {
        (it.water.idle_mode, it.water.shape) =
            (WaterIdleMode::Calm, WaterShape::Circle { radius: 36.0 })
    });
    assert_eq!(round, "..../bb../bw../....");
}
