//! Node columns, the tree, world transforms, tags and queries.
