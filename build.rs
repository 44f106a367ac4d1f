//! Assembles the entry points and links them into the library's exports.

use std::{env, fs, iter, os::unix::fs::symlink, path::Path, process::Command};

include!("src/sys/layout.rs");

fn main() {
    let var = |name: &str| env::var(name).unwrap_or_else(|_| panic!("cargo sets {name}"));
    let arch = var("CARGO_CFG_TARGET_ARCH");
    let is_supported = |cpu: &Cpu| {
        cpu.name == arch
            && var("CARGO_CFG_TARGET_OS") == "linux"
            && var("CARGO_CFG_TARGET_ENV") == "gnu"
            && var("CARGO_CFG_TARGET_POINTER_WIDTH") == (cpu.word * 8).to_string()
            && var("CARGO_CFG_TARGET_ENDIAN") == "little"
            && (arch != "arm" || var("TARGET") == "armv7-unknown-linux-gnueabihf")
    };
    let Some(cpu) = CPUS.into_iter().find(is_supported) else {
        println!(
            "cargo::error=libobjc-rs runs only on x86-64, aarch64 and hard-float ARMv7 Linux \
             with glibc"
        );
        return;
    };

    let mut assembly = cc::Build::new();
    for file in ["send", "frame", "caller", "trampolines"] {
        assembly.file(format!("asm/{arch}/{file}.S"));
    }
    for (name, value) in assembly_constants(cpu) {
        assembly.define(name, format!("{value:#x}").as_str());
    }
    // No Rust code refers to most entries, so the linker would leave them out.
    assembly.link_lib_modifier("+whole-archive").compile("entries");

    select_lld(&var("RUSTC"), &var("HOST"), Path::new(&var("OUT_DIR")));
    for script in ["asm/exports.map", "link/lldb.map"] {
        let script = Path::new(&var("CARGO_MANIFEST_DIR")).join(script);
        link_arg(&format!("-Wl,--version-script={}", script.display()));
    }
    link_arg("-Wl,-soname,libobjc.so.4,-z,nodelete,-z,relro,-z,now,-z,noexecstack");
    // Generic code is often the same for several types.
    link_arg("-Wl,--icf=all,-O2");
    if glibc_reads_packed_relocations(Path::new(&var("OUT_DIR"))) {
        link_arg("-Wl,-z,pack-relative-relocs");
    }
    println!("cargo::rerun-if-changed=asm");
    println!("cargo::rerun-if-changed=src/sys/layout.rs");
}

fn glibc_reads_packed_relocations(out: &Path) -> bool {
    let probe = out.join("glibc.c");
    let source = "#include <features.h>\n#if __GLIBC_PREREQ(2, 36)\nis_new_enough\n#endif\n";
    fs::write(&probe, source).expect("OUT_DIR is writable");
    String::from_utf8_lossy(&cc::Build::new().file(probe).expand()).contains("is_new_enough")
}

/// Only lld accepts our version script beside the one that rustc writes.
fn select_lld(rustc: &str, host: &str, out: &Path) {
    let sysroot = Command::new(rustc).arg("--print=sysroot").output().expect("rustc runs");
    let sysroot = String::from_utf8_lossy(&sysroot.stdout);
    let bundled = Path::new(sysroot.trim()).join(format!("lib/rustlib/{host}/bin/gcc-ld"));
    let path = env::var_os("PATH").unwrap_or_default();
    let mut candidates = iter::once(bundled.clone()).chain(env::split_paths(&path));
    let Some(folder) = candidates.find(|folder| folder.join("ld.lld").exists()) else {
        return println!("cargo::error=lld is needed to export the assembly entries: install it");
    };
    if folder == bundled {
        link_arg(&format!("-B{}", bundled.display()));
    } else {
        // A cross gcc does not search the PATH, and given all of /usr/bin it would find the
        // host's tools.
        let link = out.join("ld.lld");
        if link.is_symlink() {
            fs::remove_file(&link).expect("OUT_DIR is writable");
        }
        symlink(folder.join("ld.lld"), link).expect("OUT_DIR is writable");
        link_arg(&format!("-B{}", out.display()));
    }
    link_arg("-fuse-ld=lld");
}

fn link_arg(argument: &str) {
    println!("cargo::rustc-link-arg={argument}");
}
