//! CSV tables, their queries, and translations.
