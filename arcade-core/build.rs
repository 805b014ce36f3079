//! Has Cargo notice new files in what the program embeds, and prepares its manifests.

mod sdk_manifest;

use embed_manifest::manifest::{ActiveCodePage, ExecutionLevel, Setting, SupportedOS};

fn main() {
    println!("cargo::rerun-if-changed=../sprites");
    println!("cargo::rerun-if-changed=../sounds");
    for sources in ["src", "abi/src", "formats/src", "rooms/src"] {
        println!("cargo::rerun-if-changed=../arcade-api/{sources}");
    }
    println!("cargo::rerun-if-changed=../arcade-api/include");
    println!("cargo::rerun-if-changed=templates");
    sdk_manifest::write();
    embed_windows_manifest();
    println!("cargo::rustc-check-cfg=cfg(fuzzing)");
}

/// With UTF-8 as the code page, a plugin in C can hand the contract's paths to `fopen`. Each lib chooses its own DPI.
fn embed_windows_manifest() {
    if std::env::var_os("CARGO_CFG_WINDOWS").is_some() {
        let manifest = embed_manifest::empty_manifest()
            .supported_os(SupportedOS::Windows10..)
            .active_code_page(ActiveCodePage::Utf8)
            .long_path_aware(Setting::Enabled)
            .requested_execution_level(ExecutionLevel::AsInvoker);
        embed_manifest::embed_manifest(manifest).expect("OUT_DIR is writable");
    }
}
