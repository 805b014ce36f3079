fn main() {
    println!("cargo::rerun-if-changed=src/libretro/log.c");
    cc::Build::new().file("src/libretro/log.c").compile("log");
}
