"""Limits that stop a small file from asking for a great deal of memory."""

from ..limits import DENSE_NODES, NODES, Limit

FILE_BYTES = Limit(8 * 2**30, "bytes")
PIPE_BYTES = Limit(2**30, "bytes")
LINE_BYTES = Limit(16 * 2**20, "bytes")
ROW_CELLS = Limit(DENSE_NODES.most + 1, "cells")
EDGE_MEMBERS = Limit(10_000, "members")
UNUSED_NODES = Limit(1_000_000, "nodes beyond those that its entries could mention")
NESTING = Limit(100, "levels of nesting")

# Compressed data may grow by this factor, and by a fixed allowance on top.
EXPANSION = 100
GZIP_ALLOWANCE = 32 * 2**20
ARCHIVE_ALLOWANCE = 512 * 2**20


def enforce_expansion(unpacked: int, packed: int, allowance: int) -> None:
    limit = Limit(min(allowance + EXPANSION * packed, FILE_BYTES.most), "bytes")
    limit.enforce(unpacked, f"unpacking {packed:,} compressed bytes")


def enforce_declared_nodes(nodes: int, entries: int) -> None:
    NODES.enforce(nodes, "the header")
    UNUSED_NODES.enforce(nodes - 2 * entries, "the header")
