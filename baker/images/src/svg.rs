//! SVG drawings. No font is read, and no file but the project's own.

use std::io::Read;
use std::sync::{Arc, Mutex, PoisonError};

use perro_assets::{Files, Import};
use perro_source::{Diagnostic, Source};
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{self, ImageHrefResolver, ImageKind, Options, Resolvers, roxmltree};

use crate::raster::{self, Container};
use crate::{ImageError, Picture, Pixels, Plane, check_size, fitted};

const GZIP: &[u8] = &[0x1f, 0x8b];
/// How much text a gzipped drawing may hold.
const MAX_UNZIPPED: u64 = 64 << 20;
/// resvg recurses on nesting and along references, deeper than a worker's stack allows.
const STACK: usize = 256 << 20;

pub(crate) fn read(import: &mut Import<'_>, bytes: &[u8]) -> Result<Picture, Diagnostic> {
    let source = text_of(import, bytes)?;
    let drawn = std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(STACK);
        thread
            .spawn_scoped(scope, || draw(import, &source))
            .map(|thread| thread.join())
    });
    match drawn {
        Ok(drawn) => drawn.unwrap_or_else(|_| Err(ImageError::Crashed.in_file(import))),
        Err(_no_threads) => draw(import, &source),
    }
}

fn text_of(import: &Import<'_>, bytes: &[u8]) -> Result<Source, Diagnostic> {
    let mut unzipped = Vec::new();
    let mut file = Import::new(import.path.file, bytes, import.files);
    if bytes.starts_with(GZIP) {
        let mut reader = flate2::read::GzDecoder::new(bytes).take(MAX_UNZIPPED);
        let failed = |cause: String| import.error(format!("cannot unzip the drawing: {cause}"));
        reader
            .read_to_end(&mut unzipped)
            .map_err(|cause| failed(cause.to_string()))?;
        if reader.limit() == 0 {
            return Err(failed(format!("the limit is {} MiB", MAX_UNZIPPED >> 20)));
        }
        file.bytes = &unzipped;
    }
    match file.source() {
        Ok(source) if source.text().trim_start().starts_with('<') => Ok(source),
        Err(error) if file.bytes.starts_with(b"<") => Err(error),
        _ => Err(ImageError::Unknown.in_file(import)),
    }
}

fn draw(import: &mut Import<'_>, source: &Source) -> Result<Picture, Diagnostic> {
    let tree = parse(import, source)?;
    let drawn = [tree.size().width(), tree.size().height()];
    let shown = drawn.map(|side| (side.round() as u32).max(1));
    check_size(shown).map_err(|error| error.in_file(import))?;
    let size = fitted(shown);
    let mut pixmap =
        Pixmap::new(size[0], size[1]).ok_or_else(|| ImageError::Empty.in_file(import))?;
    let scale = Transform::from_scale(size[0] as f32 / drawn[0], size[1] as f32 / drawn[1]);
    resvg::render(&tree, scale, &mut pixmap.as_mut());
    let pixels = Pixels::Bytes(Plane::of_bytes(size, pixmap.take_demultiplied()));
    Ok(Picture { shown, pixels })
}

