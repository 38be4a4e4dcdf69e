//! The `ipucost` command.

fn main() -> std::process::ExitCode {
    ipucost::internals::main()
}
