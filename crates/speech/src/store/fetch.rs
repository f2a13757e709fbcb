//! The only code that uses the network.

use super::manifest::Pinned;
use std::{
    fs::File,
    io::{Read, Write},
    path::Path,
    process::{Command, Stdio},
    sync::Arc,
    time::Duration,
};
use ureq::tls::{RootCerts, TlsConfig};

/// The slowest connection that is waited for, in bytes a second.
const SLOWEST: u64 = 50_000;

/// Downloads `url` to `path`, going on from whatever part of it is there already.
pub(super) fn download(
    url: &str,
    path: &Path,
    pinned: &Pinned,
    progress: &mut dyn FnMut(u64),
) -> Result<(), String> {
    #[allow(
        deprecated,
        reason = "it lacks only post-quantum key exchange, and every download is pinned by SHA-256"
    )]
    let tls = TlsConfig::builder()
        .root_certs(RootCerts::PlatformVerifier)
        .unversioned_rustls_crypto_provider(Arc::new(rustls::crypto::ring::default_provider()))
        .build();
    let agent: ureq::Agent = ureq::Agent::config_builder()
        .tls_config(tls)
        .timeout_resolve(Some(Duration::from_secs(20)))
        .timeout_connect(Some(Duration::from_secs(20)))
        .timeout_recv_body(Some(Duration::from_secs(300 + pinned.size / SLOWEST)))
        .build()
        .into();
    let present = path.metadata().map_or(0, |about| about.len());
    let mut request = agent.get(url);
    if (1..pinned.size).contains(&present) {
        request = request.header("Range", format!("bytes={present}-"));
    }
    let response = request.call().map_err(|error| error.to_string())?;
    let mut done = if response.status() == 206 { present } else { 0 };
    let on_disk = |error: std::io::Error| format!("{}: {error}", path.display());
    let mut file = File::options().create(true).append(true).open(path).map_err(on_disk)?;
    file.set_len(done).map_err(on_disk)?;
    let mut body = response.into_body().into_reader().take(pinned.size.saturating_sub(done) + 1);
    let mut buffer = vec![0; 1 << 16];
    while let count @ 1.. = body.read(&mut buffer).map_err(|error| error.to_string())? {
        file.write_all(&buffer[..count]).map_err(on_disk)?;
        done += count as u64;
        progress(done);
    }
    Ok(())
}

/// Has pip fetch one wheel into `folder`, from whichever index it is set up to use. Nothing in the
/// wheel is run or installed.
pub(super) fn download_wheel(requirement: &str, folder: &Path) -> Result<(), String> {
    let output = Command::new("python3")
        .args([
            "-m",
            "pip",
            "download",
            "--quiet",
            "--no-input",
            "--no-deps",
            "--only-binary=:all:",
            "--retries=1",
        ])
        // The files are pinned, so the wheel must not depend on the Python that happens to be here.
        .args([
            "--python-version=3.11",
            "--platform=manylinux_2_28_x86_64",
            "--platform=manylinux2014_x86_64",
            "--dest",
        ])
        .args([folder.as_os_str(), requirement.as_ref()])
        .stdin(Stdio::null())
        .output()
        .map_err(|error| format!("python3 could not be run ({error}); install Python and pip"))?;
    let errors = String::from_utf8_lossy(&output.stderr);
    if output.status.success() {
        Ok(())
    } else {
        Err(format!("pip said: {}", errors.lines().last().unwrap_or("nothing")))
    }
}
