//! CSV tables and translations.
