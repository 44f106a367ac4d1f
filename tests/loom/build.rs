//! Sets `cfg(loom)` for the runtime's sources alone, where `RUSTFLAGS` would reach every crate.

fn main() {
    println!("cargo::rustc-check-cfg=cfg(loom)");
    println!("cargo::rustc-cfg=loom");
}
