//! Lays the program out as it is installed, and wraps that tree as a .deb and as a tarball.

mod notices;

use anyhow::{Context, ensure};
use clap::CommandFactory;
use clap_complete::Shell;
use plotspeaks::internal::{Cli, Settings, default_models_folder};
use plotspeaks_speech::{Kind, Model, Store, catalogue};
use std::{
    fs,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

const VERSION: &str = env!("CARGO_PKG_VERSION");
/// Loaded only when a window opens, so `dpkg-shlibdeps` cannot see them.
const FOR_THE_WINDOW: &str =
    "libgl1, libegl1, libxkbcommon0, libxkbcommon-x11-0, libxcursor1, libxi6, libxrandr2, libwayland-client0";

pub fn build(root: &Path, out: &Path, with_models: bool) -> anyhow::Result<()> {
    ensure!(
        cfg!(all(target_os = "linux", target_arch = "x86_64")),
        "packages are built on and for x86-64 Linux"
    );
    let stage = root.join("target/packaging");
    let _ = fs::remove_dir_all(&stage);
    let tree = stage.join("root");
    let prefix = tree.join("usr");
    let models = chosen_models(with_models);
    copy(&portable_program(root)?, &prefix.join("bin/plotspeaks"))?;
    add_models(&models, &prefix.join("lib/plotspeaks"))?;
    add_desktop_files(root, &prefix)?;
    write(&prefix.join("share/doc/plotspeaks/THIRD-PARTY-NOTICES.txt"), notices::gather(root, &models)?)?;
    run(Command::new("chmod").args(["-R", "u=rwX,go=rX"]).arg(&tree))?;

    fs::create_dir_all(out)?;
    let flavour = if with_models { "-with-models" } else { "" };
    let name = format!("plotspeaks{flavour}-{VERSION}-x86_64-linux");
    let (tarball, deb) =
        (out.join(format!("{name}.tar.gz")), out.join(format!("plotspeaks{flavour}_{VERSION}_amd64.deb")));
    let rename = format!("--transform=s,^usr,{name},");
    run(Command::new("tar")
        .args(["--owner=0", "--group=0", "--sort=name", &rename, "-I", "gzip -3", "-cf"])
        .arg(&tarball)
        .arg("usr")
        .current_dir(&tree))?;
    // dpkg-shlibdeps finds the root of the package by this folder.
    fs::create_dir_all(tree.join("DEBIAN"))?;
    write(&tree.join("DEBIAN/control"), control(&stage, &prefix, with_models)?)?;
    run(Command::new("dpkg-deb")
        .args(["--root-owner-group", "-Zgzip", "-z3", "--build"])
        .args([&tree, &deb]))?;
    println!("{}\n{}", tarball.display(), deb.display());
    Ok(())
}

fn run(command: &mut Command) -> anyhow::Result<String> {
    let program = command.get_program().display().to_string();
    let output = command
        .stderr(Stdio::inherit())
        .output()
        .with_context(|| format!("{program} could not be run; install it"))?;
    ensure!(output.status.success(), "{program} failed");
    Ok(String::from_utf8(output.stdout)?)
}

fn write(path: &Path, contents: impl AsRef<[u8]>) -> anyhow::Result<()> {
    fs::create_dir_all(path.parent().context("no folder")?)?;
    fs::write(path, contents).with_context(|| path.display().to_string())
}

fn copy(from: &Path, to: &Path) -> anyhow::Result<()> {
    fs::create_dir_all(to.parent().context("no folder")?)?;
    fs::copy(from, to).map(drop).with_context(|| from.display().to_string())
}

/// The program for any processor with AVX2, and not only for this one.
fn portable_program(root: &Path) -> anyhow::Result<PathBuf> {
    let mut cargo = Command::new(env!("CARGO"));
    // whisper-rs-sys does not rebuild when its variables change. A profile setting of its own
    // gives it a build folder of its own, and leaves every other library to be reused.
    cargo.args([
        "build",
        "--release",
        "--locked",
        "--workspace",
        "--bin",
        "plotspeaks",
        "--message-format=json-render-diagnostics",
    ]);
    cargo
        .args(["--config", "profile.release.package.whisper-rs-sys.codegen-units=1"])
        .current_dir(root)
        .env("GGML_NATIVE", "OFF");
    for extension in ["SSE42", "AVX", "AVX2", "BMI2", "FMA", "F16C"] {
        cargo.env(format!("GGML_{extension}"), "ON");
    }
    let executable = |line: &str| {
        Some(serde_json::from_str::<serde_json::Value>(line).ok()?["executable"].as_str()?.into())
    };
    run(&mut cargo)?.lines().rev().find_map(executable).context("cargo built no program")
}

fn chosen_models(with_models: bool) -> Vec<&'static Model> {
    let Settings { voice, model, quick_model, .. } = Settings::default();
    let is_wanted = |name: &String| with_models && [&voice, &model, &quick_model].contains(&name);
    catalogue().iter().filter(|model| model.kind == Kind::Support || is_wanted(&model.name)).collect()
}

