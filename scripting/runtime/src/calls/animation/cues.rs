//! Where animation meets scripts: the events of clips, and what a scene's load must do before any
//! script can look.

use crate::Game;
use perro_animation::{ArchivedAction, Cue, Cues, load_bones, name_slots};
use perro_baked::ArchivedScene;
use perro_ids::{NodeID, ScriptMemberID, SignalID};
use perro_nodes::NodeType;
use perro_variant::{Origin, SetError, Variant};
use smallvec::SmallVec;

/// The nodes of a scene that read a file when it loads: skeletons and trees.
pub(crate) struct Rigged(Vec<usize>);

impl Rigged {
    pub(crate) fn of(scene: &ArchivedScene) -> Self {
        use NodeType::{AnimationTree, Skeleton2D, Skeleton3D};
        let names = [Skeleton2D, Skeleton3D, AnimationTree].map(NodeType::name);
        let is_rigged = |kind: usize| names.contains(&scene.type_names[kind].as_str());
        if !(0..scene.type_names.len()).any(is_rigged) {
            return Self(Vec::new());
        }
        let nodes = 0..scene.types.len();
        Self(
            nodes
                .filter(|&node| is_rigged(scene.types[node].to_native().into()))
                .collect(),
        )
    }
}

impl Game<'_> {
    /// Gives a new copy of the scene at `path` its bones and its slot names.
    #[inline]
    pub(crate) fn rig(&mut self, rigged: &Rigged, ids: &[NodeID], path: &str) {
        for &node in &rigged.0 {
            let (id, mut faults) = (ids[node], Vec::new());
            load_bones(self.nodes, id, self.assets, |fault| faults.push(fault));
            self.nodes
                .with_mut(id, |tree| name_slots(tree, self.assets));
            for fault in faults {
                let name = self.nodes.name(id).map_or("", |name| name);
                let message = format!("the skeleton `{name}` of {path}: {fault}");
                self.scripts.reports.warn_once(&message);
            }
        }
    }

    /// Fires the events that clips reached in this frame.
    pub fn fire_cues(&mut self, cues: &Cues) {
        let due = &mut *cues.lock();
        for warning in due.warnings.drain(..) {
            self.scripts.reports.warn_once(&warning);
        }
        for cue in due.cues.drain(..) {
            // An earlier event may have removed the player.
            if self.nodes.contains(cue.owner) {
                self.fire(&cue);
            }
        }
    }

    fn fire(&mut self, cue: &Cue) {
        let arguments: SmallVec<[Variant; 4]> = cue.arguments(self.nodes).collect();
        let (event, id) = (cue.event(), cue.node);
        let name = event.name.as_str();
        match (&event.action, self.scripts.instance(id), arguments.first()) {
            (ArchivedAction::Signal, ..) => _ = self.emit(SignalID::from_string(name), &arguments),
            (ArchivedAction::Call(_), Some(_), _) => _ = self.call(id, name, &arguments),
            (ArchivedAction::Set(_), Some(instance), Some(value)) => {
                let member = ScriptMemberID::from_string(name);
                if let Err(error) = self.write_var(instance, id, member, value, Origin::Script) {
                    let unfit = (error == SetError::Unfit).then_some(value);
                    self.report_var(instance, &name, unfit, &cue.place());
                }
            }
            _ => {
                if let Some(node) = self.nodes.name(id) {
                    self.scripts.reports.miss(("cue", name, node), |_| {
                        format!(
                            "`{node}` has no script, and so no `{name}`\n --> {}",
                            cue.place()
                        )
                    });
                }
            }
        }
    }
}
