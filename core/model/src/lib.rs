//! What a glTF file holds, in its baked form.