fn add_models(models: &[&Model], to: &Path) -> anyhow::Result<()> {
    let store = Store::new(default_models_folder());
    for model in models {
        store.install_pinned(model, &mut |_| {})?;
        let from = store.locate(model)?;
        model.paths().try_for_each(|path| copy(&from.join(path), &to.join(path)))?;
    }
    Ok(())
}

fn add_desktop_files(root: &Path, prefix: &Path) -> anyhow::Result<()> {
    for (file, folder) in [
        ("plotspeaks.desktop", "share/applications"),
        ("plotspeaks.svg", "share/icons/hicolor/scalable/apps"),
        ("plotspeaks-kiosk.service", "lib/systemd/user"),
    ] {
        copy(&root.join("assets/packaging").join(file), &prefix.join(folder).join(file))?;
    }
    let docs = prefix.join("share/doc/plotspeaks");
    copy(&root.join("README.md"), &docs.join("README.md"))?;
    copy(&root.join("LICENSES/GPL-3.0-or-later.txt"), &docs.join("copyright"))?;
    for page in fs::read_dir(root.join("docs"))? {
        let page = page?;
        copy(&page.path(), &docs.join("docs").join(page.file_name()))?;
    }
    for (shell, path) in [
        (Shell::Bash, "bash-completion/completions/plotspeaks"),
        (Shell::Zsh, "zsh/vendor-completions/_plotspeaks"),
        (Shell::Fish, "fish/vendor_completions.d/plotspeaks.fish"),
    ] {
        let mut script = Vec::new();
        clap_complete::generate(shell, &mut Cli::command(), "plotspeaks", &mut script);
        write(&prefix.join("share").join(path), script)?;
    }
    let manuals = prefix.join("share/man/man1");
    fs::create_dir_all(&manuals)?;
    clap_mangen::generate_to(Cli::command(), &manuals)?;
    run(Command::new("gzip").arg("-9nr").arg(manuals)).map(drop)
}

fn control(stage: &Path, prefix: &Path, with_models: bool) -> anyhow::Result<String> {
    // dpkg-shlibdeps insists on being in a source package.
    write(&stage.join("debian/control"), "Source: plotspeaks\n")?;
    let binaries = [prefix.join("bin/plotspeaks"), prefix.join("lib/plotspeaks/libonnxruntime.so")];
    let found =
        run(Command::new("dpkg-shlibdeps").args(["-O", "--warnings=0"]).args(binaries).current_dir(stage))?;
    let libraries =
        found.trim().strip_prefix("shlibs:Depends=").context("dpkg-shlibdeps found no libraries")?;
    let size = run(Command::new("du").arg("-sk").arg(prefix))?;
    let size = size.split('\t').next().unwrap_or("0");
    let models = if with_models {
        "The speech models are included."
    } else {
        "Run `plotspeaks setup` once to fetch the speech models."
    };
    Ok(format!(
        "Package: plotspeaks\nVersion: {VERSION}\nArchitecture: amd64\nSection: games\nPriority: optional\n\
         Maintainer: The Plot Speaks contributors\nInstalled-Size: {size}\nDepends: {libraries}\n\
         Recommends: ca-certificates, {FOR_THE_WINDOW}\nDescription: two spoken word games, played hands-free and offline\n \
         Letter by Letter and Word Ladder, by voice, at a laptop or a kiosk. It needs a\n processor with AVX2. {models}\n"
    ))
}
