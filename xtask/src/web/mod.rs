//! The page: its WebAssembly, the site around it, and the checks on both.

pub mod checks;
mod native;
mod node;
pub mod site;
mod wasm;

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, ensure};
use xshell::cmd;

use crate::release::{rebuild, sha256};

/// A tool, or the reason why it is not here and how to get it.
type Found<T> = Result<T, String>;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Build the page into target/site
    Site {
        /// Then time its load and its full solve in Chromium, and weigh its first download
        #[arg(long)]
        measure: bool,
    },
    /// Build the page and serve it on loopback
    Serve {
        /// 0 takes any free port
        #[arg(long, default_value_t = 8000)]
        port: u16,
    },
    /// Rebuild the page's WebAssembly and compare it with a copy
    Reproduce {
        /// fourmen.wasm, as saved from a published page
        file: PathBuf,
    },
}

pub fn run(command: Command) -> Result<()> {
    match command {
        Command::Site { measure: false } => site::build_in_target().map(drop),
        Command::Site { measure: true } => measure(),
        Command::Serve { port } => serve(port),
        Command::Reproduce { file } => {
            let copy =
                fs::read(&file).with_context(|| format!("cannot read {}", file.display()))?;
            ensure!(
                copy.starts_with(b"\0asm"),
                "{} is not WebAssembly",
                file.display()
            );
            println!("{}", reproduce(&required(wasm::Builder::find())?, &copy)?);
            Ok(())
        }
    }
}

fn measure() -> Result<()> {
    let chromium = required(node::chromium())?;
    let sh = node::browser_shell(&site::build_in_target()?, &chromium)?;
    Ok(cmd!(sh, "npm run --silent measure").quiet().run()?)
}

fn serve(port: u16) -> Result<()> {
    let (site, port) = (site::build_in_target()?, port.to_string());
    let sh = node::shell()?;
    let served = cmd!(sh, "npm run --silent serve -- {site} {port}")
        .quiet()
        .run();
    served.map_err(|_| anyhow!("the server stopped"))
}

fn reproduce(builder: &wasm::Builder, copy: &[u8]) -> Result<String> {
    rebuild::compare(copy, &builder.build()?).with_context(|| {
        format!(
            "the copy (first below) is not what this checkout builds with {}; \
             build.txt beside the page names the source and compiler that it claims",
            builder.compiler()
        )
    })?;
    Ok(format!("identical: SHA-256 {}", sha256(copy)))
}

/// Outside the gate a missing tool is an error.
fn required<T>(tool: Found<T>) -> Result<T> {
    tool.map_err(|reason| anyhow!(reason))
}
