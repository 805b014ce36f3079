const SOURCES: [&str; 2] = ["src/libretro/log.c", "src/platform/stdout.c"];

fn main() {
    SOURCES.iter().for_each(|file| println!("cargo::rerun-if-changed={file}"));
    cc::Build::new().files(SOURCES).compile("log");
}
