//! Has Cargo notice new files in what the program embeds, and prepares the manifest of its SDK.

mod sdk_manifest;

fn main() {
    println!("cargo::rerun-if-changed=../sprites");
    println!("cargo::rerun-if-changed=../sounds");
    println!("cargo::rerun-if-changed=../arcade-api/src");
    println!("cargo::rerun-if-changed=../arcade-api/include");
    println!("cargo::rerun-if-changed=templates");
    sdk_manifest::write();
    println!("cargo::rustc-check-cfg=cfg(fuzzing)");
}
