#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| arcade_core::readers::worker_message(bytes));
