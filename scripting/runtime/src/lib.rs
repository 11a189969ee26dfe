//! Script batches, lanes, signals and timers.
