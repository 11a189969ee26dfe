//! What scripts use without a context: files, JSON, zip, jobs and logging.
