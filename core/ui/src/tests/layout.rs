use super::*;
use perro_nodes::*;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

const NONE: NodeID = NodeID::nil();

#[test]
fn a_root_is_sized_by_the_canvas_and_anchored_to_the_window() {
    let mut stage = Stage::new();
    let id = stage.add(NONE, "", UiPanel::new(), [0.25, 0.1]);
    stage.edit(id, |it| {
        (it.layout.anchor, it.transform.translation.x) = (UiAnchor::BottomRight, -0.05)
    });
    assert_eq!(stage.rect(id), Some([1344.0, 972.0, 480.0, 108.0]));
    stage.frame(&[InputEvent::Resized(Vector2::new(2000.0, 540.0))]);
    assert_eq!(stage.rect(id), Some([1660.0, 486.0, 240.0, 54.0]));
    stage.edit(id, |it| it.layout.h_size = UiSizeMode::Fill);
    assert_eq!(stage.rect(id), Some([1400.0, 486.0, 500.0, 54.0]));
}

#[test]
fn a_clamp_is_a_multiple_of_the_first_size_and_a_fit_follows_its_text() {
    let mut stage = Stage::new();
    let parent = stage.add(NONE, "", UiNode::new(), [0.5; 2]);
    let child = stage.add(parent, "", UiLabel::new(), [0.5; 2]);
    stage.edit(child, |it| it.layout.max_size_scale.x = 1.5);
    assert_eq!(stage.rect(child).unwrap()[2], 480.0);
    stage.edit(parent, |it| it.layout.size = UiVector2::ratio(1.0, 1.0));
    assert_eq!(stage.rect(child).unwrap()[2..], [720.0, 540.0]);
    for id in [parent, child] {
        stage.edit(id, |it| it.layout.v_size = UiSizeMode::FitChildren);
    }
    assert_eq!(stage.rect(parent).unwrap()[3], 24.0);
    stage
        .nodes
        .with_mut(child, |it: &mut UiLabel| it.set_text("a\nb\nc"));
    assert_eq!(stage.rect(parent).unwrap()[3], 72.0);
}

#[test]
fn a_column_that_fits_rows_with_ratios_scrolls_to_its_last_row() {
    let mut stage = Stage::new();
    let view = stage.add(NONE, "", UiScrollContainer::new(), [1.0; 2]);
    let column = stage.add(view, "", UiVLayout::new(), [1.0, 0.0]);
    stage.edit(column, |it| it.layout.v_size = UiSizeMode::FitChildren);
    for (count, height) in [(8, 540.0), (4, 810.0)] {
        let rows = (0..count).map(|_| stage.add(column, "", UiPanel::new(), [1.0, 0.25]));
        let rows = Vec::from_iter(rows);
        (stage.nodes).with_mut(view, |it: &mut UiScrollContainer| it.scroll.y = 1e6);
        let last = stage.rect(rows[count - 1]).unwrap();
        assert_eq!([last[1] + last[3], last[3]], [1080.0, height]);
    }
}

#[test]
fn a_grid_and_a_wrapped_column_that_fit_scroll_to_the_margin_of_their_last_row() {
    for is_grid in [true, false] {
        let mut stage = Stage::new();
        let view = stage.add(NONE, "", UiScrollContainer::new(), [1.0; 2]);
        let [outer, list] = if is_grid {
            let grid = UiGrid {
                columns: 2,
                ..UiGrid::new()
            };
            [stage.add(view, "", grid, [1.0, 0.0]); 2]
        } else {
            let wrapper = stage.add(view, "", UiPanel::new(), [1.0, 0.0]);
            [
                wrapper,
                stage.add(wrapper, "", UiVLayout::new(), [1.0, 0.0]),
            ]
        };
        for id in [outer, list] {
            stage.edit(id, |it| it.layout.v_size = UiSizeMode::FitChildren);
        }
        // The second round changes only what is inside the list.
        for _ in 0..2 {
            let rows = [(); 12].map(|()| stage.add(list, "", UiPanel::new(), [0.5, 0.25]));
            stage.edit(rows[11], |it| it.layout.margin.bottom = 20.0);
            (stage.nodes).with_mut(view, |it: &mut UiScrollContainer| it.scroll.y = 1e6);
            let last = stage.rect(rows[11]).unwrap();
            assert!((last[1] + last[3] - 1060.0).abs() <= 1.0, "{last:?}");
        }
    }
}

