fn main() -> std::process::ExitCode {
    ghostlight::main()
}
