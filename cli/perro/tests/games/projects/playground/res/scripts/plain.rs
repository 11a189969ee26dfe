// A plain module, although it speaks of lifecycle!({}); and #[State].
pub const TEXT: &str = "
#[State]
struct Quoted {}
lifecycle!({});
";
