fn main() {
    // These folders are embedded whole, and cargo would not notice a file being added to them.
    println!("cargo::rerun-if-changed=levels");
    println!("cargo::rerun-if-changed=assets/art");
    println!("cargo::rerun-if-changed=assets/sound");
    println!("cargo::rerun-if-changed=assets/languages");
}
