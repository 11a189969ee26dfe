//! The text formats, and the stored ones.

use perro_assets::Bytes;
use perro_nodes::Skeleton3D;

use super::*;

pub(super) const SAMPLES: [(Importer, &str, &str); 4] = [
    (
        import_clip,
        "res://crane.panim",
        include_str!("../../samples/crane.panim"),
    ),
    (
        import_tree,
        "res://crane.panimtree",
        include_str!("../../samples/crane.panimtree"),
    ),
    (
        import_skeleton,
        "res://crane.pskel",
        include_str!("../../samples/crane.pskel"),
    ),
    (
        import_retarget,
        "res://crane.pretarget",
        include_str!("../../samples/crane.pretarget"),
    ),
];

#[test]
fn stored_samples_still_read() {
    let stored = |name| {
        Bytes::copied(
            &std::fs::read(format!("{}/samples/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap(),
        )
    };
    let clip = Baked::<Clip>::read(stored("clip.bin")).unwrap();
    assert_eq!(
        (&*clip.name, clip.tracks.len(), &*clip.paths[0]),
        ("hoist", 4, "res://lit.png")
    );
    assert_eq!(
        (&*clip.events[1].name, clip.origin.events[1].to_native()),
        ("up", 23)
    );
    let tree = Baked::<BlendTree>::read(stored("tree.bin")).unwrap();
    assert!(tree.has_input("Top", "Lift") && tree.source("Top") == Some(3));
    let skeleton = Baked::<Skeleton>::read(stored("skeleton.bin")).unwrap();
    let hook = &bones_3d(&skeleton).unwrap()[1];
    assert_eq!(
        (&*hook.name, hook.parent, hook.inv_bind.scale.z),
        ("Hook", 0, 2.0)
    );
}

#[test]
fn encodings_and_line_ends_change_nothing() {
    for (importer, path, text) in SAMPLES {
        let parts = |bytes: &[u8]| {
            let imported = Import::alone(importer, path, bytes).unwrap();
            assert!(imported.warnings.is_empty(), "{:?}", imported.warnings);
            Vec::from_iter(imported.parts.iter().map(|part| part.bytes.to_vec()))
        };
        let odd = format!(
            "\u{feff}{}",
            text.trim_end().replace('\n', "\r\n").replace("  ", "\t")
        );
        let wide: Vec<u8> = odd.encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!(parts(odd.as_bytes()), parts(text.as_bytes()));
        assert_eq!(parts(&wide), parts(text.as_bytes()));
    }
}

#[test]
fn a_file_with_nothing_in_it_does_not_pass_in_silence() {
    for (importer, path, _) in SAMPLES {
        for text in ["", "# Only a comment\n"] {
            let is_silent = import(importer, path, text).is_ok_and(|it| it.warnings.is_empty());
            assert!(!is_silent, "{path}");
        }
    }
}

/// Each case edits a sample, and names what must then be said, and about which line.
#[test]
fn mistakes_are_reported_at_their_line() {
    let deep = "[".repeat(9999);
    for (sample, old, new, kind, message, line) in [
        (0, "fps = 12", "fps = 0", "error", "above 0", 4),
        (0, "fps = 12", "fsp = 12", "warning", "`fps`", 4),
        (0, "Sprite2D", "Sprit2D", "error", "`Sprite2D`", 7),
        (
            0,
            "texture =",
            "modulate =",
            "error",
            "cannot animate `modulate`",
            20,
        ),
        (0, "@Crane {", "@Crame {", "error", "`Crane`", 12),
        (0, "(0, 16)", "16", "error", "2 numbers", 19),
        (0, "= @lit", "= @lot", "error", "not defined", 20),
        (0, "[2,", "[[2],", "error", "an array", 21),
        (0, "[2,", &*deep, "error", "nest", 21),
        (0, "params", "parms", "warning", "`params`", 21),
        (
            0,
            "@Lamp.position",
            "@Lamp.mass",
            "warning",
            "cannot read",
            21,
        ),
        (0, "[/Frame9]", "[/Frame8]", "warning", "another number", 24),
        (0, "[/Frame9]", "", "error", "never closed", 17),
        (0, "[Frame9]", "[Frame9?]", "warning", "live values", 17),
        (
            0,
            "[Frame9]",
            "[Frame99999999]",
            "error",
            "a frame from",
            17,
        ),
        (
            0,
            "(0, 16)",
            "(0, 16) position = (1, 1)",
            "warning",
            "twice",
            19,
        ),
        (1, "[0.5]", "[0.5 1]", "warning", "2 weights for 1", 3),
        (1, "@Idle", "@Top", "warning", "cycle", 5),
        (1, "@Idle", "@Idel", "error", "`Idle`", 5),
        (1, "Idle,", "Idle Idle", "warning", "earlier slot", 1),
        (1, "Idle,", "Idle Mix", "error", "is named `Mix`", 5),
        (1, "base = @Mix", "", "error", "needs `base`", 3),
        (1, "mask", "masc", "warning", "`mask`", 3),
        (1, "bones", "fields", "warning", "no track has", 3),
        (1, "[Output]", "stray [Output]", "warning", "in no block", 6),
        (2, "parent = 0", "parent = 7", "warning", "a root", 5),
        (
            2,
            "rest_pos = (0, 2, 0)",
            "parent = 1",
            "warning",
            "after its child",
            2,
        ),
        (2, "parent = 0", "parent = 0.0", "error", "whole number", 5),
        (2, "Hook", "Jib arm", "warning", "earlier bone", 4),
        (2, "rest_pos", "rest_poss", "error", "`rest_pos`", 2),
        (2, "(0, 2, 0)", "(0, 2)", "error", "3 numbers", 2),
        (3, "target =", "tagret =", "error", "`target`", 2),
        (
            3,
            "bone ",
            "Jib arm => A\nbone ",
            "warning",
            "mapped again",
            4,
        ),
        (3, "target_rest", "# ", "warning", "one rig only", 4),
        (3, "0, 0, 1, 1", "0, 0, 0, 0", "error", "all zeros", 5),
    ] {
        let (importer, path, text) = SAMPLES[sample];
        assert!(text.contains(old), "{old}");
        let said = import(importer, path, &text.replacen(old, new, 1));
        let said = said.map_or_else(
            |error| error,
            |it| it.warnings.iter().map(|it| it.to_string()).collect(),
        );
        let place = format!("{}:{line}:", &path[6..]);
        assert!(
            said.starts_with(kind) && said.contains(message) && said.contains(&place),
            "{old}: {said}"
        );
    }
}

#[test]
fn paths_are_mentioned() {
    let mentions = import(import_clip, SAMPLES[0].1, SAMPLES[0].2)
        .unwrap()
        .mentions;
    let [mention] = &mentions[..] else {
        panic!("{mentions:?}")
    };
    assert_eq!(
        (&*mention.path, mention.kind),
        ("res://lit.png", perro_assets::Kind::Image)
    );
}

fn retargeted(more: &str) -> Result<Imported, String> {
    let files = BTreeMap::from([(
        SAMPLES[3].1.to_owned(),
        format!("{}{more}", SAMPLES[3].2).into(),
    )]);
    let mut import = Import::new(SAMPLES[0].1, SAMPLES[0].2.as_bytes(), &files);
    import_clip(&mut import).map_err(|error| error.to_string())?;
    Ok(import.out)
}

#[test]
fn a_map_beside_a_clip_moves_its_bone_tracks() {
    let imported = retargeted("Tail => Rope").unwrap();
    assert!(
        imported.warnings[0]
            .to_string()
            .contains("no track for the bone `Tail`")
    );
    let clip = imported.part::<Clip>("").unwrap();
    let track = clip.tracks.last().unwrap();
    assert_eq!(
        clip.objects[track.channel.object.to_native() as usize].name,
        "Tower"
    );
    assert!(
        matches!(&track.channel.target, ArchivedTarget::BoneName(name) if name == "rig:Boom.L")
    );
    assert_near(sample::sample(&clip, track, 0, 0.0), [3.0, 0.0, 0.0, 0.0]);

    let strict = retargeted("keep_unmapped = no").unwrap();
    assert_eq!(strict.part::<Clip>("").unwrap().tracks.len(), 3);
    assert!(
        retargeted("translation = none")
            .unwrap_err()
            .contains("keeps no named bone")
    );
    assert!(
        retargeted("translation = root_only")
            .unwrap_err()
            .contains("`root_bone`")
    );
}

#[test]
fn a_clip_in_seconds_poses_bones_as_its_text_does() {
    let skeleton = baked::<Skeleton>(import_skeleton, SAMPLES[2].1, SAMPLES[2].2);
    let mut clip = Clip::in_seconds("a \"turn\"");
    let (name, node_type) = ("It".into(), "Skeleton3D".into());
    clip.objects.push(Object { name, node_type });
    let channel = |bone: &str, property| Channel {
        object: 0,
        target: Target::BoneName(bone.into()),
        property,
        relative: false,
    };
    let turn = [[0.0, 0.0, 0.0, 1.0], sample::euler([2.0, 0.0, 0.0])];
    let keys = |curve| [(0.0, curve), (2.0, curve)];
    clip.add_track(
        channel("Hook", Property::Rotation3D),
        keys(Curve::Linear),
        turn.as_flattened(),
    );
    let spline = [0.0, 0.0, 4.0, 0.0, 8.0, 0.0].map(|it| [it; 3]);
    clip.add_track(
        channel("Jib arm", Property::Position3D),
        keys(Curve::Cubic),
        spline.as_flattened(),
    );
    let clip = Baked::new(&clip).unwrap();
    let written = to_panim(&clip, 4.0, Some(&skeleton)).unwrap();
    assert!(to_panim(&clip, 1e9, None).is_err() && to_panim(&clip, 0.0, None).is_err());

    for clip in [clip, baked(import_clip, "res://a.panim", &written)] {
        let mut stage = Stage::new();
        let (node, _) = stage.play::<Skeleton3D>(clip);
        stage.edit(node, |it: &mut Skeleton3D| {
            it.bones = bones_3d(&skeleton).unwrap()
        });
        stage.run(1.0);
        let bones = stage.edit(node, |it: &mut Skeleton3D| it.bones.clone());
        assert_near([bones[0].pose.position.x], [5.0]);
        assert_near(
            sample::parts(bones[1].pose.rotation),
            sample::euler([1.0, 0.0, 0.0]),
        );
    }
}
