//! The `dicecup` program.

fn main() -> std::process::ExitCode {
    dicecup::run_command_line()
}
