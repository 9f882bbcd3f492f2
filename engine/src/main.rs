//! The `dicecup` program.

/// It lets the sandbox limit the memory of each script.
#[global_allocator]
static ALLOCATOR: dicecup_script::CountingAllocator = dicecup_script::CountingAllocator;

fn main() -> std::process::ExitCode {
    dicecup_cli::main()
}
