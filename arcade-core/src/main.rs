fn main() -> std::process::ExitCode {
    arcade_core::cli::main()
}
