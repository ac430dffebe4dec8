# shellcheck shell=bash

# Keeps every test and benchmark away from real clouds, and says where the programs that they run are cached.
export AWS_EC2_METADATA_DISABLED=true NO_GCE_CHECK=true
export OCTA_TEST_TOOLS=${OCTA_TEST_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/octa/test-tools}
