fn main() {
    // The whole folder is embedded, and cargo would not notice a file being added to it.
    println!("cargo::rerun-if-changed=levels");
}
