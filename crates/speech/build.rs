//! espeak-rs-sys builds eSpeak NG against whichever optional libraries it finds, but does not link them.

use std::{path::PathBuf, process::Command};

/// Where the C compiler would find `file`.
fn locate(file: &str) -> Option<PathBuf> {
    let output = Command::new("cc").arg(format!("-print-file-name={file}")).output().ok()?;
    Some(PathBuf::from(String::from_utf8(output.stdout).ok()?.trim())).filter(|path| path.is_absolute())
}

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    if std::env::var("CARGO_CFG_TARGET_OS").is_ok_and(|os| os == "linux") {
        // Statically where possible, so that the program needs no libsonic where it is installed.
        let kind = if locate("libsonic.a").is_some() { "static:-bundle" } else { "dylib" };
        println!("cargo::rustc-link-lib={kind}=sonic");
        if locate("libpcaudio.so").is_some() {
            println!("cargo::rustc-link-lib=dylib=pcaudio");
        }
    }
}
