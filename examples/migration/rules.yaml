# What this migration changed on purpose.
version: 1
defaults:
  key: [id]
  ignore_case: true
  rename: {cust: customer}
  trim: [cust]
  time_zone: Europe/Berlin
