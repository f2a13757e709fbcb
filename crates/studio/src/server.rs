//! PulseAudio with two null sinks: `speaker`, and `mic`, whose monitor is the default source.

use crate::{Process, wait_for};
use anyhow::{Context, ensure};
use std::{
    ffi::OsStr,
    process::{Command, Stdio},
};
use tempfile::TempDir;

pub struct Server {
    process: Option<Process>,
    home: TempDir,
    microphone_format: String,
}

impl Server {
    pub fn start() -> anyhow::Result<Self> {
        Self::with_microphone("rate=48000 channels=1")
    }

    /// `format` is in the null sink's terms, such as "rate=44100 channels=4".
    pub fn with_microphone(format: &str) -> anyhow::Result<Self> {
        let mut server =
            Server { process: None, home: tempfile::tempdir()?, microphone_format: format.into() };
        server.restart()?;
        Ok(server)
    }

    /// A command that finds this server and no other, and no display.
    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        let home = self.home.path();
        command
            .env("XDG_RUNTIME_DIR", home)
            .env("HOME", home)
            .env("PULSE_SERVER", format!("unix:{}/pulse/native", home.display()));
        command
            .env_remove("DISPLAY")
            .env_remove("WAYLAND_DISPLAY")
            .env_remove("XDG_CONFIG_HOME")
            .stdin(Stdio::null());
        command
    }

    pub fn stop(&mut self) {
        self.process = None;
    }

    pub fn restart(&mut self) -> anyhow::Result<()> {
        self.stop();
        let script = format!(
            "load-module module-null-sink sink_name=speaker rate=44100 norewinds=1\n\
             load-module module-null-sink sink_name=mic norewinds=1 {}\n\
             set-default-sink speaker\nset-default-source mic.monitor\n\
             load-module module-native-protocol-unix auth-anonymous=1\n",
            self.microphone_format
        );
        let path = self.home.path().join("studio.pa");
        std::fs::write(&path, script)?;
        let mut command = self.command("pulseaudio");
        command
            .args([
                "-n",
                "--daemonize=no",
                "--exit-idle-time=-1",
                "--use-pid-file=no",
                "--disable-shm=yes",
                "-F",
            ])
            .arg(path);
        self.process = Some(Process(
            command
                .stderr(Stdio::null())
                .spawn()
                .context("pulseaudio could not be started; run scripts/test")?,
        ));
        wait_for("PulseAudio", || self.pactl(&["info"]).ok()).map(drop)
    }

    pub fn pactl(&self, arguments: &[&str]) -> anyhow::Result<String> {
        let output = self.command("pactl").args(arguments).output()?;
        ensure!(output.status.success(), "pactl {arguments:?}: {}", String::from_utf8_lossy(&output.stderr));
        Ok(String::from_utf8(output.stdout)?)
    }

    /// Removes a sink, as unplugging a device does.
    pub fn unplug(&self, sink: &str) -> anyhow::Result<()> {
        let modules = self.pactl(&["list", "short", "modules"])?;
        let module = modules
            .lines()
            .find(|line| line.contains(&format!("sink_name={sink}")))
            .and_then(|line| line.split('\t').next());
        self.pactl(&["unload-module", module.context("there is no such sink")?]).map(drop)
    }

    pub fn plug_in(&self, sink: &str) -> anyhow::Result<()> {
        self.pactl(&["load-module", "module-null-sink", &format!("sink_name={sink}"), "norewinds=1"])?;
        self.pactl(&["set-default-sink", "speaker"])?;
        self.pactl(&["set-default-source", "mic.monitor"]).map(drop)
    }
}
