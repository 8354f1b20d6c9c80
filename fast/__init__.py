"""Find hidden cliques in graphs and hypergraphs. The public names are listed in __init__.pyi."""

import lazy_loader

# Names load on first use, so that `plantedclique --help` does not wait for NumPy and numba.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
