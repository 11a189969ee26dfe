//! A clipboard that only the game reaches, where the system's is out of reach.

/// The clipboard.
#[derive(Default)]
pub struct Clipboard(String);

impl Clipboard {
    /// Puts `copied` on the clipboard if that is given, and gives what is there.
    pub fn exchange(&mut self, copied: Option<String>) -> Result<String, String> {
        self.0 = copied.unwrap_or_else(|| std::mem::take(&mut self.0));
        Ok(self.0.clone())
    }
}
