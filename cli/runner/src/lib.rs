//! Plugs the parts together and runs a game.
