//! What glTF files hold.
