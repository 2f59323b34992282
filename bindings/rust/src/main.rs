//! The program `clframe`: `clframe info` and `clframe doctor`.

fn main() -> std::process::ExitCode {
    clframe::run_tool()
}
