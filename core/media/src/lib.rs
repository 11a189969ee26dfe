//! Images and sounds in their baked form.
