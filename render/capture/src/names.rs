//! The words for the options, on the command line and in metadata.

use perro_screen::capture::{CaptureMode, CaptureSource, Framing, OutputFormat};

pub(crate) trait Named: Copy + PartialEq + 'static {
    const ALL: &[(&str, Self)];

    fn name(self) -> &'static str {
        let named = Self::ALL.iter().find(|it| it.1 == self);
        named.expect("every value is listed").0
    }

    fn named(name: &str) -> Option<Self> {
        let named = Self::ALL.iter().find(|it| it.0.eq_ignore_ascii_case(name));
        named.map(|it| it.1)
    }
}

impl Named for CaptureMode {
    const ALL: &[(&str, Self)] = &[("offline", Self::Offline), ("realtime", Self::Realtime)];
}

impl Named for Framing {
    const ALL: &[(&str, Self)] = &[
        ("fit", Self::Fit),
        ("crop", Self::Crop),
        ("expand", Self::Expand),
        ("stretch", Self::Stretch),
    ];
}

/// Each name is also the extension, and FFmpeg's name for the container.
impl Named for OutputFormat {
    const ALL: &[(&str, Self)] = &[
        ("png", Self::PngSequence),
        ("gif", Self::Gif),
        ("webm", Self::WebM),
        ("mp4", Self::Mp4),
        ("webp", Self::AnimatedWebP),
    ];
}

pub(crate) fn source_name(source: &CaptureSource) -> String {
    match source {
        CaptureSource::Main => "main".to_owned(),
        CaptureSource::Camera2D(node) => format!("camera2d:{node}"),
        CaptureSource::Camera3D(node) => format!("camera3d:{node}"),
        CaptureSource::UiSubView(node) => format!("ui:{node}"),
        CaptureSource::RenderTarget(node) => format!("target:{node}"),
    }
}

pub(crate) fn source_named(name: &str) -> Option<CaptureSource> {
    let Some((kind, node)) = name.split_once(':') else {
        return name
            .eq_ignore_ascii_case("main")
            .then_some(CaptureSource::Main);
    };
    let source = match kind.to_ascii_lowercase().as_str() {
        "camera2d" => CaptureSource::Camera2D,
        "camera3d" => CaptureSource::Camera3D,
        "ui" | "uisubview" | "ui_sub_view" => CaptureSource::UiSubView,
        "target" | "render_target" => CaptureSource::RenderTarget,
        _ => return None,
    };
    (!node.trim().is_empty()).then(|| source(node.to_owned()))
}
