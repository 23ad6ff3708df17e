#![no_main]

libfuzzer_sys::fuzz_target!(|file: &[u8]| boardwalk::fuzz::import(file));
