//! Node.js, the page's npm packages, and the browser.

use std::env;
use std::fs::File;
use std::path::PathBuf;

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::support::tools::{capture, missing, shell_in, succeeds};
use crate::support::workspace::root;

/// As in `engines` of `web/package.json`.
const OLDEST_NODE: [u32; 2] = [20, 19];

/// A browser that the page is tested in.
#[derive(Clone, Copy)]
pub struct Browser {
    name: &'static str,
    /// The environment variable that names its program.
    setting: &'static str,
    programs: &'static [&'static str],
}

pub const CHROMIUM: Browser = Browser {
    name: "Chromium",
    setting: "FOURMEN_CHROMIUM",
    // On Ubuntu the other two are snaps.
    programs: &["google-chrome", "chromium", "chromium-browser"],
};

pub const FIREFOX: Browser = Browser {
    name: "Firefox",
    setting: "FOURMEN_FIREFOX",
    programs: &["firefox-esr", "firefox"],
};

impl Browser {
    pub fn find(self) -> Result<PathBuf> {
        let Browser { name, setting, .. } = self;
        if let Some(path) = env::var_os(setting).map(PathBuf::from) {
            let advice = format!("{setting} names {}, which is no file", path.display());
            return std::path::absolute(path)
                .ok()
                .filter(|path| path.is_file())
                .ok_or_else(|| missing(advice));
        }
        let search_path = env::var_os("PATH").unwrap_or_default();
        env::split_paths(&search_path)
            .flat_map(|folder| self.programs.iter().map(move |name| folder.join(name)))
            .find(|path| path.is_file())
            .ok_or_else(|| {
                missing(format!(
                    "{name} is not on PATH: install it, or set {setting}"
                ))
            })
    }

    /// A shell in which the page's tools find this browser.
    pub fn shell(self) -> Result<Shell> {
        let (program, sh) = (self.find()?, shell()?);
        sh.set_var("FOURMEN_BROWSER", self.name.to_lowercase());
        sh.set_var(self.setting, program);
        Ok(sh)
    }
}

fn require_node(sh: &Shell) -> Result<()> {
    let version = capture(cmd!(sh, "node --version")).unwrap_or_default();
    let numbers = version
        .split(['v', '.'])
        .filter_map(|number| number.parse::<u32>().ok());
    let usable = numbers.ge(OLDEST_NODE) && succeeds(cmd!(sh, "npm --version"));
    let [major, minor] = OLDEST_NODE;
    usable.then_some(()).ok_or_else(|| {
        missing(format!(
            "Node.js {major}.{minor} or later, with npm, is not on PATH: install it"
        ))
    })
}

/// A shell in `web/`, with the locked packages installed.
pub fn shell() -> Result<Shell> {
    let sh = shell_in(&root().join("web"))?;
    require_node(&sh)?;
    // Checks and tests ask at the same time, from several processes.
    let installing = File::create(sh.create_dir("target")?.join("installing"))?;
    installing.lock()?;
    let written = |file| {
        sh.current_dir()
            .join(file)
            .metadata()
            .and_then(|file| file.modified())
            .ok()
    };
    // npm writes the first of these when an install is complete.
    if written("node_modules/.package-lock.json") < written("package-lock.json") {
        capture(cmd!(sh, "npm ci --prefer-offline"))?;
    }
    Ok(sh)
}
