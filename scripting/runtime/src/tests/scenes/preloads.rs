//! Preloads, and loads by ID and by hash.

use super::collections::{LAMP, lamp};
use crate::LoadError;
use crate::tests::puppet::{Puppet, log, logged};
use crate::tests::{Rig, on_pool};
use perro_ids::{PreloadedSceneID, string_to_u64};
use perro_nodes::MeshInstance3D;

script! {
    Waiter((), Lane::World) |ctx| {
        on_all_init => {
            let id = ctx.Scene().preload(LAMP).unwrap();
            log(ctx.Scene().preload_ready(id));
        };
    }
}

fn with_lamp() -> Rig {
    let rig = rig![Puppet, Waiter];
    rig.scenes.add(LAMP, lamp());
    rig
}

impl Rig {
    fn preload(&mut self, path: &str) -> PreloadedSceneID {
        self.script(|run| run.Scene().preload(path)).unwrap()
    }

    /// Whether it is pending, and whether it is ready.
    fn progress(&mut self, id: PreloadedSceneID) -> (bool, bool) {
        self.script(|run| {
            (
                run.Scene().preload_pending(id),
                run.Scene().preload_ready(id),
            )
        })
    }
}

#[test]
fn a_preload_is_ready_just_before_on_all_init_and_adds_no_node() {
    on_pool(|| {
        let mut rig = with_lamp();
        let id = rig.preload(LAMP);
        rig.spawn::<Waiter>("waiter");
        rig.update();
        assert_eq!((rig.preload(LAMP), rig.progress(id)), (id, (true, false)));
        rig.game().run_all_init();
        assert_eq!((logged(), rig.progress(id)), ("true".into(), (false, true)));
        assert_eq!(rig.nodes.count(), 1);
    });
}

#[test]
fn a_load_does_not_wait_for_the_frame_and_a_dropped_id_stays_dead() {
    on_pool(|| {
        let mut rig = with_lamp();
        let id = rig.preload(LAMP);
        let root = rig.script(|run| run.Scene().load(id)).unwrap();
        assert_eq!(
            (logged(), rig.progress(id)),
            ("lamp.init".into(), (false, true))
        );
        let dropped = rig.script(|run| {
            [
                run.Scene().drop_preloaded(LAMP),
                run.Scene().free_preloaded(id),
            ]
        });
        assert_eq!((dropped, rig.nodes.contains(root)), ([true, false], true));

        let again = rig.preload(LAMP);
        let stale = rig.script(|run| run.Scene().load_preloaded_typed(id));
        assert_eq!(stale, Err(LoadError::NotPreloaded { id }));
        assert!(rig.script(|run| run.Scene().load(again)).is_ok());
        rig.assert_reports(&[&["was dropped"]]);
    });
}

#[test]
fn a_bad_file_is_reported_once_and_fails_at_the_load() {
    on_pool(|| {
        let mut rig = with_lamp();
        let id = rig.preload("res://no.scn");
        rig.game().run_all_init();
        assert_eq!(rig.progress(id), (false, false));
        assert!(rig.script(|run| run.Scene().load(id)).is_err());
        rig.assert_reports(&[&["res://no.scn", "no such file"]]);
    });
}

#[test]
fn a_hash_stands_for_a_known_path() {
    on_pool(|| {
        let (mut rig, hash) = (with_lamp(), string_to_u64(LAMP));
        let unknown = rig.script(|run| run.Scene().load_hashed_typed(7));
        assert_eq!(unknown, Err(LoadError::UnknownHash { hash: 7 }));
        let id = rig.preload(LAMP);
        rig.script(|run| {
            assert_eq!(run.Scene().preload_hashed(hash), Ok(id));
            assert!(run.Scene().load_hashed(hash).is_ok());
            assert!(run.Scene().drop_preloaded_hashed(hash));
            assert!(run.Scene().load_hashed(hash).is_ok());
        });
    });
}

#[test]
fn asset_progress_counts_the_mesh_instances() {
    on_pool(|| {
        let mut rig = with_lamp();
        rig.node("bare");
        rig.nodes.create(MeshInstance3D::default());
        assert_eq!(rig.script(|run| run.Scene().asset_progress()), (0, 1));
    });
}
