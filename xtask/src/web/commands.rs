//! `cargo xtask site`, `serve` and `reproduce`.

use std::path::PathBuf;

use anyhow::{Result, anyhow, ensure};
use xshell::cmd;

use super::{node, site, wasm};
use crate::support::files;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Build the page into target/site
    Site {
        /// Then time its load, its full solve and a proof in Chromium, and weigh its first download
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
            let copy = files::read(&file)?;
            ensure!(
                copy.starts_with(b"\0asm"),
                "{} is not WebAssembly",
                file.display()
            );
            println!("{}", wasm::Builder::find()?.reproduce(&copy)?);
            Ok(())
        }
    }
}

fn measure() -> Result<()> {
    let sh = node::CHROMIUM.shell()?;
    sh.set_var("FOURMEN_SITE", site::build_in_target()?);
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
