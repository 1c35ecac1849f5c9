const WINDOWS_ICON: &str = "assets/desktop/squall.ico";

fn main() {
    // These folders are embedded whole, and cargo would not notice a file being added to them.
    println!("cargo::rerun-if-changed=levels");
    println!("cargo::rerun-if-changed=assets/art");
    println!("cargo::rerun-if-changed=assets/sound");
    println!("cargo::rerun-if-changed=assets/languages");

    // Only Windows has the resource compiler.
    if cfg!(windows) && std::env::var_os("CARGO_CFG_WINDOWS").is_some() {
        println!("cargo::rerun-if-changed={WINDOWS_ICON}");
        let mut resource = winresource::WindowsResource::new();
        resource.set_icon(WINDOWS_ICON).set("ProductName", "Squall").set("FileDescription", "Squall");
        if let Err(error) = resource.compile() {
            println!("cargo::warning=the program will have no icon: {error}");
        }
    }
}
