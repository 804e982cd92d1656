# All jobs on this machine. `--resources mem_mb=N` limits the memory that they take together.
cores: all
retries: 2
keep-going: true
scheduler: greedy
