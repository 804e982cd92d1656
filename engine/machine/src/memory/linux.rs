//! What Linux allows a process: the machine's free memory, its cgroups' and its address space.
//!
//! `sysinfo` counts a cgroup's page cache as used, so that writing tables would seem to fill it.

use std::fs::read_to_string;
use std::path::Path;

use rlimit::Resource;

/// Where one version of cgroups keeps its figures.
struct Cgroups {
    /// As `/proc/self/cgroup` names it.
    controller: &'static str,
    mount: &'static str,
    limit: &'static str,
    /// The lines of `memory.stat` for what cannot be given back.
    used: [&'static str; 2],
}

const VERSIONS: [Cgroups; 2] = [
    Cgroups {
        controller: "",
        mount: "sys/fs/cgroup",
        limit: "memory.max",
        used: ["anon ", "shmem "],
    },
    Cgroups {
        controller: "memory",
        mount: "sys/fs/cgroup/memory",
        limit: "memory.limit_in_bytes",
        used: ["total_rss ", "total_shmem "],
    },
];

/// The least that is left on the machine, in the process's cgroup, and in each cgroup round that.
pub(super) fn free(root: &Path) -> Option<u64> {
    let machine = number_in(&root.join("proc/meminfo"), "MemAvailable:").map(|kib| kib * 1024);
    let memberships = read_to_string(root.join("proc/self/cgroup")).unwrap_or_default();
    let cgroups = VERSIONS.iter().filter_map(|version| {
        let own = version.own_path(&memberships).unwrap_or_default();
        let left = |path| version.left_in(&root.join(version.mount).join(path));
        Path::new(own).ancestors().filter_map(left).min()
    });
    cgroups.chain(machine).min()
}

/// What `ulimit -v` leaves, and what `ulimit -d` does. A program may set either while it runs.
pub(crate) fn limits_left() -> [Option<u64>; 2] {
    /// Kept for the small allocations, whose failure would end the process.
    const SPARE: u64 = 8 << 20;
    [(Resource::AS, "VmSize:"), (Resource::DATA, "VmData:")].map(|(resource, usage)| {
        let (limit, _) = resource.get().ok().filter(|it| it.0 != rlimit::INFINITY)?;
        let used = number_in(Path::new("/proc/self/status"), usage).unwrap_or(0) * 1024;
        Some(limit.saturating_sub(used + SPARE))
    })
}

impl Cgroups {
    fn own_path<'a>(&self, memberships: &'a str) -> Option<&'a str> {
        memberships.lines().find_map(|line| {
            let (controllers, path) = line.split_once(':')?.1.split_once(':')?;
            let is_ours = controllers.split(',').any(|name| name == self.controller);
            is_ours.then(|| path.trim_start_matches('/'))
        })
    }

    fn left_in(&self, cgroup: &Path) -> Option<u64> {
        let limit = number_in(&cgroup.join(self.limit), "")?;
        let stat = read_to_string(cgroup.join("memory.stat")).unwrap_or_default();
        let used = self.used.map(|label| number_after(&stat, label));
        Some(limit.saturating_sub(used.into_iter().flatten().sum()))
    }
}

fn number_in(file: &Path, label: &str) -> Option<u64> {
    number_after(&read_to_string(file).ok()?, label)
}

/// `None` for a word such as `max`.
fn number_after(text: &str, label: &str) -> Option<u64> {
    let rest = text.lines().find_map(|line| line.strip_prefix(label))?;
    rest.split_whitespace().next()?.parse().ok()
}

#[cfg(test)]
mod tests {
    use std::fs;

    fn free_with(files: &[(&str, &str)]) -> Option<u64> {
        let root = tempfile::tempdir().unwrap();
        let machine = ("proc/meminfo", "MemFree: 1 kB\nMemAvailable:  20 kB\n");
        for (name, text) in files.iter().chain([&machine]) {
            let path = root.path().join(name.replace('@', "sys/fs/cgroup"));
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        super::free(root.path())
    }

    #[test]
    fn without_a_limit_the_machine_counts() {
        assert_eq!(free_with(&[("@/memory.max", "max\n")]), Some(20 * 1024));
    }

    #[test]
    fn a_limit_above_the_own_cgroup_counts_less_all_but_the_page_cache() {
        let free = free_with(&[
            ("proc/self/cgroup", "0::/slurm/job_7/step_0\n"),
            ("@/slurm/job_7/step_0/memory.max", "max\n"),
            ("@/slurm/job_7/memory.max", "9000\n"),
            (
                "@/slurm/job_7/memory.stat",
                "anon_thp 5\nanon 1000\nfile 7000\nshmem 200\n",
            ),
            ("@/slurm/memory.max", "15000\n"),
            ("@/slurm/job_8/memory.max", "10\n"),
        ]);
        assert_eq!(free, Some(7800));
    }

    #[test]
    fn a_container_that_sees_only_its_own_cgroup_of_version_1_counts_that() {
        let free = free_with(&[
            (
                "proc/self/cgroup",
                "5:cpu:/other\n4:blkio,memory:/docker/abc\n",
            ),
            ("@/memory/memory.limit_in_bytes", "5000\n"),
            (
                "@/memory/memory.stat",
                "rss 1\ntotal_cache 900\ntotal_rss 4000\n",
            ),
        ]);
        assert_eq!(free, Some(1000));
    }
}
