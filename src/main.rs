fn main() -> std::process::ExitCode {
    squall::main()
}
