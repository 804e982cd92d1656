# One Slurm job for each table. Name a partition or an account, if you must, with
# `--default-resources slurm_partition=NAME slurm_account=NAME`.
executor: slurm
jobs: 100
retries: 2
keep-going: true
scheduler: greedy
# Seconds until a shared folder must show what another node wrote.
latency-wait: 120
# A command line would pass through a second shell, which expands `$` in paths.
slurm-pass-command-as-script: true
