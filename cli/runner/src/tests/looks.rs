//! Each still scene of the `looks` project, beside the picture that reference Perro drew.

use super::rig::Rig;
use std::path::Path;
use std::process::Command;

/// The first that has the script's packages, in the order in which `.ci/setup` tries them.
fn python() -> &'static str {
    let has_packages = |python: &&str| {
        let tried = Command::new(python)
            .args(["-c", "import numpy, PIL"])
            .output();
        tried.is_ok_and(|it| it.status.success())
    };
    let found = ["python3", "/usr/bin/python3"]
        .into_iter()
        .find(has_packages);
    found.expect("Python 3 with numpy and Pillow")
}

/// Leaves the picture, and a map of its differences, in `target/tmp/looks`.
fn compare(name: &str) {
    let checkout = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let project = checkout.join("cli/perro/tests/games/projects/looks");
    let scene = format!("res://looks/{name}.scn");
    let mut rig = Rig::open(&project, &scene, wgpu::Features::empty());
    rig.size = [960, 540].into();
    let folder = checkout.join("target/tmp/looks");
    std::fs::create_dir_all(&folder).unwrap();
    let [drawn, diff] = ["", "-diff"].map(|end| folder.join(format!("{name}{end}.png")));
    let expected = project.join(format!("expected/{name}.png"));
    let picture = rig.picture();
    picture.save(&drawn).unwrap();
    let mut compare = Command::new(python());
    compare.arg("compare").arg(expected);
    let output = compare.args([drawn, diff]).current_dir(project).output();
    let output = output.unwrap();
    let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    println!("{name}: {said}");
    assert!(output.status.success());
}

macro_rules! looks {
    ($($name:ident)*) => {$(
        #[test]
        fn $name() {
            compare(stringify!($name));
        }
    )*};
}

looks! {
    sprites tiles lights_2d meshes materials metal_rough lights_3d sun_shadows multimesh_decal
    shader sky_day sky_dusk post views ui_anchors ui_layout ui_styles ui_widgets
}
