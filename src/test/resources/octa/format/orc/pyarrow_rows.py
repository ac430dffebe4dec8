"""Prints pyarrow-rows.csv: for each ORC file that is named, its rows as pyarrow reads them, counted and hashed."""

import hashlib
import os
import struct
import sys

import pyarrow as pa
import pyarrow.orc


def text(cell):
    """As OrcRowsTest.text writes a value."""
    if not cell.is_valid:
        return "null"
    kind = cell.type
    if pa.types.is_map(kind):
        return "{" + ",".join(text(entry[0]) + ":" + text(entry[1]) for entry in cell.values) + "}"
    if pa.types.is_list(kind):
        return "[" + ",".join(text(item) for item in cell.values) + "]"
    if pa.types.is_struct(kind):
        return "(" + ",".join(text(field) for field in cell.values()) + ")"
    if pa.types.is_temporal(kind):
        return str(cell.value)
    if pa.types.is_string(kind) or pa.types.is_binary(kind):
        return cell.as_buffer().to_pybytes().hex()
    if pa.types.is_floating(kind):
        return str(struct.unpack("q", struct.pack("d", cell.as_py()))[0])
    return format(cell.as_py(), "f") if pa.types.is_decimal(kind) else str(cell.as_py()).lower()


for path in sorted(sys.argv[1:]):
    table = pyarrow.orc.read_table(path)
    digest = hashlib.sha256()
    for row in zip(*table.columns):
        digest.update((",".join(map(text, row)) + "\n").encode())
    print(os.path.basename(path), table.num_rows, digest.hexdigest()[:32], sep=",")
