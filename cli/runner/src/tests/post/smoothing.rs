//! The anti-aliasing that needs only a picture.

use super::{BLACK, WHITE, custom, halves, shown, studio, through};

fn linear(encoded: u8) -> f32 {
    match f32::from(encoded) / 255.0 {
        dark @ ..0.04045 => dark / 12.92,
        light => libm::powf((light + 0.055) / 1.055, 2.4),
    }
}

#[test]
fn a_staircase_becomes_its_line_and_a_straight_edge_stays() {
    for (mode, most_error, most_blur) in [("fxaa", 0.1, 0.05), ("smaa", 0.03, 0.0)] {
        let rig = &mut studio(&format!("anti_alias = \"{mode}\""), &[]);
        rig.size = [64, 64].into();
        let white = linear(shown(1.0));
        for slope in [0.125, -0.25, 8.0, -4.0_f32] {
            let picture = through(rig, &[custom("paint", &[WHITE, BLACK, [slope; 4]])]);
            let error = |line: u32| {
                let place = line as f32 + 0.5 - 32.0;
                let is_steep = slope.abs() < 1.0;
                let pixel = |it| picture[if is_steep { (it, line) } else { (line, it) }][0];
                let covered: f32 = (0..64).map(|it| linear(pixel(it)) / white).sum();
                let shift = if is_steep { slope } else { slope.abs().recip() };
                (covered - 32.0 + place * shift).abs()
            };
            // With no smoothing it is 0.25.
            let mean = (16..48).map(error).sum::<f32>() / 32.0;
            assert!(mean < most_error, "{mode} at {slope}: {mean}");
        }
        let picture = through(rig, &[halves(WHITE, BLACK)]);
        assert!(linear(picture[(32, 9)][0]) <= most_blur, "{mode}");
    }
}
