//! Assembles the entry points and links them into the library's exports.

use std::{env, path::Path, process::Command};

include!("src/sys/layout.rs");

fn main() {
    let var = |name: &str| env::var(name).unwrap_or_else(|_| panic!("cargo sets {name}"));
    let arch = var("CARGO_CFG_TARGET_ARCH");
    let supported = matches!(arch.as_str(), "x86_64" | "aarch64")
        && var("CARGO_CFG_TARGET_OS") == "linux"
        && var("CARGO_CFG_TARGET_ENV") == "gnu"
        && var("CARGO_CFG_TARGET_POINTER_WIDTH") == "64"
        && var("CARGO_CFG_TARGET_ENDIAN") == "little";
    if !supported {
        println!("cargo::error=libobjc-rs runs only on x86-64 and aarch64 Linux with glibc");
        return;
    }

    let mut assembly = cc::Build::new();
    for file in ["send", "frame", "caller", "trampolines"] {
        assembly.file(format!("asm/{arch}/{file}.S"));
    }
    for (name, value) in ASSEMBLY_CONSTANTS {
        assembly.define(name, format!("{value:#x}").as_str());
    }
    // No Rust code refers to most entries, so the linker would leave them out.
    assembly.link_lib_modifier("+whole-archive").compile("entries");

    select_lld(&var("RUSTC"), &var("HOST"));
    let exports = Path::new(&var("CARGO_MANIFEST_DIR")).join("asm/exports.map");
    link_arg(&format!("-Wl,--version-script={}", exports.display()));
    link_arg("-Wl,-soname,libobjc.so.4,-z,nodelete,-z,relro,-z,now,-z,noexecstack");
    println!("cargo::rerun-if-changed=asm");
    println!("cargo::rerun-if-changed=src/sys/layout.rs");
}

/// Only lld accepts our version script beside the one that rustc writes.
fn select_lld(rustc: &str, host: &str) {
    let sysroot = Command::new(rustc).arg("--print=sysroot").output().expect("rustc runs");
    let sysroot = String::from_utf8_lossy(&sysroot.stdout);
    let bundled = Path::new(sysroot.trim()).join(format!("lib/rustlib/{host}/bin/gcc-ld"));
    if bundled.join("ld.lld").exists() {
        link_arg(&format!("-B{}", bundled.display()));
    } else if Command::new("ld.lld").arg("--version").output().is_err() {
        println!("cargo::error=lld is needed to export the assembly entries: install it");
    }
    link_arg("-fuse-ld=lld");
}

fn link_arg(argument: &str) {
    println!("cargo::rustc-link-arg={argument}");
}
