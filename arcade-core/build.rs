//! Has Cargo notice new files in the shared set, which the program embeds.

fn main() {
    println!("cargo::rerun-if-changed=../sprites");
    println!("cargo::rerun-if-changed=../sounds");
}
