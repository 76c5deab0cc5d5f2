//! The release archive.

use std::env::consts::{ARCH, OS};
use std::fs;
use std::path::Path;
use std::process::Command;

use clap::{CommandFactory, ValueEnum};
use clap_complete::Shell;

use crate::cargo::{self, Release};
use crate::{Result, fewest};

pub fn run() -> Result {
    let release = Release::build()?;
    let dist = release.folder("dist")?;
    let name = format!("fewest-{}-{ARCH}-{OS}", env!("CARGO_PKG_VERSION"));
    let contents = dist.join(&name);
    if contents.exists() {
        fs::remove_dir_all(&contents)?;
    }
    fs::create_dir(&contents)?;

    let binary = release.binary.file_name().ok_or("the binary has no name")?;
    fs::copy(&release.binary, contents.join(binary))?;
    fs::copy(cargo::root().join("README.md"), contents.join("README.md"))?;
    copy_files(&cargo::root().join("docs"), &contents.join("docs"))?;
    copy_files(&cargo::root().join("tests/cases"), &contents.join("tests/cases"))?;
    write_help(&contents)?;

    // Windows has had `tar` since 2018.
    let archive = format!("{name}.tar.gz");
    cargo::run(Command::new("tar").current_dir(&dist).args(["-czf", &archive, &name]))?;
    fs::remove_dir_all(&contents)?;
    println!("{}", dist.join(archive).display());
    Ok(())
}

fn write_help(contents: &Path) -> Result {
    let (man, completions) = (contents.join("man"), contents.join("completions"));
    fs::create_dir(&man)?;
    fs::create_dir(&completions)?;
    clap_mangen::generate_to(fewest::Cli::command(), man)?;
    for &shell in Shell::value_variants() {
        clap_complete::generate_to(shell, &mut fewest::Cli::command(), "fewest", &completions)?;
    }
    Ok(())
}

fn copy_files(from: &Path, to: &Path) -> Result {
    fs::create_dir_all(to)?;
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        fs::copy(entry.path(), to.join(entry.file_name()))?;
    }
    Ok(())
}
