version: 1
defaults:
  key: [id]
  ignore_case: true
  ignore_columns: [loaded_at]
  tolerance: 1e-9
  trim: ["*"]
  time_zone: Europe/Berlin
  empty_is_null: true
  decimal_mark: comma
  date_order: dmy
tables:
  orders:
    rename: {cust: customer_id}
    columns: [cust, amount, seen, country, zip]
    tolerance: {seen: 1ms}
    abs_tolerance: {amount: 0.005}
    fold_case: [country]
    where: ["day < 2026-10-14"]
    types: {zip: text}
