//! Has Cargo notice new files in what the program embeds, and prepares its manifests.

mod sdk_manifest;

use embed_manifest::manifest::{ActiveCodePage, ExecutionLevel, Setting, SupportedOS};

fn main() {
    println!("cargo::rerun-if-changed=../sprites");
    println!("cargo::rerun-if-changed=../sounds");
    for sources in ["src", "abi/src", "abi/no-layout/src", "formats/src", "rooms/src"] {
        println!("cargo::rerun-if-changed=../arcade-api/{sources}");
    }
    println!("cargo::rerun-if-changed=../arcade-api/include");
    println!("cargo::rerun-if-changed=templates");
    sdk_manifest::write();
    if std::env::var_os("CARGO_CFG_WINDOWS").is_some() {
        embed_windows_manifest();
        enlarge_windows_stack();
    }
    println!("cargo::rustc-check-cfg=cfg(fuzzing)");
}

/// With UTF-8 as the code page, a plugin in C can hand the contract's paths to `fopen`. Each lib chooses its own DPI.
fn embed_windows_manifest() {
    let manifest = embed_manifest::empty_manifest()
        .supported_os(SupportedOS::Windows10..)
        .active_code_page(ActiveCodePage::Utf8)
        .long_path_aware(Setting::Enabled)
        .requested_execution_level(ExecutionLevel::AsInvoker);
    embed_manifest::embed_manifest(manifest).expect("OUT_DIR is writable");
}

/// A game runs on its worker's first thread, and must find the 8 MiB there that Linux gives it.
fn enlarge_windows_stack() {
    let is_msvc = std::env::var("CARGO_CFG_TARGET_ENV").is_ok_and(|name| name == "msvc");
    println!("cargo::rustc-link-arg-bins={}{}", if is_msvc { "/STACK:" } else { "-Wl,--stack," }, 8 << 20);
}
