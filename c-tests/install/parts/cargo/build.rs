use std::process::Command;

fn main() {
    let output = Command::new("pkg-config").args(["--libs", "libobjc"]).output().unwrap();
    assert!(output.status.success(), "pkg-config does not know libobjc");
    for flag in String::from_utf8(output.stdout).unwrap().split_whitespace() {
        let key = if flag.starts_with("-Wl,") { "rustc-link-arg" } else { "rustc-flags" };
        println!("cargo::{key}={flag}");
    }
}
