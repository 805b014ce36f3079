#![no_main]

use arcade_core::readers::GUEST as READER;

libfuzzer_sys::fuzz_target!(init: READER.write_seeds().unwrap(), |bytes: &[u8]| (READER.read)(bytes));
