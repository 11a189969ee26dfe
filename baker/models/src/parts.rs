//! The steps that turn a document into entries.

use gltf_json::Root;
use perro_assets::{Asset, Baked, Import, Imported, Part};
use perro_material::Material;
use perro_model::Model;

use crate::buffers::Data;
use crate::clip::{self, Cast};
use crate::error::{Error, Result};
use crate::pictures::{Embedded, Pictures};
use crate::tree::Tree;
use crate::{in_parallel, material, mesh, skeleton};

/// The slow work, which all goes into one parallel loop.
enum Job<'a> {
    Picture(&'a Embedded),
    Mesh(usize),
}

enum Done<'a> {
    Picture(&'a Embedded, Imported),
    Mesh(usize, Part, bool),
}

pub(crate) fn emit(data: &Data<'_>, import: &mut Import<'_>) -> Result<()> {
    let root = data.root;
    let tree = Tree::new(root, &data.budget)?;
    if let Some(node) = tree.shared {
        import.warn(format!(
            "node {node} has several parents; it stays with the first"
        ));
    }
    let mut warnings = Vec::new();
    let mut materials = material::all(root, &mut warnings)?;
    warnings.into_iter().for_each(|it| import.warn(it));
    let pictures = Pictures::plan(root, &mut materials, import)?;

    let model = contents(root, pictures.paths);
    import.out.parts.push(part(String::new(), &model)?);
    for (index, material) in materials.iter().enumerate() {
        (import.out.parts).push(part(format!(":mat[{index}]"), material)?);
    }
    emit_motion(data, &tree, import)?;
    emit_shapes(data, &pictures.embedded, &materials, import)
}

fn contents(root: &Root, textures: Vec<String>) -> Model {
    let name = |name: &Option<String>| name.clone().unwrap_or_default();
    Model {
        meshes: root.meshes.iter().map(|it| name(&it.name)).collect(),
        materials: root.materials.iter().map(|it| name(&it.name)).collect(),
        skeletons: root.skins.iter().map(|it| name(&it.name)).collect(),
        animations: root.animations.iter().map(|it| name(&it.name)).collect(),
        textures,
        node_count: root.nodes.len() as u32,
        scene_count: root.scenes.len() as u32,
    }
}

fn emit_motion(data: &Data<'_>, tree: &Tree, import: &mut Import<'_>) -> Result<()> {
    for index in 0..data.root.skins.len() {
        let built = skeleton::build(data, tree, index);
        let (skeleton, sheared) = built.map_err(|error| error.within("skin", index))?;
        (import.out.parts).push(part(format!(":skeleton[{index}]"), &skeleton)?);
        if sheared {
            import.warn(format!(
                "skin {index} loses the shear of its bind matrices; \
                 apply the armature's scale before exporting"
            ));
        }
    }
    let cast = Cast::new(data.root, tree);
    let clips = in_parallel(&data.root.animations, |index, animation| {
        clip::build(data, &cast, animation)
            .and_then(|clip| part(format!(":anim[{index}]"), &clip))
            .map_err(|error| error.within("animation", index))
    });
    import.out.parts.extend(clips?);
    Ok(())
}

fn emit_shapes(
    data: &Data<'_>,
    pictures: &[Embedded],
    materials: &[Material],
    import: &mut Import<'_>,
) -> Result<()> {
    let meshes = (0..data.root.meshes.len()).map(Job::Mesh);
    let jobs: Vec<_> = pictures.iter().map(Job::Picture).chain(meshes).collect();
    let model = &*import;
    let done = in_parallel(&jobs, |_, job| match *job {
        Job::Picture(picture) => Ok(Done::Picture(picture, picture.decode(data, model)?)),
        Job::Mesh(index) => mesh::build(data, &data.root.meshes[index], materials)
            .and_then(|(mesh, mended)| {
                Ok(Done::Mesh(
                    index,
                    part(format!(":mesh[{index}]"), &mesh)?,
                    mended,
                ))
            })
            .map_err(|error| error.within("mesh", index)),
    });
    for done in done? {
        match done {
            Done::Picture(picture, decoded) => picture.emit(&decoded, import),
            Done::Mesh(index, part, mended) => {
                import.out.parts.push(part);
                if mended {
                    import.warn(format!(
                        "mesh {index} has NaN or infinite attributes; they are now 0"
                    ));
                }
            }
        }
    }
    Ok(())
}

/// [`Import::emit`] for any thread.
fn part<T: Asset>(suffix: String, asset: &T) -> Result<Part> {
    let baked = Baked::new(asset).map_err(|error| Error::Invalid(error.to_string()))?;
    Ok(Part {
        suffix,
        kind: T::KIND,
        bytes: baked.bytes().clone(),
    })
}
