fn main() -> std::process::ExitCode {
    zebra::run()
}
