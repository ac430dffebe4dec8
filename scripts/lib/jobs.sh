# shellcheck shell=bash

# Runs steps beside the script. Each one's output is held back until it ends, so that no two logs are mixed.
job_ids=()
job_names=()

# start_job NAME COMMAND...
start_job() {
  mkdir -p target/jobs
  # Each job leads a process group, so that it can be ended with all that it started.
  set -m
  "${@:2}" </dev/null >"target/jobs/$1.log" 2>&1 &
  job_ids+=($!)
  set +m
  job_names+=("$1")
}

# Prints the output of every job as it ends, and fails if one did.
await_jobs() {
  local index status=0 outcome
  for index in "${!job_ids[@]}"; do
    outcome=passed
    wait "${job_ids[index]}" || { status=$? outcome=FAILED; }
    cat "target/jobs/${job_names[index]}.log"
    echo "${job_names[index]}: $outcome"
  done
  job_ids=()
  job_names=()
  return "$status"
}

stop_jobs() {
  local id
  for id in ${job_ids[@]+"${job_ids[@]}"}; do
    kill -- "-$id" 2>/dev/null || true
  done
}
trap stop_jobs EXIT
