//! The command line.

fn main() -> std::process::ExitCode {
    sassmatch::cli::main()
}
