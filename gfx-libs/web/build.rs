//! Has Cargo notice new files in the page, which the library embeds.

fn main() {
    println!("cargo::rerun-if-changed=page");
}
