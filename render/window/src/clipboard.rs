//! The system's clipboard, for text.

/// The clipboard. It connects at its first use. On X11, what was copied lasts as long as this does.
#[derive(Default)]
pub struct Clipboard(Option<arboard::Clipboard>);

impl Clipboard {
    /// Puts `copied` on the clipboard if that is given, and else gives what is there.
    pub fn exchange(&mut self, copied: Option<String>) -> Result<String, String> {
        let clipboard = match &mut self.0 {
            Some(clipboard) => clipboard,
            none => none.insert(arboard::Clipboard::new().map_err(|it| it.to_string())?),
        };
        match copied
            .map(|text| clipboard.set_text(text).map(|()| String::new()))
            .unwrap_or_else(|| clipboard.get_text())
        {
            Err(arboard::Error::ContentNotAvailable) => Ok(String::new()),
            other => other.map_err(|it| it.to_string()),
        }
    }
}
