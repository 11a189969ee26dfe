// What each screen says, and which of the nodes in `menus.scn` it shows.
use perro_api::prelude::*;

#[derive(PartialEq)]
pub enum Screen {
    Title,
    Connecting,
    Waiting,
    Play,
    Menu { is_online: bool },
    Result { has_won: bool, is_forfeit: bool, next_in: Option<u32> },
    Lost(String),
}

/// The heading and the detail of the screen's card, and the button that it has besides "Leave".
fn card(screen: &Screen) -> Option<(&str, String, Option<&str>)> {
    Some(match screen {
        Screen::Title | Screen::Play => return None,
        Screen::Connecting => ("Connecting", "Calling the server".into(), None),
        Screen::Waiting => ("Waiting", "Bots play until a second player joins".into(), None),
        Screen::Menu { is_online: true } => ("Menu", "The match goes on".into(), Some("Resume")),
        Screen::Menu { .. } => ("Paused", "The bot can wait".into(), Some("Resume")),
        Screen::Lost(reason) => ("No connection", reason.clone(), Some("Retry")),
        Screen::Result { has_won, is_forfeit, next_in } => {
            let heading = if *has_won { "You win!" } else { "You lose" };
            match next_in {
                _ if *is_forfeit => (heading, "The other player has left".into(), None),
                Some(seconds) => (heading, format!("Next match in {seconds}"), None),
                None => (heading, "The bot is ready for more".into(), Some("Again")),
            }
        }
    })
}

pub fn show<API: ScriptAPI + ?Sized>(ctx: &mut ScriptContext<'_, API>, screen: &Screen) {
    let (card, is_title) = (card(screen), *screen == Screen::Title);
    let has_card = card.is_some();
    let (heading, detail, button) = card.unwrap_or_default();
    let buttons = ["Resume", "Again", "Retry"].map(|name| (name, button == Some(name)));
    for (name, is_visible) in [("Title", is_title), ("Card", has_card)].into_iter().chain(buttons) {
        let id = find_node!(ctx.run, ctx.id, name).unwrap_or_default();
        with_base_node_mut!(ctx.run, UiNode, id, |it| it.visible = is_visible);
    }
    for (name, text) in [("Heading", heading), ("Detail", &detail)] {
        let id = find_node!(ctx.run, ctx.id, name).unwrap_or_default();
        with_node_mut!(ctx.run, UiLabel, id, |it| it.set_text(text));
    }
    let first = if is_title { Some("Join") } else { button.or(has_card.then_some("Leave")) };
    let focus = first.and_then(|name| find_node!(ctx.run, ctx.id, name));
    ui_focus!(ctx.run, focus.unwrap_or_default());
}