#[test]
fn among_ten_thousand_nodes_only_what_changes_is_laid_out_or_drawn_anew() {
    let (mut stage, mut touched) = (Stage::new(), Vec::new());
    let grid = stage.add(
        NONE,
        "",
        UiGrid {
            columns: 100,
            ..UiGrid::new()
        },
        [1.0; 2],
    );
    let cells = Vec::from_iter((0..5000).map(|_| stage.add(grid, "", UiPanel::new(), [0.01; 2])));
    let labels = Vec::from_iter(
        cells
            .iter()
            .map(|&cell| stage.add(cell, "", UiLabel::new(), [1.0; 2])),
    );
    let mut work = |stage: &mut Stage| {
        stage.frame(&[]);
        stage.ui.take_touched(false, &mut touched);
        (stage.ui.take_work().placed, touched.len())
    };
    assert_eq!(
        [work(&mut stage), work(&mut stage)],
        [(10_001, 10_001), (0, 0)]
    );
    stage
        .nodes
        .with_mut(labels[77], |it: &mut UiLabel| it.set_text("new"));
    assert_eq!(work(&mut stage), (0, 1));
    stage.edit(labels[77], |it| it.transform.scale.x = 90.0);
    assert_eq!(work(&mut stage), (1, 1));
}

#[test]
fn a_chain_of_any_depth_needs_no_stack() {
    let mut stage = Stage::new();
    let chain = std::iter::successors(Some(NONE), |&parent| {
        Some(stage.add(parent, "", UiVLayout::new(), [1.0; 2]))
    });
    let chain = Vec::from_iter(chain.take(20_000));
    assert_eq!(stage.rect(chain[19_999]), Some([0.0, 0.0, 1920.0, 1080.0]));
    chain[1..200]
        .iter()
        .for_each(|&id| stage.edit(id, |it| it.layout.h_size = UiSizeMode::FitChildren));
    stage.edit(chain[19_000], |it| it.visible = false);
    assert_eq!(
        (
            stage.rect(chain[18_999]).is_some(),
            stage.rect(chain[19_999])
        ),
        (true, None)
    );
}

fn change(stage: &mut Stage, ids: &mut Vec<NodeID>, (what, a, b): (u8, usize, usize)) {
    let (one, other, size) = (
        ids[a % ids.len()],
        ids[b % ids.len()],
        [0.1 + (b % 7) as f32 * 0.2; 2],
    );
    let modes = [UiSizeMode::Fixed, UiSizeMode::Fill, UiSizeMode::FitChildren];
    let edit =
        |stage: &mut Stage, edit: &dyn Fn(&mut UiNode)| stage.nodes.edit(one, Fit::Base, edit);
    match what {
        0 => ids.push(stage.add(one, "", UiPanel::new(), size)),
        1 => ids.push(stage.add(one, "", UiHLayout::new(), size)),
        2 => ids.push(stage.add(
            one,
            "",
            UiGrid {
                columns: 2,
                ..UiGrid::new()
            },
            size,
        )),
        3 => ids.push(stage.add(one, "", UiScrollContainer::new(), size)),
        4 => ids.push(stage.add(one, "", UiSubView::new(), size)),
        5 => {
            ids.push(stage.nodes.create(Node2D::new()));
            stage.nodes.reparent(one, ids[ids.len() - 1]);
        }
        6 | 7 => _ = stage.nodes.reparent(other, one),
        8 => {
            let parent = stage.nodes.parent(one).unwrap_or_default();
            _ = stage.nodes.reparent(NONE, one) && stage.nodes.reparent(parent, one);
        }
        9 => _ = stage.nodes.remove(one),
        10 => {
            _ = stage
                .nodes
                .with_mut(one, |it: &mut Node2D| it.visible ^= true)
        }
        11 => _ = edit(stage, &|it| it.visible ^= true),
        12 => {
            _ = edit(stage, &|it| {
                (it.layout.h_size, it.layout.v_size) = (modes[b % 3], modes[b / 3 % 3])
            })
        }
        13 => _ = edit(stage, &|it| it.layout.margin = UiRect::all(size[0] * 20.0)),
        _ => {
            _ = edit(stage, &|it| {
                (it.layout.padding, it.transform.scale.x) = (UiRect::all(0.1), size[0])
            })
        }
    }
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(8), failure_persistence: None, cases: 2000, ..Config::default() })]

    #[test]
    fn a_layout_that_is_kept_up_equals_one_that_is_made_at_once(
        changes in prop::collection::vec(((0..15_u8, 0..99_usize, 0..99_usize), any::<bool>()), 1..70),
    ) {
        let rects = [true, false].map(|keeps_up| {
            let (mut stage, mut ids) = (Stage::new(), vec![NONE]);
            for &(one, ends_frame) in &changes {
                change(&mut stage, &mut ids, one);
                (keeps_up && ends_frame).then(|| stage.frame(&[]));
            }
            Vec::from_iter(ids.iter().map(|&id| stage.rect(id)))
        });
        prop_assert_eq!(&rects[0], &rects[1]);
    }
}
