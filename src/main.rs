// A Windows program either always has a console or never prints to one, so tools/release.sh builds one of each.
#![cfg_attr(no_console, windows_subsystem = "windows")]

fn main() -> std::process::ExitCode {
    squall::main()
}
