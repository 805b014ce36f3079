//! Cargo needs a target. The interpreter is C, and the Makefile builds it.
