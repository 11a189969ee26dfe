//! Skeletons, trees and players, as a script sees them.

use crate::project::{MODES, PLAYGROUND};

#[test]
fn bones_and_slots_are_ready_in_on_init_and_a_new_clip_leaves_the_other_slots_alone() {
    for mode in MODES {
        let run = PLAYGROUND.play(mode, "animation/rigs", 4, &[]);
        run.is_clean().prints(&[
            "bones Some(2) 2 1",
            "clip leap 1",
            "calls true false",
            "One at 7.0 0.0",
            "Two at 1.0 0.0",
            "Three at 8.0 0.0",
            "Grip at 10.0 5.0",
        ]);
    }
}

#[test]
fn the_clips_of_the_fox_convert_and_an_unknown_one_lists_them_and_keeps_the_old_output() {
    use crate::process::{Running, perro};
    let Some(fox) = perro_corpus::find("corpus/gltf/bevy/animated/Fox.glb") else {
        return;
    };
    let folder = crate::project::vacant("fox");
    std::fs::create_dir(&folder).unwrap();
    std::fs::copy(fox, folder.join("fox.glb")).unwrap();
    let write = |name: &str, text: &str| std::fs::write(folder.join(name), text).unwrap();
    let convert = |line: &str| {
        let run = Running::start(perro(&Vec::from_iter(line.split(' '))).current_dir(&folder))
            .finish(crate::process::PLAYING);
        (
            run,
            std::fs::read_to_string(folder.join("clips/a.panim")).unwrap(),
        )
    };
    let texts = ["Survey", "Walk", "2"].map(|clip| {
        let (run, text) = convert(&format!(
            "import_anim fox.glb --output clips/a.panim --clip {clip}"
        ));
        run.is_clean();
        text
    });
    assert!(texts[0] != texts[1] && texts.iter().all(|it| it.contains("b_Tail01_012")));
    let (run, kept) = convert("gltf_to_panim --in fox.glb --out clips/a.panim --clip Trot");
    run.fails()
        .says("has no clip `Trot`; it has 0 `Survey`, 1 `Walk`, 2 `Run`");
    assert_eq!(kept, texts[2]);

    let options =
        "version = 1\ninput = 'fox.glb'\noutput = 'clips/a.panim'\nclip = 'Survey'\nfps = 30\n";
    write("a.toml", options);
    assert_eq!(
        convert("glb_to_panim --options a.toml --clip Walk --fps 60").1,
        texts[1]
    );
    write("a.toml", &format!("{options}speed = 2"));
    convert("import_anim --options a.toml")
        .0
        .fails()
        .says("a.toml:6")
        .says("unknown field `speed`");

    write(
        "map.pretarget",
        "source = Rig\ntarget = Wolf\nkeep_unmapped = false\nbone b_Tail01_012 => b_Head_05",
    );
    let (run, moved) = convert(
        "import_anim fox.glb --out clips/a.panim --retarget map.pretarget --target-rig fox.glb",
    );
    run.is_clean();
    assert!(moved.contains("@Wolf") && moved.contains("b_Head_05") && !moved.contains("b_Tail"));
}