fn parse(import: &mut Import<'_>, source: &Source) -> Result<usvg::Tree, Diagnostic> {
    let options = roxmltree::ParsingOptions {
        allow_dtd: true,
        ..Default::default()
    };
    let xml = roxmltree::Document::parse_with_options(source.text(), options)
        .map_err(|error| malformed(source, &error))?;
    if !xml.root_element().has_tag_name("svg") {
        return Err(ImageError::Unknown.in_file(import));
    }
    let has_words = |node: roxmltree::Node<'_, '_>| {
        node.is_text() && node.text().is_some_and(|it| !it.trim().is_empty())
    };
    let mut texts = xml.descendants().filter(|node| node.has_tag_name("text"));
    if let Some(text) = texts.find(|text| text.descendants().any(has_words)) {
        let start = text.range().start;
        let warning =
            Diagnostic::warning("text is left out of the drawing, because no font is read")
                .at(source.at(start..start + 1))
                .help("convert the text to paths in the drawing program");
        import.out.warnings.push(warning);
    }

    let (files, path, left_out) = (import.files, import.path.file, Mutex::new(Vec::new()));
    let noted = |name: &str, picture: Result<ImageKind, String>| {
        let note = |cause| {
            let mut notes = left_out.lock().unwrap_or_else(PoisonError::into_inner);
            notes.push(format!("{name} is left out of the drawing: {cause}"));
        };
        picture.map_err(note).ok()
    };
    let image_href = ImageHrefResolver {
        resolve_data: Box::new(|_, bytes, options, resolvers| {
            noted(
                "an embedded picture",
                inner_picture(bytes, options, resolvers),
            )
        }),
        resolve_string: Box::new(|href, options, resolvers| {
            let picture = linked(files, path, href)
                .and_then(|it| inner_picture(it.into(), options, resolvers));
            noted(&format!("`{href}`"), picture)
        }),
    };
    let tree = usvg::Tree::from_xmltree(&xml, &Options::default(), &Resolvers { image_href });
    let mut notes = left_out
        .into_inner()
        .unwrap_or_else(PoisonError::into_inner);
    notes.dedup();
    notes.into_iter().for_each(|note| import.warn(note));
    tree.map_err(|error| match error {
        usvg::Error::ParsingFailed(roxmltree::Error::NodesLimitReached) => import.error(format!(
            "the drawing is too complex; the limit is a million elements, nested {} deep",
            usvg::DEFAULT_MAX_DEPTH
        )),
        error => import.error(format!("cannot read the drawing: {error}")),
    })
}

fn malformed(source: &Source, error: &roxmltree::Error) -> Diagnostic {
    use roxmltree::Error::{UnclosedRootNode, UnexpectedEndOfStream};
    let text = source.text();
    let at = if matches!(error, UnclosedRootNode | UnexpectedEndOfStream) {
        text.trim_end().len()
    } else {
        let [row, column] =
            [error.pos().row, error.pos().col].map(|it| it.saturating_sub(1) as usize);
        let line: usize = text.split_inclusive('\n').take(row).map(str::len).sum();
        line + text[line..]
            .chars()
            .take(column)
            .map(char::len_utf8)
            .sum::<usize>()
    };
    source
        .at(at..at)
        .error(format!("the drawing is not well-formed XML: {error}"))
}

/// A picture inside a drawing, held to the limits of any other.
fn inner_picture(
    bytes: Arc<Vec<u8>>,
    options: &Options,
    resolvers: &Resolvers<'_>,
) -> Result<ImageKind, String> {
    if let Container::Raster(format) = Container::of(&bytes) {
        raster::open(&bytes, format).map_err(|error| error.to_string())?;
    }
    // For this type, the content decides.
    let picture =
        ImageHrefResolver::default_data_resolver()("text/plain", bytes, options, resolvers);
    picture.ok_or_else(|| "it is not a PNG, JPEG, GIF, WebP or SVG".into())
}

/// The file that `href` names, seen from the drawing at `path`.
fn linked(files: &dyn Files, path: &str, href: &str) -> Result<Vec<u8>, String> {
    let outside = || "it is not a file of the project".to_owned();
    let (root, inside) = perro_source::split_root(path).ok_or_else(outside)?;
    let mut parts: Vec<_> = inside.split('/').collect();
    parts.pop();
    if href.starts_with('/') || href.contains(':') {
        return Err(outside());
    }
    let href = percent_encoding::percent_decode_str(href).decode_utf8_lossy();
    for part in href.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => _ = parts.pop().ok_or_else(outside)?,
            name => parts.push(name),
        }
    }
    files
        .read(&format!("{root}{}", parts.join("/")))
        .map_err(|error| error.message().into())
}
