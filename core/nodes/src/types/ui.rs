//! The nodes of the user interface. Each holds a [`UiNode`] somewhere in its table row.

mod buttons;
mod choosers;
mod containers;
mod fonts;
mod images;
mod input;
mod node;
mod panels;
mod style;
mod text;
mod tree;
mod units;

pub use self::{
    buttons::*, choosers::*, containers::*, fonts::*, images::*, input::*, node::*, panels::*,
    style::*, text::*, tree::*, units::*,
};
