"""The names of the formats. This module imports nothing, so that `--help` can list them."""

FORMATS = {
    "edges": "one edge on each line",
    "groups": "a table of group and member",
    "pairs": "a table of pairs with counts",
    "matrix": "a square table of counts",
    "nverts": "an nverts file and its simplices file",
    "hif": "Hypergraph Interchange Format",
    "xgi": "XGI's JSON",
    "mtx": "Matrix Market",
    "npy": "a NumPy array",
    "npz": "a NumPy or SciPy archive",
    "dimacs": "a DIMACS graph",
    "gml": "a GML graph",
    "graphml": "a GraphML graph",
}
