fn main() {
    println!("cargo::rerun-if-changed=src/bridge/bridge.cpp");
    println!("cargo::rerun-if-changed=src/bridge/interface.hpp");
    if std::env::var("CARGO_CFG_TARGET_OS").is_ok_and(|system| system == "linux") {
        cc::Build::new().cpp(true).std("c++17").file("src/bridge/bridge.cpp").compile("bridge");
    }
}
